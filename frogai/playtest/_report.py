"""What a playtest found: its figures, which of them are beyond noise, and the caveats."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

from frogai._base.documents import write_atomically
from frogai._base.errors import InvalidInputError, quote
from frogai._base.messages import to_data
from frogai._model import formats
from frogai._model.game import Game
from frogai._model.settings import GROUPS, settings_of
from frogai._model.words import pays_by_winning
from frogai._pages.tables import counted, csv_text
from frogai._players.player import notes_on
from frogai.ladder._resuming import differences
from frogai.playtest._figures import Key, Setup
from frogai.playtest._jackknife import Statistic, beyond_noise
from frogai.playtest._words import SECTIONS, figure_text, is_gain, label, numbers, spoken
from frogai.v1.search_pb2 import Setting

_DIGITS = 6  # more would depend on the order in which the games ended
_MOST_TOLD = 8  # differences, in words
# These repeat other figures, or are points on a curve.
_NOT_COMPARED = ("moves", "favourites", "raw_share", "raw_payoff")
_IN_POINTS = ("points", "lead")  # told of only where the wins show nothing
_BALANCED = {
    "seats": "No seat's advantage is beyond noise",
    "cards": "No card's worth is beyond noise",
}


@dataclass(frozen=True)
class Difference:
    key: Key
    change: Statistic  # from the base to the variant
    is_real: bool


@dataclass(frozen=True)
class Report:
    """`to_dict()` gives the JSON, which docs/playtests.md describes."""

    setups: list[Setup]
    imbalances: dict[tuple[str, Key], bool]  # by setup and figure: whether it is beyond noise
    differences: list[Difference]  # the clearest first

    @property
    def game(self) -> Game:
        return self.setups[0].plan.game

    @property
    def findings(self) -> list[str]:
        """What stands out, and what is within noise."""
        found = [
            f"{setup.name.capitalize()}: {sentence}" if self.differences else sentence
            for setup in self.setups
            for sentence in self._on_setup(setup)
        ]
        return [*self._on_differences(), *found]

    @property
    def caveats(self) -> list[str]:
        base = self.setups[0].plan
        caveats = [
            f"These are bots' games, with {base.bots[0].replace(',', ', ')} in every seat. People "
            "play otherwise, and a bot may miss what a rule is good for.",
            "Intervals are 95%, each on its own. What is said to stand out or to change allows for "
            "the number of figures tested: noise alone would give "
            "a false finding of either kind at most once in twenty playtests.",
        ]
        for setup in self.setups:
            with suppress(InvalidInputError):  # an old run's weights may be gone
                notes = notes_on(setup.plan.game, setup.plan.bots)
                caveats += [note.replace("Note", f"In the {setup.name}", 1) for note in notes]
        if guesses := assumed(self.game):
            caveats.append(
                f"{len(guesses)} of the options and components are frogai's guesses, "
                "and not the publisher's values. The page lists them."
            )
        return caveats

    @property
    def warnings(self) -> list[str]:
        return [
            f"Warning: the bot forfeited {counted(each.forfeits, 'game')} of the {each.name}, "
            "which no figure counts."
            for each in self.setups
            if each.forfeits
        ]

    @property
    def changes(self) -> list[str]:
        """The settings in which the variant differs."""
        base, variant = (to_data(self.setups[end].plan.game.setup) for end in (0, -1))
        changed = differences(base, variant)
        return [f"{path} is {quote(new)}, not {quote(old)}" for path, old, new in changed]

    def to_dict(self) -> dict[str, Any]:
        base = self.setups[0].plan
        return {
            "version": formats.PLAYTEST.version,
            "game": self.game.name,
            "seed": base.seed,
            "findings": self.findings,
            "caveats": self.warnings + self.caveats,
            "changes": self.changes,
            "setups": [self._setup_data(setup) for setup in self.setups],
            "differences": [
                each.key._asdict() | _data(each.change) | {"changed": each.is_real}
                for each in self.differences
            ],
        }

    def to_csv(self) -> str:
        """A row for each figure, and for each difference."""
        figures = [
            (setup.name, key, figure, self.imbalances.get((setup.name, key), ""))
            for setup in self.setups
            for key, figure in setup.figures.items()
        ]
        changes = [("difference", each.key, each.change, each.is_real) for each in self.differences]
        return csv_text(
            [
                {"setup": name, **key._asdict(), **_data(figure), "beyond_noise": is_real}
                for name, key, figure, is_real in [*figures, *changes]
            ]
        )

    def save(self, folder: str | PathLike[str]) -> None:
        """Writes results.json, figures.csv and report.html."""
        from frogai.playtest._page import page  # which workers would be slow to import

        results = json.dumps(self.to_dict(), indent=2, allow_nan=False) + "\n"
        write_atomically(Path(folder, "results.json"), results)
        write_atomically(Path(folder, "figures.csv"), self.to_csv().encode("utf-8-sig"))
        write_atomically(Path(folder, "report.html"), page(self))

    def _setup_data(self, setup: Setup) -> dict[str, Any]:
        data: dict[str, Any] = {
            "name": setup.name,
            "games": setup.games,
            "forfeits": setup.forfeits,
            "bot": setup.plan.bots[0],
            "judge": setup.plan.judge,
        }
        items: dict[str, dict[str, dict[str, Any]]] = {name: {} for name in SECTIONS if name}
        for key, figure in setup.figures.items():
            section, name, field = key
            item = items[section].setdefault(name, {"name": name}) if section else data
            item[field] = _data(figure)
            if section and (setup.name, key) in self.imbalances:
                item["stands_out"] = item.get("stands_out") or self.imbalances[setup.name, key]
        return data | {
            **{section: list(each.values()) for section, each in items.items()},
            "never": never(setup),
            "histograms": {
                name: [list(bar) for bar in sorted(each.items())]
                for name, each in setup.histograms.items()
            },
            "assumed": assumed(setup.plan.game),
            "setup": to_data(setup.plan.game.setup),
        }

    def _on_setup(self, setup: Setup) -> Iterator[str]:
        game = setup.plan.game
        tested = {key: real for (name, key), real in self.imbalances.items() if name == setup.name}
        real = [key for key, is_real in tested.items() if is_real]
        clearest: dict[tuple[str, str], Key] = {}  # of each seat or card
        for key in sorted(real, key=lambda key: key.field in _IN_POINTS):
            clearest.setdefault((key.section, key.name), key)
        yield from (_imbalance(setup, key) for key in clearest.values())
        for section, nothing in _BALANCED.items():
            keys = [key for key in tested if key.section == section and key.field not in _IN_POINTS]
            if keys and not any(key.section == section for key in real):
                doubt = max(setup.figures[key].margin for key in keys)
                amount = f"{doubt:.0%}" if pays_by_winning(game) else f"{doubt:.1f}"
                if section == "seats" and Key("", "", "first_mover") in tested:
                    nothing = f"Apart from who moves first, {nothing.lower()}"
                yield f"{nothing}, which in these games is up to {amount} either way."
        for ending, told in (("draw", "Draws are"), ("capped", "The turn cap cuts short")):
            key = Key("endings", ending, "games")
            if key in setup.figures and setup.figures[key].value:
                yield f"{told} {figure_text(game, key, setup.figures[key])} of the games."
        if unseen := ", ".join(map(spoken, never(setup))):
            yield f"Never seen in {counted(setup.games, 'game')}: {unseen}."

    def _on_differences(self) -> Iterator[str]:
        if not self.differences:
            return
        real, count = [each for each in self.differences if each.is_real], len(self.differences)
        if not real:
            yield f"Unchanged: all {count} figures that were compared are within noise."
            return
        yield f"The variant changed {len(real)} of {count} figures. The rest are within noise."
        order = list(SECTIONS)
        for each in sorted(real, key=lambda each: order.index(each.key.section))[:_MOST_TOLD]:
            old, new = (numbers(self.game, each.key, s.figures[each.key])[0] for s in self.setups)
            change = figure_text(self.game, each.key, each.change, signed=True)
            yield f"{label(each.key)}: from {old} to {new}, a change of {change}."


def report_on(setups: Sequence[Setup]) -> Report:
    """Balance is one family of tests, and the differences are another."""
    balance = {
        (setup.name, key): figure.p_value(par)
        for setup in setups
        for key, figure in setup.figures.items()
        if (par := par_of(setup, key)) is not None
    }
    imbalances = dict(zip(balance, beyond_noise(list(balance.values())), strict=True))
    changes = sorted(_changes(*setups) if setups[1:] else [], key=lambda each: each[1].p_value())
    real = beyond_noise([change.p_value() for _, change in changes])
    found = [Difference(*each, is_real) for each, is_real in zip(changes, real, strict=True)]
    return Report(list(setups), imbalances, found)


def par_of(setup: Setup, key: Key) -> float | None:
    """What a figure would be in a balanced game, if that is known."""
    game = setup.plan.game
    sides, (low, high) = max(game.sides) + 1, game.payoff_range
    if (
        key.section != "favourites"
        and key.field in ("share", "payoff", "first_mover")
        and sides > 1
    ):
        return low + (high - low) / sides
    return 0.0 if is_gain(key) else None


def _changes(base: Setup, variant: Setup) -> Iterator[tuple[Key, Statistic]]:
    same_table = base.plan.game.sides == variant.plan.game.sides
    for key, figure in base.figures.items():
        is_compared = key.section not in _NOT_COMPARED and key.field not in _NOT_COMPARED
        if is_compared and key in variant.figures and (same_table or key.section != "seats"):
            yield key, variant.figures[key] - figure


def _imbalance(setup: Setup, key: Key) -> str:
    game, figure, par = setup.plan.game, setup.figures[key], par_of(setup, key) or 0.0
    text, is_above = figure_text(game, key, figure), figure.value > par
    if key.section == "cards":
        unit = "points" if key.field == "points" else "of a win" if pays_by_winning(game) else ""
        strength, worth = "strong" if is_above else "weak", f"{text} {unit}".strip()
        return f"The card {key.name} is {strength}: as a first card it is worth {worth}."
    fair = f"{par:.1%}" if pays_by_winning(game) else f"{par:g}"
    measure = "share of wins" if pays_by_winning(game) else "payoff"
    who = key.name.capitalize() or "The seat that moves first"
    standing = "an advantage" if is_above else "a disadvantage"
    if key.field == "lead":
        return f"{who}: {standing}, with a score of {text} against the mean."
    return f"{who}: {standing}, with a {measure} of {text} where {fair} is fair."


def never(setup: Setup) -> list[str]:
    """The kinds of effect, and the cards, that no game had."""
    counts = (item for item in setup.figures.items() if item[0].field == "count")
    return [key.name for key, figure in counts if not figure.value]


def assumed(game: Game) -> list[str]:
    """The options and components that are frogai's guesses, and not the publisher's."""
    return [
        setting.key
        for group in GROUPS
        for setting in settings_of(game.name).describe(game.setup, group)
        if setting.provenance == Setting.PROVENANCE_ASSUMED
    ]


def _data(figure: Statistic) -> dict[str, float]:
    rounded = (round(number, _DIGITS) + 0.0 for number in figure.interval())
    return dict(zip(("value", "low", "high"), rounded, strict=True))
