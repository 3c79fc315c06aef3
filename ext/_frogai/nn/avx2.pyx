"""The network for AVX2. Import this only on a processor that has it."""

include "vector.pxi"
