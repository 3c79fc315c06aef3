"""What has happened since people last had a say, told as they may see it."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from rich.text import Text

from frogai._model.effects import Effect, Prominence
from frogai._model.game import Game
from frogai._model.words import Line, seat_name
from frogai._session.journal import Step
from frogai._session.seating import Seating
from frogai._terminal.onlookers import Onlookers
from frogai._terminal.screen import Row, Screen

CORRECTED = "The position was corrected."


def tell(screen: Screen, seating: Seating, onlookers: Onlookers, steps: list[Step]) -> None:
    """At a table the engine's moves stand out, and none is left out: somebody has to make them."""

    def is_for_hands(step: Step) -> bool:
        return seating.outcomes_are_entered and step.before.player in seating.bots

    for by_hand, members in groupby(steps, is_for_hands):
        part = list(members)
        if by_hand:
            name = seat_name(part[0].before.game, part[0].before.player)
            screen.heading(f"Make {'these moves' if part[1:] else 'this move'} for {name}:")
            screen.lines(story(onlookers, part, in_full=True), "bold green")
        elif rows := list(story(onlookers, part)):
            screen.say("")
            screen.lines(rows)


def story(onlookers: Onlookers, steps: Iterable[Step], *, in_full: bool = False) -> Iterator[Row]:
    """A row for each effect, with the move beside its first. Only `in_full` has quiet moves."""
    for step in steps:
        if step.is_correction:
            yield Line("", "", CORRECTED)
            continue
        move, (first, *others) = onlookers.account(step.before, step.move)
        effects = [first] * (in_full or _is_news(first)) + list(filter(_is_news, others))
        for index, effect in enumerate(effects):
            yield "", "" if index else move.text, _sentence(step.before.game, effect)


def recap(onlookers: Onlookers, step: Step) -> Row:
    """A step in one row, without what it set off."""
    return next(story(onlookers, [step], in_full=True))


def _is_news(effect: Effect) -> bool:
    """The end of the game is announced apart."""
    return effect.prominence > Prominence.QUIET and effect.kind.name != "GAME_OVER"


def _sentence(game: Game, effect: Effect) -> Text:
    text = Text(effect.description, "bold" * (effect.prominence == Prominence.NOTABLE))
    changes = [f"{game.seat_names[seat]} {n:+}" for seat, n in enumerate(effect.points) if n]
    return Text.assemble(text, (f" ({', '.join(changes)})", "yellow")) if changes else text
