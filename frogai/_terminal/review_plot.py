"""A game's swings as a picture."""

from importlib.util import find_spec
from io import BytesIO
from pathlib import Path

from frogai._analysis.review import Review, payoff_axis
from frogai._base.errors import InvalidInputError, require
from frogai._model.internals import adapter_of
from frogai._model.words import payoff_name, pays_by_winning

_FORMATS = (".png", ".svg", ".pdf")
_INKS = {"yellow": "goldenrod"}


def check_plot(path: Path) -> None:
    """Refuses before the searches what would otherwise fail after them."""
    require(path.suffix.lower() in _FORMATS, "--plot", f"must end in {' or '.join(_FORMATS)}")
    require(path.parent.is_dir(), str(path), "cannot be written: there is no such folder")
    require(find_spec("matplotlib"), "--plot", "needs matplotlib: install frogai[plot]")


def save_plot(review: Review, path: Path) -> None:
    from matplotlib.colors import is_color_like
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator, PercentFormatter

    figure = Figure(figsize=(9, 4.5), layout="constrained")
    axes = figure.subplots()
    lines = []
    seats = [summary.seat for summary in review.seats]
    for seat in seats:
        verdicts = review.turns_of(seat)
        numbers = [verdict.turn for verdict in verdicts]
        values = [verdict.value for verdict in verdicts]
        name = review.game.seat_names[seat]
        colour = _INKS.get(name, f"tab:{name}")
        colour = colour if is_color_like(colour) else f"C{seat}"
        (line,) = axes.plot(numbers, values, color=colour, marker="o", markersize=3, clip_on=False)
        lines.append(line)
        for verdict in verdicts:
            if verdict.is_fault:
                number, value = verdict.turn, verdict.value
                arrow = {"arrowstyle": "->", "color": colour, "linestyle": ":"}
                axes.annotate("", (number, value), (number, value + verdict.loss), arrowprops=arrow)
    names = [review.name(seat) for seat in seats]
    legend = figure.legend(lines, names, loc="outside lower center", ncols=3, frameon=False)
    for text in legend.get_texts():
        text.set_parse_math(False)
    game = review.game
    axes.set_title(
        f"{adapter_of(game).title}: an arrow falls from the better turn to the one played"
    )
    axes.set(xlabel="turn", ylabel=payoff_name(game))
    axes.set_ylim(*payoff_axis(review))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    if pays_by_winning(game):
        axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(alpha=0.25)
    picture = BytesIO()
    figure.savefig(picture, format=path.suffix[1:].lower(), dpi=150)
    try:
        path.write_bytes(picture.getvalue())
    except OSError as error:
        raise InvalidInputError(str(path), f"cannot be written: {error.strerror}") from None
