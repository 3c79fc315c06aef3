"""Cosmic Frog. engine.pyx includes the .pxi files, so that C can inline across them."""
