"""The luck of a game whose moves can be taken back."""

from collections.abc import Mapping
from copy import deepcopy
from dataclasses import dataclass, field

from frogai._base.seeds import derive_seed
from frogai._model.dealer import Dealer
from frogai._model.internals import data_of, engine_of, legal_codes
from frogai._model.state import Move, Snapshot


@dataclass(frozen=True)
class Luck:
    """The draws that are still to come. It never changes, so each moment can keep its own.

    The same play meets the same luck. Each circle of seats has a dealer of its own for what only
    it sees, so a card that one seat draws and takes back is not the card that a rival draws next.
    """

    seed: int
    dealers: Mapping[int, Dealer] = field(default_factory=dict)  # by the seats left in the dark

    def draw(self, moment: Snapshot) -> tuple[Move, "Luck"]:
        """The next outcome at a chance node, and the luck that is left after it."""
        witnesses, _ = engine_of(moment.game).sight(data_of(moment), legal_codes(moment)[0])
        others = ~witnesses & (1 << moment.game.players) - 1
        fresh = Dealer(derive_seed(self.seed, others) if others else self.seed)
        dealer = deepcopy(self.dealers.get(others, fresh))
        return dealer.draw(moment), Luck(self.seed, {**self.dealers, others: dealer})
