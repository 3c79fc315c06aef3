"""Cosmic Frog in SVG."""

from frogai._model.game import Game
from frogai._model.pictures.marks import Marks
from frogai._model.pictures.painter import Gesture, Painter
from frogai._model.pictures.sheet import Sheet
from frogai._model.state import Snapshot
from frogai.games.cosmic_frog.picture import cards, gestures, names, panels, shard
from frogai.v1.cosmic_frog_pb2 import CosmicFrogMove, CosmicFrogPosition


class CosmicFrogPainter(Painter[CosmicFrogPosition, CosmicFrogMove]):
    stops_label = "Stop whenever I could reveal, waive or drain"

    def __init__(
        self, game: Game, position: CosmicFrogPosition, moment: Snapshot | None = None
    ) -> None:
        super().__init__(game, position, moment)
        self._gestures = gestures.Gestures(game, position)

    @classmethod
    def cards(cls, game: Game) -> dict[str, str]:
        return cards.texts(game)

    @classmethod
    def is_routine(cls, moment: Snapshot) -> bool:
        """A fighter is still asked once in each combat, since its card decides its dice."""
        verbs = {move.text.split()[0] for move in moment.legal_moves()}
        is_idle = "pass" in verbs and verbs <= {"pass", "reveal", "waive", "drain"}
        return is_idle and moment.to_position().phase != CosmicFrogPosition.PHASE_COMMIT

    def paint(self, sheet: Sheet) -> None:
        shard.paint(sheet, self.game, self.position)
        scores = self.moment.scores() if self.moment else []
        panels.paint(sheet, self.game, self.position, self.seats(sheet, self.game.players), scores)
        shard.paint_key(sheet)
        combat = self.position.combat
        if self.moment and self.position.HasField("combat") and not combat.margin:
            fighters = names.attacker(self.position), combat.defender
            Marks(sheet).attack(tuple(names.frog_target(self.position, seat) for seat in fighters))

    def gesture(self, move: CosmicFrogMove) -> Gesture:
        return self._gestures.gesture(move)

    def cost(self, move: CosmicFrogMove) -> str:
        return self._gestures.cost(self.moment, move) if self.moment else ""


PAINTER = CosmicFrogPainter
