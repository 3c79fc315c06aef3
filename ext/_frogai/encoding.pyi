class Encoding:
    """A game's fixed actions and its tensors. It erases from a state what the seat cannot know."""

    @property
    def action_count(self) -> int: ...
    @property
    def tensor_size(self) -> int: ...
    def moves_by_action(self, data: bytes) -> dict[int, int]:
        """Empty unless a seat decides."""

    def mask_of(self, data: bytes, seat: int) -> bytearray:
        """1 for each action that the seat may take now, and 0 for the rest."""

    def tensor_of(self, data: bytes, seat: int) -> bytearray:
        """In single precision."""
