"""The moves on offer, and the ways of typing one."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from frogai._model.state import Move, _tidy


class Entry(NamedTuple):
    number: int
    move: Move

    @property
    def verb(self) -> str:
        return self.move.text.split()[0]


class Menu:
    def __init__(self, moves: Iterable[Move]) -> None:
        verbs: dict[str, list[Move]] = {}
        for move in moves:
            verbs.setdefault(move.text.split()[0], []).append(move)
        ordered = [move for group in verbs.values() for move in group]
        self.entries = list(map(Entry, _numbers(ordered), ordered))

    def exactly(self, typed: str) -> Move | None:
        return next((move for _, move in self.entries if _tidy(move.text) == _tidy(typed)), None)

    def matching(self, typed: str) -> list[Entry]:
        """The move with that text or number, or else all that have its words in order."""
        if move := self.exactly(typed):
            return [entry for entry in self.entries if entry.move == move]
        words = _tidy(typed).split()
        if len(words) == 1 and words[0].isdecimal():
            return [entry for entry in self.entries if str(entry.number) == words[0]]
        return [entry for entry in self.entries if _has_words(entry.move, words)]


def _numbers(moves: list[Move]) -> list[int]:
    """Somebody who rolls a 3 will type 3, so moves that end in numbers of their own keep them."""
    ends = [move.text.split()[-1] for move in moves]
    if all(map(str.isdecimal, ends)) and len(set(ends)) == len(ends):
        return list(map(int, ends))
    return list(range(1, len(moves) + 1))


def _has_words(move: Move, words: list[str]) -> bool:
    remaining = iter(_tidy(move.text).split())
    return all(any(_abbreviates(word, own) for own in remaining) for word in words)


def _abbreviates(typed: str, word: str) -> bool:
    # The cell 1,1 is not short for 1,10.
    return typed == word if re.search(r"\d", word) else word.startswith(typed)
