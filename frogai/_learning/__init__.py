"""Learned evaluators: their files, and the training that makes them."""
