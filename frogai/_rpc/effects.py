"""Effects and score sheets as they go into responses."""

from typing import Any

from frogai._model.effects import Effect, Place
from frogai._model.state import Snapshot
from frogai.v1 import search_pb2


def effect_fields(effect: Effect) -> dict[str, Any]:
    """The fields of a game's Effect message, which a constructor takes in its place."""
    return {
        "kind": f"KIND_{effect.kind.name}",
        "description": effect.description,
        "points": effect.points,
        "seat": effect.seat,
        "others": effect.others,
        "harmed": effect.harmed,
        "places": _places(effect.places),
        "motions": [
            search_pb2.Motion(piece=piece, route=_places(route), colour=colour, vanishes=vanishes)
            for piece, route, colour, vanishes in effect.motions
        ],
        "card": effect.card,
        "dice": effect.dice,
        "amount": effect.amount,
        "prominence": int(effect.prominence),
    }


def score_sheet_messages(moment: Snapshot) -> list[search_pb2.ScoreSheet]:
    return [
        search_pb2.ScoreSheet(
            lines=[search_pb2.ScoreSheet.Line(**line._asdict()) for line in sheet]
        )
        for sheet in moment.score_sheet()
    ]


def _places(places: tuple[Place, ...]) -> list[search_pb2.Place]:
    return [search_pb2.Place(area=area, at=at) for area, at in places]
