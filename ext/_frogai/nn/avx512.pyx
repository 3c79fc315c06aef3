"""The network for AVX-512 with VNNI. Import this only on a processor that has it."""

include "vector.pxi"
