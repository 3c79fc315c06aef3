"""Measurements of speed and strength. docs/benchmarks.md gives the commands and the figures."""
