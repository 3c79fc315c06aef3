"""Who is looking at the screen, and so what it may show."""

from collections.abc import Iterable

from frogai._model.effects import Effect
from frogai._model.internals import data_of
from frogai._model.state import Move, Snapshot


class Onlookers:
    """The seats of the people who share a screen. At first all of them are looking."""

    def __init__(self, people: Iterable[int], steps: int) -> None:
        self._people = frozenset(people)
        self._looking = self._people
        self._entitled = self._people  # those who may see all that is on the screen
        self._told = dict.fromkeys(self._people, steps)  # how many steps each knows of

    @property
    def are_several(self) -> bool:
        return len(self._people) > 1

    @property
    def see_a_secret(self) -> bool:
        """Whether the screen holds something that one of the people may not know."""
        return self._entitled != self._people

    def must_hand_over(self, moment: Snapshot, seat: int) -> bool:
        """Whether the screen must be covered, and pass to a seat alone, before it has its say."""
        return seat not in self._entitled or not self._looking <= self._knowing(moment, seat)

    def hand_to(self, seat: int | None) -> None:
        """The screen has been wiped, and this seat alone is looking, or else everybody."""
        self._looking = self._people if seat is None else frozenset({seat})
        self._entitled = self._people

    def show(self, moment: Snapshot, seat: int) -> None:
        """The screen is about to hold all that a seat knows."""
        self._looking |= {seat}
        self._entitled &= self._knowing(moment, seat)

    def catch_up(self, steps: int) -> int:
        """The first step that is news to one of those looking, who will now know of `steps`."""
        first = min(self._told[seat] for seat in self._looking)
        self._told |= dict.fromkeys(self._looking, steps)
        return first

    def forget(self, steps: int) -> None:
        """All but so many steps have been taken back."""
        self._told = {seat: min(told, steps) for seat, told in self._told.items()}

    def account(self, moment: Snapshot, move: Move) -> tuple[Move, list[Effect]]:
        """A move and its effects, as far as all who are looking may know them."""
        seat = min(self._looking, key=lambda seat: moment.observe(move, seat) == move)
        return moment.observe(move, seat), moment.view(seat).effects(move)

    def _knowing(self, moment: Snapshot, seat: int) -> frozenset[int]:
        known = data_of(moment.view(seat))
        return frozenset(other for other in self._people if data_of(moment.view(other)) == known)
