"""The parts of information-set search that numba compiles."""
