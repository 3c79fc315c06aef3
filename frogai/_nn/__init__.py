"""Learned evaluators: their files, and the choice of one for a setup."""
