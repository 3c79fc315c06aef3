# What threads need to share memory for microseconds at a time, without the kernel's help.

from libc.stdint cimport uint8_t, uint32_t, uint64_t


cdef extern from * nogil:
    """
    #include <stdatomic.h>
    #ifdef _WIN32
    __declspec(dllimport) int __stdcall SwitchToThread(void);
    #define frogai_yield SwitchToThread
    #else
    #include <sched.h>
    #define frogai_yield sched_yield
    #endif
    #define frogai_at(bits, place) ((_Atomic uint##bits##_t*)(place))
    #define frogai_peek8(place) atomic_load_explicit(frogai_at(8, place), memory_order_relaxed)
    #define frogai_grab8(place) \\
        atomic_exchange_explicit(frogai_at(8, place), 1, memory_order_acquire)
    #define frogai_unlock(place) atomic_store_explicit(frogai_at(8, place), 0, memory_order_release)
    #define frogai_load32(place) atomic_load(frogai_at(32, place))
    #define frogai_store32(place, value) atomic_store(frogai_at(32, place), value)
    #define frogai_add32(place, value) atomic_fetch_add(frogai_at(32, place), value)
    #define frogai_replace32(place, seen, value) \\
        atomic_compare_exchange_strong(frogai_at(32, place), seen, value)
    #define frogai_load64(place) atomic_load_explicit(frogai_at(64, place), memory_order_relaxed)
    #define frogai_store64(place, value) \\
        atomic_store_explicit(frogai_at(64, place), value, memory_order_relaxed)
    """
    void give_way "frogai_yield" ()
    bint is_locked "frogai_peek8" (const uint8_t* place)
    bint was_locked "frogai_grab8" (uint8_t* place)
    void unlock "frogai_unlock" (uint8_t* place)

    uint32_t load32 "frogai_load32" (const uint32_t* place)
    void store32 "frogai_store32" (uint32_t* place, uint32_t value)
    uint32_t fetch_add32 "frogai_add32" (uint32_t* place, uint32_t value)
    # Only if the place still holds what was seen. Otherwise it updates `seen`, and returns false.
    bint replace32 "frogai_replace32" (uint32_t* place, uint32_t* seen, uint32_t value)

    uint64_t load_relaxed64 "frogai_load64" (const uint64_t* place)
    void store_relaxed64 "frogai_store64" (uint64_t* place, uint64_t value)

cdef enum:
    PATIENCE = 20000  # spins, after which whoever holds the lock has likely lost its core


cdef inline void lock(uint8_t* place) noexcept nogil:
    cdef int spins = 0
    while was_locked(place):
        while is_locked(place):
            if spins < PATIENCE:
                spins += 1
            else:
                give_way()
