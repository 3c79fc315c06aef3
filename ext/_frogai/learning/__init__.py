"""Learned evaluation: the network, and the self-play that it learns from."""
