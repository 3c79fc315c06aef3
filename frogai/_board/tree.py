"""Every line that has been played or tried in a game."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

from pydantic import BaseModel

from frogai._model.internals import data_of, find_move
from frogai._model.records import Record, parse_record, record_document
from frogai._model.state import Snapshot, State, View
from frogai._rpc.spectators import spectators_view
from frogai._session.journal import CORRECTION, Journal, Step
from frogai._session.luck import Luck


class Fork(NamedTuple):
    """The start of what-if lines, which have new luck and guesses for the hidden cards."""

    seat: int  # the viewpoint that they were guessed from, whose cards in them are the real ones
    seed: int


class Placing(BaseModel):
    """How a position that no move led to is stored."""

    record: dict[str, object]
    form: Literal["state", "snapshot"] | int  # or the seat whose view it is
    fork: Fork | None = None

    @classmethod
    def of(cls, moment: Snapshot, fork: Fork | None) -> "Placing":
        record = record_document(Record(moment))
        if isinstance(moment, View):
            return cls(record=record, form=moment.seat)
        return cls(record=record, form="state" if type(moment) is State else "snapshot", fork=fork)

    def moment(self) -> Snapshot:
        start = parse_record(self.record, played=True).start
        if isinstance(self.form, int):
            return start.view(self.form)
        return State(start.game, data_of(start)) if self.form == "state" else start


class Row(NamedTuple):
    """A node as it is stored. Its number is its place among the rows."""

    parent: int | None
    move: str | None
    placing: str | None


@dataclass(eq=False)
class Node:
    """A moment, with the step that led to it. Only its list of children ever changes."""

    number: int
    moment: Snapshot
    luck: Luck
    parent: "Node | None" = None
    step: Step | None = None
    fork: Fork | None = None  # that it is in
    children: list["Node"] = field(default_factory=list)

    @property
    def is_fork(self) -> bool:
        """Such a node stands for its parent, and no page ever rests on it."""
        return self.parent is not None and self.fork is not self.parent.fork

    @cached_property
    def has_secrets(self) -> bool:
        return data_of(spectators_view(self.moment)) != data_of(self.moment)

    def path(self) -> list["Node"]:
        """From the root to this one."""
        nodes = [self]
        while parent := nodes[-1].parent:
            nodes.append(parent)
        return nodes[::-1]

    def journal(self) -> Journal:
        journal = Journal(self.moment, self.luck.seed)
        journal.steps = [node.step for node in self.path() if node.step]
        journal.luck = self.luck
        return journal

    def row(self) -> Row:
        parent = self.parent.number if self.parent else None
        if self.step and not self.step.is_correction:
            return Row(parent, self.step.move.text, None)
        placing = Placing.of(self.moment, self.fork if self.is_fork else None)
        return Row(parent, None, placing.model_dump_json())


class Tree:
    """It only grows, so a node keeps its number, and saving it is appending to it."""

    def __init__(self, start: Snapshot, seed: int) -> None:
        self.nodes = [Node(0, start.copy(), Luck(seed))]

    @classmethod
    def read(cls, rows: list[Row], seed: int) -> "Tree":
        tree = cls(Placing.model_validate_json(rows[0].placing or "").moment(), seed)
        for number, move, placed in rows[1:]:
            parent = tree.nodes[number or 0]
            if move is None:
                placing = Placing.model_validate_json(placed or "")
                tree.place(parent, placing.moment(), placing.fork)
            else:
                journal = Journal(parent.moment, seed)
                journal.luck = parent.luck
                journal.play(find_move(parent.moment, move))
                tree._add(parent, journal.steps[0], journal.now, journal.luck)
        return tree

    def graft(self, journal: Journal) -> Node:
        """Adds whatever is new of a line from the root, and returns the node at its end."""
        node, steps = self.nodes[0], journal.steps
        for count, step in enumerate(steps, 1):
            known = (child for child in node.children if child.step and _is_same(child.step, step))
            luck = steps[count].luck if count < len(steps) else journal.luck
            node = next(known, None) or self._add(node, step, journal.at(count).copy(), luck)
        return node

    def place(self, parent: Node, moment: Snapshot, fork: Fork | None) -> Node:
        step = Step(parent.moment, CORRECTION, parent.luck)
        node = self._add(parent, step, moment, Luck(fork.seed) if fork else parent.luck)
        node.fork = fork or parent.fork
        return node

    def _add(self, parent: Node, step: Step, moment: Snapshot, luck: Luck) -> Node:
        node = Node(len(self.nodes), moment, luck, parent, step, parent.fork)
        parent.children.append(node)
        self.nodes.append(node)
        return node


def _is_same(known: Step, step: Step) -> bool:
    return known is step or (not step.is_correction and known.move == step.move)
