from typing import Any

from _frogai.game import Engine

class CosmicFrog(Engine):
    def __init__(self, setup: dict[str, Any]) -> None:
        """Takes the fields of `Setup` in rules.pxi."""

    def pack(self, fields: dict[str, Any]) -> bytes:
        """Takes the fields of `Table` in table.pxi, and checks only that each fits."""

    def unpack(self, data: bytes) -> dict[str, Any]: ...
    def interjections_of(self, data: bytes) -> list[int]:
        """The moves that a frog may make here without being asked."""
