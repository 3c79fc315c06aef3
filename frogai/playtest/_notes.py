"""What a playtest notes of each game as it is played, so that a report need replay none."""

from collections import Counter
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from frogai._base.errors import require
from frogai._base.seeds import derive_seed
from frogai._model import formats
from frogai._model.effects import Effect, Prominence
from frogai._model.internals import code_of, effects_of
from frogai._model.narrator import narrator_of
from frogai._model.state import CHANCE, Move, State
from frogai._nn.luck import Floats, luck_judge
from frogai.ladder._plan import Fixture, Observer

STAGES = 10  # equal parts of a game, at the start of each of which its favourite is noted


@dataclass(frozen=True)
class Notes:
    turns: int
    first_mover: int  # the seat that decided first
    moves: dict[str, int]  # the decisions of each kind
    effects: dict[str, int]  # of each kind, moves and chance included
    last_effect: str  # the kind of the last that was no housekeeping
    score_lines: list[dict[str, int]]  # by seat, the points under each label
    lead_changes: int
    winner_known: float  # the part of the game after which the favourite was always a winner
    favourite_won: list[float]  # at each stage, the favourite's share of the win
    cards: dict[str, int]  # the effects in which each took part
    offered: dict[str, int]  # the choices of a card to keep, other than by lot, that included each
    kept: dict[str, int]
    first_cards: list[str]  # by seat, the card that it got by lot, if any
    later_luck: list[float]  # by seat, its luck after that


def read_notes(data: dict[str, Any]) -> Notes:
    require("version" in data, "", "is the log of a ladder, and not of a playtest")
    formats.PLAYTEST.read_version(data["version"])
    return Notes(**{key: value for key, value in data.items() if key != "version"})


class NoteTaker(Observer):
    """It also draws lots for each seat's first choice of a card to keep.

    Bots keep the cards that they like, in the positions that suit them, so the wins of a chosen
    card prove nothing about it. Those of a card given by lot do.
    """

    def __init__(self, fixture: Fixture) -> None:
        super().__init__(fixture)
        game = fixture.game
        self._narrator, self._judge = narrator_of(game), luck_judge(game)
        self._giving = self._narrator.keeping or self._narrator.dealing
        self._moves: Counter[str] = Counter()
        self._effects: Counter[str] = Counter()
        self._cards: Counter[str] = Counter()
        self._offered: Counter[str] = Counter()
        self._kept: Counter[str] = Counter()
        self._last_effect = ""
        self._first_cards = [""] * game.players
        self._earlier_luck: dict[int, float] = {}
        self._first_mover = self._mover = CHANCE
        # At the start of each turn, the sides that lead in points, and in their chance of winning.
        self._leaders: list[set[int]] = []
        self._favourites: list[set[int]] = []

    def impose(self, state: State) -> Move | None:
        if not self._narrator.keeping or self._first_cards[state.player]:
            return None
        moves = list(self._choices_of_card(state))
        lot = derive_seed("lot", self.fixture.seed, state.player)
        return moves[lot % len(moves)] if moves else None

    def see(self, state: State, move: Move, luck: Floats) -> None:
        seat, effects = state.player, effects_of(state, code_of(move))
        if seat != CHANCE:
            self._see_decision(state, effects[0])
        # A turn runs on through chance until another seat decides, where there is another.
        if seat != CHANCE or state.game.players == 1:
            self._mover = seat
        for effect in effects:
            self._see_effect(effect)
        for holder, card in enumerate(self._first_cards):
            if card and seat != CHANCE:
                self._earlier_luck.setdefault(holder, luck[holder])

    def notes(self, end: State, luck: Floats) -> dict[str, Any]:
        winners, favourites = self._top(end.payoffs()), self._favourites or [set()]
        sole_leaders = [top for top in [*self._leaders, self._top(end.scores())] if len(top) == 1]
        wrong = [turn for turn, top in enumerate(favourites, 1) if not top <= winners]
        stages = [favourites[len(favourites) * stage // STAGES] for stage in range(STAGES)]
        earlier = [self._earlier_luck.get(seat, total) for seat, total in enumerate(luck)]
        notes = Notes(
            turns=len(self._leaders),
            first_mover=self._first_mover,
            moves=self._moves,
            effects=self._effects,
            last_effect=self._last_effect,
            score_lines=[{line.label: line.points for line in each} for each in end.score_sheet()],
            lead_changes=max(len(list(groupby(sole_leaders))) - 1, 0),
            winner_known=round(max(wrong, default=0) / len(favourites), 4),
            favourite_won=[len(top & winners) / max(len(top), 1) / len(winners) for top in stages],
            cards=self._cards,
            offered=self._offered,
            kept=self._kept,
            first_cards=self._first_cards,
            later_luck=(luck - earlier).round(6).tolist(),
        )
        return {"version": formats.PLAYTEST.version, **vars(notes)}

    def _see_decision(self, state: State, deed: Effect) -> None:
        if not self._moves:
            self._first_mover = state.player
        self._moves[str(deed.kind)] += 1
        if state.player != self._mover:
            self._leaders.append(self._top(state.scores()))
            self._favourites.append(self._top(self._judge.payoffs_at(state)))
        if deed.kind in self._narrator.keeping and self._first_cards[state.player]:
            self._offered.update(self._choices_of_card(state).values())
            self._kept[deed.card] += 1

    def _see_effect(self, effect: Effect) -> None:
        if effect.kind == "game_over":
            return
        self._effects[str(effect.kind)] += 1
        if effect.prominence != Prominence.QUIET:
            self._last_effect = str(effect.kind)
        if effect.card:
            self._cards[effect.card] += 1
        seat = effect.seat
        if effect.kind in self._giving and seat is not None and not self._first_cards[seat]:
            self._first_cards[seat] = effect.card

    def _choices_of_card(self, state: State) -> dict[Move, str]:
        deeds = {move: effects_of(state, code_of(move))[0] for move in state.legal_moves()}
        keeping = self._narrator.keeping
        return {move: deed.card for move, deed in deeds.items() if deed.kind in keeping}

    def _top(self, by_seat: list[int] | list[float]) -> set[int]:
        """The sides that have the most."""
        sides, most = self.fixture.game.sides, max(by_seat)
        return {side for side, amount in zip(sides, by_seat, strict=True) if amount == most}
