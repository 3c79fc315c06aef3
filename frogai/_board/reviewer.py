"""Grades a match's turns, one more with each call, from a page's viewpoint alone."""

import asyncio
import functools
from statistics import fmean
from typing import Any, NamedTuple

from frogai._analysis.chances import Chance, chances_of
from frogai._analysis.grading import Verdict, grade
from frogai._analysis.turns import Turn, split
from frogai._analysis.words import fault_text
from frogai._board.analyst import turn_data
from frogai._board.tree import Node
from frogai._board.viewpoint import EVERY_CARD, Cursor, Viewpoint
from frogai._model.game import Game
from frogai._model.internals import data_of
from frogai._model.state import Move
from frogai._model.words import payoff_name, pays_by_winning

_WORST = 3
_LUCKIEST = 5
_LEAST_SWING = 0.02  # of a roll or a draw that is worth a mention

_Key = tuple[Game, bytes, tuple[Move, ...]]


class _Placed(NamedTuple):
    turn: Turn
    start: Node
    step: int  # how far along its line that is
    nodes: list[Node]  # after each of its moves

    @property
    def key(self) -> _Key:
        return self.turn.view.game, data_of(self.turn.view), tuple(self.turn.moves)


class Reviewer:
    """Verdicts are kept by position and turn, so they outlive an undo and a page."""

    def __init__(self) -> None:
        self._verdicts: dict[_Key, Verdict] = {}

    async def review(self, cursor: Cursor) -> dict[str, Any]:
        """Of the game's own line."""
        game, tip = cursor.match.game, cursor.match.tip
        turns, chances = _turns(cursor, tip), _chances(tip, cursor.own)
        steps = len(cursor.match.session.journal.steps)
        if fresh := next((turn for turn in turns if turn.key not in self._verdicts), None):
            await self._grade(fresh)
        graded = [(turn, self._verdicts[turn.key]) for turn in turns if turn.key in self._verdicts]
        values = [value for _, each in graded for value in (each.value, each.best_value)] or [0]
        faults = sorted((each for each in graded if each[1].is_fault), key=lambda e: -e[1].cost)
        by_seat = [
            [verdict.accuracy for each, verdict in graded if each.turn.view.seat == seat]
            for seat in range(game.players)
        ]
        return {
            "count": len(turns),
            "steps": steps,
            "measure": payoff_name(game),
            "axis": (0, 1) if pays_by_winning(game) else (min(values) - 1, max(values) + 1),
            "is_duel": game.players == 2 and pays_by_winning(game),
            "verdicts": [_data(*each) for each in graded],
            "worst": [turn.start.number for turn, _ in faults[:_WORST]],
            "accuracies": [fmean(own) if own else None for own in by_seat],
            "luck": [
                _luck_text(game, sum(chance.luck[seat] for _, chance in chances)) if chances else ""
                for seat in range(game.players)
            ],
            "chances": [
                _chance_data(node, chance)
                for node, chance in sorted(chances, key=lambda each: -each[1].swing)[:_LUCKIEST]
                if chance.swing >= _LEAST_SWING
            ],
        }

    async def verdict(self, cursor: Cursor, start: int, *, reveals: bool) -> dict[str, Any]:
        """On the turn that leaves a node on the way to the cursor, if it is whole by then.

        The better turn, and the reason that would give it away, are sent only when asked for.
        """
        turns = _turns(cursor, cursor.node)
        placed = next((turn for turn in turns if turn.start.number == start), None)
        if not placed:
            return {}
        verdict = await self._grade(placed)
        better = turn_data(placed.turn.view, verdict.better) if reveals and verdict.better else None
        return _data(placed, verdict) | {"better": better, "reason": verdict.reason * reveals}

    async def _grade(self, placed: _Placed) -> Verdict:
        if placed.key not in self._verdicts:
            turn = placed.turn
            self._verdicts[placed.key] = await asyncio.to_thread(grade, turn.view, turn.moves)
        return self._verdicts[placed.key]


def _turns(cursor: Cursor, end: Node) -> list[_Placed]:
    cursor.require_uncovered()
    return _known_turns(end, cursor.own)


@functools.lru_cache(maxsize=4)
def _known_turns(end: Node, own: Viewpoint) -> list[_Placed]:
    """Those on the way to a node whose movers knew nothing that a viewpoint does not."""
    path, turns = end.path(), []
    for offset, part in end.journal().parts():
        viewpoint = Viewpoint(EVERY_CARD) if path[offset].fork else own
        for turn in split(viewpoint.record(part))[0]:
            step = offset + turn.after
            start, *nodes = path[step : step + 1 + len(turn.moves)]
            turns.append(_Placed(turn, path[step - start.is_fork], step, nodes))
    return turns


@functools.lru_cache(maxsize=4)
def _chances(end: Node, own: Viewpoint) -> list[tuple[Node, Chance]]:
    """The rolls and draws that a viewpoint saw, each with the node after it."""
    path = end.path()
    return [
        (path[offset + chance.after + 1], chance)
        for offset, part in end.journal().parts()
        for chance in chances_of(own.record(part))
    ]


def _chance_data(node: Node, chance: Chance) -> dict[str, Any]:
    luck = max(chance.luck, key=lambda luck: (round(abs(luck), 3), luck))
    return {
        "at": node.number,
        "seat": chance.luck.index(luck),
        "luck": _luck_text(node.moment.game, luck),
        "text": chance.description,
    }


def _luck_text(game: Game, luck: float) -> str:
    return f"{luck:+z.0%}" if pays_by_winning(game) else f"{luck:+z.1f}"


def _data(placed: _Placed, verdict: Verdict) -> dict[str, Any]:
    view = placed.turn.view
    return {
        "at": placed.start.number,
        "step": placed.step,
        "nodes": [node.number for node in placed.nodes],
        "seat": view.seat,
        "grade": verdict.grade,
        "is_fault": verdict.is_fault,
        "value": verdict.value,
        "best_value": verdict.best_value,
        "loss": fault_text(view.game, verdict) if verdict.is_fault else "",
        "played": turn_data(view, placed.turn.moves)["english"],
    }
