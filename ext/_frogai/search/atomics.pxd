# What threads need to share memory for microseconds at a time, without the kernel's help.

cdef extern from * nogil:
    """
    #include <sched.h>
    #define frogai_load(place) __atomic_load_n(place, __ATOMIC_ACQUIRE)
    #define frogai_publish(place, value) __atomic_store_n(place, value, __ATOMIC_RELEASE)
    #define frogai_subtract(place, value) __atomic_fetch_sub(place, value, __ATOMIC_RELEASE)
    #define frogai_replace(place, seen, value) \\
        __atomic_compare_exchange_n(place, seen, value, 0, __ATOMIC_ACQUIRE, __ATOMIC_RELAXED)
    """
    int load "frogai_load" (const int* place)
    void publish "frogai_publish" (int* place, int value)
    void subtract "frogai_subtract" (int* place, int value)
    # Only if the place still holds what was seen. Otherwise it updates `seen`, and returns false.
    bint replace "frogai_replace" (int* place, int* seen, int value)
    int sched_yield()


cdef inline void wait_a_moment(int* patience) noexcept nogil:
    """Spins at first. After that whoever is awaited may have lost its core, so it gives way."""
    if patience[0] < 20000:
        patience[0] += 1
    else:
        sched_yield()
