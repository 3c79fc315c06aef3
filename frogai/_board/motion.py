"""Where pieces went, by the effects of the last moves: as marks that stay, and as an animation."""

from typing import Any

from frogai._board.viewpoint import Cursor
from frogai._model.effects import Effect, Prominence
from frogai._model.pictures import Drawing
from frogai._model.pictures.marks import Route

_LONGEST_TRAIL = 4  # marks; more than that hide the board
_OLDEST_TRAIL = 24  # steps


def routes_of(effect: Effect) -> list[Route]:
    """A procession, in which each piece takes the next one's place, is one arrow."""
    routes = [tuple(map(str, motion.route)) for motion in effect.motions]
    starts, ends = ({route[end] for route in routes} for end in (0, -1))
    if len(starts) > 2 and len(starts - ends) == len(ends - starts) == 1:
        return [(*(starts - ends), *(ends - starts))]
    return routes


def trail(cursor: Cursor) -> list[Route]:
    """The last moves that the last seat to move anything made."""
    routes: list[Route] = []
    node, mover = cursor.node, None
    for _ in range(_OLDEST_TRAIL):
        if not node.parent or not node.step or node.step.is_correction:
            break
        effects = cursor.viewpoint_at(node).effects(node.step)
        moved = [route for effect in effects[:1] for route in routes_of(effect)]
        if moved and node.step.before.player >= 0:
            if mover not in (None, node.step.before.player):
                break
            mover = node.step.before.player
        if moved and effects[0].prominence > Prominence.QUIET:
            routes[:0] = moved
        node = node.parent
    return list(dict.fromkeys(routes))[-_LONGEST_TRAIL:]


def animation(cursor: Cursor, drawing: Drawing) -> dict[str, Any]:
    """Of the step that led here. Its effects take a beat each, if they have anything to show."""
    step = None if cursor.match.draft else cursor.node.step
    spots = {name: spot for name, spot in drawing.spots.items() if not spot.part}
    tracks: list[dict[str, Any]] = []
    bursts, beat = [], 0
    for effect in cursor.viewpoint.effects(step) if step else []:
        earlier = [track for track in tracks if not track["vanishes"]]
        for piece, route, colour, vanishes in effect.motions:
            first, last = (f"{piece} {route[end]}" for end in (0, -1))
            same = (each for each in earlier if (each["last"], each["colour"]) == (first, colour))
            if not (track := next(same, None)):
                tracks.append(track := {"first": first, "colour": colour, "legs": []})
            points = [spot[1:3] for place in route if (spot := spots.get(str(place)))]
            track |= {"last": last, "vanishes": vanishes}
            track["legs"].append({"beat": beat, "points": points})
        places = [spot for place in effect.places if (spot := spots.get(str(place)))]
        points_text = " ".join(f"{change:+}" for change in effect.points if change)
        if is_burst := bool(places) and bool(
            effect.prominence == Prominence.NOTABLE or points_text
        ):
            _, x, y, width, *_ = places[-1]
            bursts.append({"beat": beat, "x": x, "y": y, "size": width, "text": points_text})
        beat += is_burst or bool(effect.motions)
    return {"beats": beat, "tracks": tracks, "bursts": bursts}
