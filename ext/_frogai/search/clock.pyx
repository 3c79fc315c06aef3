"""The signal that cancels a search."""


cdef class Stop:
    """Set it from any thread, and the searches that hold it return their best so far."""

    def set(self):
        self.raised = True

    def is_set(self):
        return <bint>self.raised
