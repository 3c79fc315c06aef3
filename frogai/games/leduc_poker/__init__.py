"""Leduc poker. The rules are at the top of ext/_frogai/games/leduc_poker.pyx."""

from _frogai.games.leduc_poker import LeducMove, LeducPoker, LeducPokerEncoding
from frogai._base.errors import require, require_range
from frogai._model.adapter import Adapter
from frogai._model.state import CHANCE, NOBODY
from frogai.v1.leduc_poker_pb2 import (
    LEDUC_POKER_CARD_UNKNOWN,
    LeducPokerBet,
    LeducPokerCard,
    LeducPokerMove,
    LeducPokerPosition,
    LeducPokerSetup,
)

_CARDS = ("-", "jack", "queen", "king", "?")
_PUBLIC = 2  # the index of the public card


class LeducPokerAdapter(Adapter[LeducPokerPosition, LeducPokerMove]):
    title = "Leduc poker"
    player_counts = (2,)
    setup_type = LeducPokerSetup
    position_type = LeducPokerPosition
    move_type = LeducPokerMove

    engine: LeducPoker

    def __init__(self, setup: LeducPokerSetup) -> None:
        self.engine = LeducPoker()
        self.encoding = LeducPokerEncoding(self.engine)

    def encode(self, position: LeducPokerPosition) -> bytes:
        """A position is its own history, so it is sound if that can be played."""
        engine, state = self.engine, self.engine.initial()
        require(len(position.cards) <= _PUBLIC + 1, "cards", "holds at most 3 cards")
        require_range(position.shown, 0, min(len(position.cards), 2), "shown")
        cards = [(f"cards[{n}]", LeducMove.DEAL + card) for n, card in enumerate(position.cards)]
        cards += [("shown", LeducMove.SHOW + card) for card in position.cards[: position.shown]]
        bets = [(f"bets[{index}]", int(bet)) for index, bet in enumerate(position.bets)]
        while cards or bets:
            waiting = cards if engine.player_of(state) == CHANCE else bets
            field, move = (waiting or cards or bets).pop(0)
            listed = engine.moves_of(state) or [code for code, _ in engine.outcomes_of(state)]
            masks = [engine.sight(state, code)[1] for code in listed]
            require(move in listed + masks, field, f"cannot come when {self.situation(state)}")
            state = engine.after(state, move)
        return state

    def decode(self, state: bytes) -> LeducPokerPosition:
        deal = self.engine.unpack(state)
        return LeducPokerPosition(
            cards=deal["cards"][: deal["dealt"]],
            bets=deal["bets"][: deal["bet_count"]],
            shown=deal["shown"],
        )

    def missing_secret(self, state: bytes, seat: int) -> str | None:
        unknown = self.engine.unpack(state)["cards"][seat] == LEDUC_POKER_CARD_UNKNOWN
        return f"cards[{seat}]" if unknown else None

    def move_text(self, move: int) -> str:
        if move < LeducMove.DEAL:
            return LeducMove(move).name.lower()
        card = move % LeducMove.DEAL
        return f"{LeducMove(move - card).name.lower()} {_CARDS[card]}"

    def move_fields(self, state: bytes, move: int) -> LeducPokerMove:
        if move < LeducMove.DEAL:
            return LeducPokerMove(bet=LeducPokerBet.ValueType(move))
        card = LeducPokerCard.ValueType(move % LeducMove.DEAL)
        return LeducPokerMove(show=card) if move > LeducMove.SHOW else LeducPokerMove(deal=card)

    def move_english(self, state: bytes, move: int) -> str:
        return self.move_text(move).replace(" ", " a ").replace("?", "card").capitalize() + "."

    def situation(self, state: bytes) -> str:
        player = self.engine.player_of(state)
        if player == NOBODY:
            won = self.engine.scores_of(state)[0]
            return f"seat {int(won < 0)} wins {abs(won)}" if won else "the pot is split"
        if player != CHANCE:
            return f"seat {player} must bet"
        return "a card is " + ("shown" if self.engine.unpack(state)["cards"][_PUBLIC] else "dealt")

    def draw(self, state: bytes) -> str:
        deal = self.engine.unpack(state)
        cards = [_CARDS[card] for card in deal["cards"]]
        seats = [
            f"seat {n}: {cards[n]}, {chips} in the pot" for n, chips in enumerate(deal["chips"])
        ]
        return "\n".join([*seats, f"public: {cards[_PUBLIC]}"])


ADAPTER = LeducPokerAdapter
