"""One step of Adam over one array, in a single pass."""

cimport cython
from libc.math cimport sqrtf


@cython.boundscheck(False)
@cython.wraparound(False)
def descend(
    float[::1] weights,
    float[::1] means,
    float[::1] squares,
    const float[::1] gradients,
    *,
    float momentum,
    float memory,
    float floor,
    float stride,
    float shrink,
):
    cdef Py_ssize_t count = weights.shape[0]
    cdef Py_ssize_t index
    cdef float gradient, mean, square
    cdef float one = 1
    if not count == means.shape[0] == squares.shape[0] == gradients.shape[0]:
        raise ValueError("the arrays differ in length")
    with nogil:
        for index in range(count):
            gradient = gradients[index]
            means[index] = mean = momentum * means[index] + (one - momentum) * gradient
            squares[index] = square = memory * squares[index] + (one - memory) * gradient * gradient
            weights[index] = shrink * weights[index] - stride * mean / (sqrtf(square) + floor)
