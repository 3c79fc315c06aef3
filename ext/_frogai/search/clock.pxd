# When a search must stop: at its deadline, or when another thread says so.

from cpython.time cimport perf_counter


cdef class Stop:
    cdef volatile bint raised


cdef struct Clock:
    double deadline
    double last_reading
    volatile bint* stop
    int stride  # calls between readings
    int countdown
    bint expired


cdef inline Clock start_clock(double seconds, Stop stop) noexcept:
    """`stop` must outlive the clock."""
    cdef double started = perf_counter()
    return Clock(
        deadline=started + seconds,
        last_reading=started,
        stop=&stop.raised,
        stride=1,
        countdown=1,
        expired=False,
    )


cdef inline bint out_of_time(Clock* clock) noexcept nogil:
    """Cheap enough for an inner loop: it reads the time about every 50 microseconds."""
    clock.countdown -= 1
    if clock.countdown > 0:
        return False
    cdef double reading = perf_counter()
    clock.expired = reading >= clock.deadline or clock.stop[0]
    if reading - clock.last_reading < 25e-6:
        clock.stride = min(clock.stride * 2, 256)
    elif reading - clock.last_reading > 100e-6:
        clock.stride = max(clock.stride // 2, 1)
    clock.last_reading = reading
    clock.countdown = 0 if clock.expired else clock.stride
    return clock.expired
