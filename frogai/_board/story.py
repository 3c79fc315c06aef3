"""A line of a game in words, a turn at a time, with the variations that leave it."""

import functools
from itertools import groupby
from typing import Any

from frogai._board.tree import Node
from frogai._board.viewpoint import ONLOOKER, Cursor, Viewpoint
from frogai._model.effects import Prominence
from frogai._model.game import Game
from frogai._model.internals import data_of
from frogai._model.state import CHANCE, Snapshot
from frogai._session.journal import is_bare
from frogai._session.seating import PASS

_PAGE = 30  # steps. The story has the cursor's page and its neighbours, and so seldom shifts
_LONGEST_SHOWN_DEAL = 4  # outcomes in a row; a longer run of quiet ones is one step to a reader
_TURN = "turn"  # the field of a position that says whose turn it is, in a game that has one


def story(cursor: Cursor) -> list[dict[str, Any]]:
    line = cursor.line
    first = max(0, line.index(cursor.node) // _PAGE - 1) * _PAGE + 1
    entries, dealt = [], next((i for i, node in enumerate(line) if node.moment.player >= 0), 0)
    for index, node in enumerate(line[first : first + 3 * _PAGE], first):
        told, others = sentences(cursor, node), _alternatives(cursor, line[index - 1], node)
        if told or others or node is cursor.node:
            told = told or sentences(cursor, node, Prominence.QUIET)
            entry = {"at": node.number, "step": index, "told": told, "variations": others}
            entries.append((_turn_of(node) if index > dealt else CHANCE, entry))
    return [
        {"seat": seat, "entries": [entry for _, entry in turn]}
        for seat, turn in groupby(entries, lambda each: each[0])
    ]


def sentences(
    cursor: Cursor, node: Node, least: Prominence = Prominence.PLAIN
) -> list[dict[str, Any]]:
    """What the step to a node did."""
    if node.step and node.step.is_correction:
        text = f"The position was {'set up' if is_bare(node.step.before) else 'corrected'}."
        return [{"text": text, "is_notable": True}]
    return [
        {"text": effect.description, "is_notable": effect.prominence == Prominence.NOTABLE}
        for effect in (cursor.viewpoint_at(node).effects(node.step) if node.step else [])
        if effect.prominence >= least
    ]


def _alternatives(cursor: Cursor, parent: Node, node: Node) -> list[dict[str, Any]]:
    """The first steps of the other lines from one moment."""
    firsts = [
        first
        for child in parent.children
        if cursor.may_see(child)
        for first in (child.children if child.is_fork else [child])
        if first is not node
    ]
    own = cursor.match.tip.path() if firsts else []
    return [
        {
            "at": first.number,
            "text": sentences(cursor, first, Prominence.QUIET)[0]["text"],
            "is_game": first in own,
        }
        for first in firsts
    ]


def _turn_of(node: Node) -> int:
    """A seat, or CHANCE for what belongs to nobody's turn."""
    if not node.step or node.step.is_correction:
        return CHANCE
    moments = (node.step.before, node.moment)
    turns = (_turn(moment.game, data_of(moment)) for moment in moments)
    return next((turn for turn in turns if turn is not None), node.step.before.player)


@functools.lru_cache(maxsize=4096)
def _turn(game: Game, data: bytes) -> int | None:
    position = Snapshot(game, data).to_position()
    field = position.DESCRIPTOR.fields_by_name.get(_TURN)
    if not field or (field.has_presence and not position.HasField(_TURN)):
        return None
    return int(position.turn) if position.turn < game.players else CHANCE


def next_stop(line: list[Node], at: int) -> Node:
    """Stepping skips passes that do nothing, and the inside of a long deal."""
    end = next((i for i in range(at, len(line)) if line[i].moment.player != CHANCE), len(line) - 1)
    if end - at > _LONGEST_SHOWN_DEAL and _is_dealing(line[at + 1 : end + 1]):
        return line[end]
    return next((node for node in line[at + 1 :] if not _is_idle(node)), line[-1])


def previous_stop(line: list[Node], at: int) -> Node:
    start = next((i for i in range(at, 0, -1) if line[i - 1].moment.player != CHANCE), 0)
    is_deal = at - start > _LONGEST_SHOWN_DEAL and _is_dealing(line[start + 1 : at + 1])
    return line[start if is_deal else max(0, at - 1)]


def _is_dealing(nodes: list[Node]) -> bool:
    return sum(map(_is_quiet, nodes)) > _LONGEST_SHOWN_DEAL


def _is_idle(node: Node) -> bool:
    return node.step is not None and node.step.move.text == PASS and _is_quiet(node)


def _is_quiet(node: Node) -> bool:
    effects = Viewpoint(ONLOOKER).effects(node.step) if node.step else []
    return all(effect.prominence == Prominence.QUIET for effect in effects)
