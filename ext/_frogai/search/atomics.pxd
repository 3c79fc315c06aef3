# What threads need to share memory for microseconds at a time, without the kernel's help.

cdef extern from * nogil:
    """
    #include <sched.h>
    #define frogai_load(place) __atomic_load_n(place, __ATOMIC_ACQUIRE)
    #define frogai_publish(place, value) __atomic_store_n(place, value, __ATOMIC_RELEASE)
    #define frogai_exchange(place, value) __atomic_exchange_n(place, value, __ATOMIC_ACQUIRE)
    """
    int load "frogai_load" (const int* place)
    void publish "frogai_publish" (int* place, int value)
    int exchange "frogai_exchange" (int* place, int value)
    int sched_yield()


cdef inline void wait_a_moment(int* patience) noexcept nogil:
    """Spins at first. After that whoever is awaited may have lost its core, so it gives way."""
    patience[0] += 1
    if patience[0] > 20000:
        sched_yield()


cdef inline void acquire(int* lock) noexcept nogil:
    cdef int patience = 0
    while load(lock) or exchange(lock, 1):
        wait_a_moment(&patience)


cdef inline void release(int* lock) noexcept nogil:
    publish(lock, 0)
