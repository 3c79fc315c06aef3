# The network for an x86 vector extension. setup.py gives each module that includes this its flags.

cimport cython

from _frogai.nn.network cimport Network

include "kernel.pxi"


cdef inline int16_t rounded_product(int16_t weight, int16_t amount) noexcept nogil:
    """In the form that compilers know as one instruction."""
    return ((weight * amount >> 14) + 1) >> 1


@cython.final
cdef class VectorNetwork(Network):
    cdef void propagate(
        self, const Features* features, const int* side, int seats, Outputs* outputs
    ) noexcept nogil:
        forward(&self.layers, features, side, seats, outputs)
