"""What happens in Leduc poker."""

from collections.abc import Iterator
from enum import StrEnum, auto

from _frogai.games.leduc_poker import LeducMove
from frogai._model.effects import Effect, Prominence, ScoreLine
from frogai._model.narrator import Narrator

_RANKS = {1: "jack", 2: "queen", 3: "king"}


class LeducPokerEffect(StrEnum):
    DEAL = auto()
    PUBLIC_CARD = auto()
    FOLD = auto()
    CALL = auto()
    RAISE = auto()
    SHOW = auto()
    POT = auto()
    GAME_OVER = auto()


Kind = LeducPokerEffect


class LeducPokerNarrator(Narrator):
    kinds = Kind
    dealing = frozenset({Kind.DEAL})

    @property
    def card_names(self) -> tuple[str, ...]:
        return tuple(_RANKS.values())

    def happenings(self, before: bytes, move: int, after: bytes) -> Iterator[Effect]:
        old, new = self.engine.unpack(before), self.engine.unpack(after)
        card = _RANKS.get(move % LeducMove.DEAL, "")
        if move > LeducMove.SHOW:
            yield self.deed(Kind.SHOW, old["shown"], f"shows a {card}", card=card)
        elif move > LeducMove.DEAL and old["dealt"] < self.game.players:
            yield self.deed(Kind.DEAL, old["dealt"], f"is dealt a {card or 'card'}", card=card)
        elif move > LeducMove.DEAL:
            yield self.event(Kind.PUBLIC_CARD, f"the public card is a {card}", card=card)
        else:
            yield self._bet(move, old["turn"], sum(new["chips"]) - sum(old["chips"]))
        if points := self.score_changes(before, after):
            winner = max(points, key=points.__getitem__)
            takes = "takes the pot"
            yield self.deed(
                Kind.POT, winner, takes, points, gist=takes, prominence=Prominence.NOTABLE
            )

    def _bet(self, move: int, seat: int, chips: int) -> Effect:
        if move == LeducMove.FOLD:
            return self.deed(Kind.FOLD, seat, "folds", gist="folds")
        kind = Kind.RAISE if move == LeducMove.RAISE else Kind.CALL
        predicate = f"{kind}s, putting in {chips}" if chips else "checks"
        return self.deed(kind, seat, predicate, amount=chips)

    def score_sheet(self, state: bytes) -> list[list[ScoreLine]]:
        return [[ScoreLine("Chips won", score)] for score in self.engine.scores_of(state)]


NARRATOR = LeducPokerNarrator
