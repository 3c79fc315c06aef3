"""What a game supplies for its positions to be edited: forms of words, and what each does."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, Generic

from frogai._base.errors import InvalidInputError, quote, require, unknown
from frogai._model.adapter import PositionT
from frogai._model.game import Game
from frogai._model.pictures.sheet import Choice

Reader = Callable[[str], Any]


class Editor(ABC, Generic[PositionT]):
    """Changes one draft in place. An edit may leave it invalid, for later ones to put right."""

    def __init__(self, game: Game, position: PositionT) -> None:
        self.game = game
        self.position = position

    @abstractmethod
    def clear(self) -> None:
        """Makes a position that has only its setup into a bare table, at the start of a turn."""

    @abstractmethod
    def forms(self) -> Mapping[str, Callable[..., None]]:
        """Each form of edit, such as "set COLOUR oomph N", and what to call with its blanks."""

    @abstractmethod
    def blanks(self) -> Mapping[str, Reader]:
        """How to read each word in capitals."""

    @abstractmethod
    def choices(self) -> Iterator[Choice]:
        """The edits that are offered for clicking."""

    def settle(self) -> None:
        """Follows each edit: clears whatever can be worked out from the rest."""

    def apply(self, text: str) -> None:
        words = re.sub(r" ?([,/]) ?", r"\1", " ".join(text.lower().split())).split()
        blanks, forms = self.blanks(), self.forms()
        faults = []
        for form, change in forms.items():
            pairs = list(zip(form.split(), words, strict=False))
            fits = all(part in blanks or part == word for part, word in pairs)
            if not fits or len(form.split()) != len(words):
                continue
            try:
                values = [blanks[part](word) for part, word in pairs if part in blanks]
            except InvalidInputError as fault:
                faults.append(fault)
                continue
            change(*values)
            self.settle()
            return
        alike = [form for form in forms if form.split()[:1] == words[:1]]
        advice = f"{quote(text)} is no edit; the forms are: {'; '.join(alike or forms)}"
        raise faults[0] if faults else InvalidInputError("", advice)


def one_of(kind: str, values: Mapping[str, Any]) -> Reader:
    def read(word: str) -> Any:
        require(word in values, "", unknown(kind, word, values))
        return values[word]

    return read


def numbered(kind: str, words: Iterable[str]) -> Reader:
    """Reads a word as its place among these."""
    return one_of(kind, {word: index for index, word in enumerate(words)})


def number(low: int, high: int) -> Reader:
    def read(word: str) -> int:
        fits = re.fullmatch(r"-?[0-9]{1,6}", word) and low <= int(word) <= high
        require(fits, "", f"expected a number from {low} to {high}, not {quote(word)}")
        return int(word)

    return read


def pair(first: Reader, second: Reader) -> Reader:
    def read(word: str) -> tuple[int, int]:
        require(word.count(",") == 1, "", f"expected a place such as 2,1, not {quote(word)}")
        left, right = word.split(",")
        return first(left), second(right)

    return read


def nudges(
    edit: str, noun: str, value: int, high: int, path: tuple[str, ...] = ()
) -> Iterator[Choice]:
    """The choices that step a number up and down. `edit` is their text up to the number."""
    for step in (1, -1, 5, -5) if high > 10 else (1, -1):
        if 0 <= value + step <= high:
            yield Choice(
                f"{edit} {value + step}", f"{noun} {step:+}", path, group="" if path else noun
            )


def switch(edit: str, is_on: bool, on: str, off: str, path: tuple[str, ...]) -> Choice:
    """The choice that turns a yes into a no, or back."""
    return Choice(f"{edit} no", off, path) if is_on else Choice(f"{edit} yes", on, path)


YES_OR_NO = one_of("answer", {"yes": True, "no": False})
