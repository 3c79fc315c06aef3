"""Seeds."""

import hashlib
import secrets


def derive_seed(*parts: object) -> int:
    """A 64-bit seed that depends on nothing but the reprs of the parts."""
    return int.from_bytes(hashlib.blake2b(repr(parts).encode(), digest_size=8).digest())


def fresh_seed() -> int:
    """A random seed of 53 bits, which survive any JSON reader."""
    return secrets.randbits(53)
