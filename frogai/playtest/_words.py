"""The names of a playtest's figures, and their values as text."""

from typing import NamedTuple

from frogai._model.game import Game
from frogai._model.words import pays_by_winning
from frogai.playtest._figures import Key
from frogai.playtest._jackknife import Statistic


class Section(NamedTuple):
    title: str
    note: str
    column: str  # the heading over its items' names
    fields: dict[str, str]  # the heading of each


SECTIONS = {
    "seats": Section(
        "Seats",
        "The same bot plays every seat. Raw is before the luck of rolls and draws is taken out.",
        "Seat",
        {
            "share": "Share of wins",
            "raw_share": "Raw",
            "payoff": "Payoff",
            "raw_payoff": "Raw",
            "score": "Score",
            "lead": "Over the mean",
        },
    ),
    "": Section(
        "A game",
        "Means. A turn lasts until another seat must decide, or in solitaire until chance does. "
        "A spread is a standard deviation.",
        "Figure",
        {
            "length": "Turns",
            "length_spread": "Spread of turns",
            "decisions": "Decisions",
            "scores": "Score",
            "scores_spread": "Spread of scores",
            "winning_score": "Winner's score",
            "margin": "Winner's margin",
            "margin_spread": "Spread of margins",
            "first_mover": "Result of the seat that moves first",
            "lead_changes": "Changes of the lead in points",
            "winner_known": "Part played before the winner was favourite for good",
            "luck": "Part of the result traced to rolls and draws",
        },
    ),
    "endings": Section(
        "How games end",
        "A draw is a shared win. A game that the turn cap cut short counts only as capped.",
        "Ending",
        {"games": "Games"},
    ),
    "last_effects": Section(
        "The last thing to happen", "Housekeeping aside.", "Effect", {"games": "Games"}
    ),
    "favourites": Section(
        "How early the winner is known",
        "How often the side that the evaluator favours goes on to win.",
        "Part played",
        {"share": "The favourite wins"},
    ),
    "score_lines": Section(
        "Where points come from",
        "The lines of the score sheet.",
        "Line",
        {"points": "Points", "winners_points": "Winner's points"},
    ),
    "cards": Section(
        "Cards",
        "Worth is what a seat gains over the average by getting the card as its first, by lot. "
        "Kept is how often the bot kept it later, when it had the choice.",
        "Card",
        {"worth": "Worth", "points": "Worth in points", "kept": "Kept", "count": "Times a game"},
    ),
    "moves": Section("Moves", "The seats' decisions.", "Kind", {"count": "Times a game"}),
    "effects": Section(
        "Effects",
        "All that happens: moves, chance, and what they set off.",
        "Kind",
        {"count": "Times a game", "games": "Games"},
    ),
}

_SHARES = ("share", "raw_share", "games", "kept", "winner_known", "luck")


def label(key: Key) -> str:
    """As in "Cards: Blink, worth"."""
    section = SECTIONS[key.section]
    heading = section.fields[key.field]
    return f"{section.title}: {spoken(key.name)}, {heading.lower()}" if key.section else heading


def spoken(name: str) -> str:
    return name.replace("_", " ")


def is_share(game: Game, key: Key) -> bool:
    return key.field in _SHARES or (key.field in ("worth", "first_mover") and pays_by_winning(game))


def is_gain(key: Key) -> bool:
    """Whether it is measured from the mean of all seats."""
    return (key.section, key.field) in (("cards", "worth"), ("cards", "points"), ("seats", "lead"))


def numbers(game: Game, key: Key, figure: Statistic, *, signed: bool = False) -> list[str]:
    """The value and the ends of its interval, with as many digits as that deserves."""
    interval = figure.interval()
    sign = "+" if signed or is_gain(key) else ""
    digits = ".1%" if is_share(game, key) else ".2f" if figure.error < 0.2 else ".1f"
    return [format(number, f"{sign}z{digits}") for number in interval]


def figure_text(game: Game, key: Key, figure: Statistic, *, signed: bool = False) -> str:
    return "{} ({} to {})".format(*numbers(game, key, figure, signed=signed))
