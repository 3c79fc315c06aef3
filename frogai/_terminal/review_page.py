"""A review as one HTML file, with no script and nothing to fetch.

It is built as a tree, so whatever a bot is called stays text.
"""

from xml.etree.ElementTree import Element, SubElement, fromstring, tostring

from frogai._analysis.grading import Grade
from frogai._analysis.review import Review, ReviewedTurn, payoff_axis, ranked_faults
from frogai._analysis.words import fault_text, loss_text
from frogai._model.internals import adapter_of
from frogai._model.pictures import picture
from frogai._model.words import payoff_name, payoff_text, seat_name
from frogai._session.telling import sentence

_MOST_PICTURED = 12  # faults, the costliest
_NAMESPACE = ' xmlns="http://www.w3.org/2000/svg"'
_POLICY = "default-src 'none'; style-src 'unsafe-inline'"
_STYLE = """
body { font: 15px/1.5 system-ui, sans-serif; color: #24292f; background: white;
       max-width: 64rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: break-word }
h1 { font-size: 1.6rem; margin-bottom: 0 }
h2 { font-size: 1.2rem; margin: 2rem 0 0.5rem }
h3 { font-size: 1rem; margin: 1.5rem 0 0 }
p { margin: 0.25rem 0 }
.scroll { overflow-x: auto }
table { border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: 0.3rem 0.7rem; text-align: left; border-bottom: 1px solid #dde2e6 }
th { border-bottom: 2px solid #1f7a4d }
.pair { display: grid; grid-template-columns: repeat(auto-fit, minmax(18rem, 1fr)); gap: 1rem }
figure { margin: 0.5rem 0 }
figcaption { font-weight: 600 }
figure > svg { display: block; width: 100%; height: auto }
body > svg { display: block; max-width: 48rem; font-size: 12px }
.best { color: #1f7a4d } .inaccuracy { color: #8a6100 } .mistake, .blunder { color: #b5452f }
.blunder { font-weight: bold }
"""
_INKS = {"red": "#c8412f", "green": "#1f7a4d", "blue": "#2563b0", "yellow": "#b8860b"}
_DASHES = ("none", "8 4", "2 4", "10 3 2 3", "4 4", "14 4")  # seats differ by more than colour
_LEFT, _TOP, _WIDTH, _HEIGHT = 44, 30, 660, 190  # of the chart's field
_DOTS = {Grade.INACCURACY: 3.5, Grade.MISTAKE: 5, Grade.BLUNDER: 7}


def page(review: Review) -> str:
    title = f"Review: {adapter_of(review.game).title}"
    html = Element("html", lang="en")
    head, body = SubElement(html, "head"), SubElement(html, "body")
    SubElement(head, "meta", charset="utf-8")
    SubElement(head, "meta", {"http-equiv": "Content-Security-Policy", "content": _POLICY})
    SubElement(head, "meta", name="viewport", content="width=device-width, initial-scale=1")
    _add(head, "title", title)
    _add(head, "style", _STYLE)

    _add(body, "h1", title)
    _add(body, "p", sentence(review.end.situation))
    _add_totals(body, review)
    _add(body, "h2", f"The {payoff_name(review.game)} after each turn")
    _add(body, "p", "A ring marks a fault. The larger it is, the worse.")
    body.append(_chart(review))
    faults = ranked_faults(review.turns)
    _add(body, "h2", "The costliest turns" if faults else "No turn was a fault")
    for turn in faults[:_MOST_PICTURED]:
        _add_fault(body, review, turn)
    _add(body, "h2", "Every turn")
    _add_turns(body, review)
    return f"<!DOCTYPE html>\n{tostring(html, 'unicode', 'html')}\n"


def _add(parent: Element, tag: str, text: object = "", **attributes: object) -> Element:
    names = {name.strip("_").replace("_", "-"): str(value) for name, value in attributes.items()}
    child = SubElement(parent, tag, names)
    child.text = str(text)
    return child


def _add_table(body: Element, headings: list[str], rows: list[list[object]]) -> None:
    table = _add(_add(body, "div", class_="scroll"), "table")
    header = _add(table, "tr")
    for heading in headings:
        _add(header, "th", heading)
    for cells in rows:
        row = _add(table, "tr")
        for cell in cells:
            _add(row, "td", cell, **{"class": cell} if isinstance(cell, Grade) else {})


def _add_totals(body: Element, review: Review) -> None:
    rows: list[list[object]] = [
        [review.name(each.seat), f"{each.accuracy:.0%}", *each.grades.values()]
        for each in review.seats
    ]
    _add_table(body, ["Seat", "Accuracy", *(grade.capitalize() for grade in Grade)], rows)
    for seat in review.unknown_seats:
        _add(body, "p", f"Not graded: {review.name(seat)}, whose secrets the record lacks.")


def _add_turns(body: Element, review: Review) -> None:
    game = review.game
    rows: list[list[object]] = [
        [
            turn.turn,
            seat_name(game, turn.seat),
            payoff_text(game, turn.value),
            turn.grade,
            loss_text(game, turn) if turn.better else "",
            "; ".join(map(str, turn.played)),
            "; ".join(map(str, turn.better or [])) if turn.is_fault else "",
        ]
        for turn in review.turns
    ]
    headings = ["Turn", "Seat", payoff_name(game).capitalize(), "Grade", "Lost", "Played", "Better"]
    _add_table(body, headings, rows)


def _add_fault(body: Element, review: Review, turn: ReviewedTurn) -> None:
    game = review.game
    title = f"Turn {turn.turn}, {review.name(turn.seat)}: {turn.grade}, {fault_text(game, turn)}"
    _add(body, "h3", title, class_=turn.grade)
    _add(body, "p", turn.reason)
    pair = _add(body, "div", class_="pair")
    for label, moves, value in [
        ("Played", turn.played, turn.value),
        ("Better", turn.better or [], turn.best_value),
    ]:
        figure = _add(pair, "figure")
        _add(figure, "figcaption", f"{label}: {payoff_text(game, value)}")
        # HTML knows SVG's namespace, and would not know the prefix that a tree gives it.
        figure.append(fromstring(picture(turn.view, moves).replace(_NAMESPACE, "", 1)))


def _chart(review: Review) -> Element:
    game, (low, high) = review.game, payoff_axis(review)
    first, last = review.turns[0].turn, review.turns[-1].turn

    def x(number: int) -> float:
        return round(_LEFT + _WIDTH * (number - first) / max(last - first, 1), 1)

    def y(payoff: float) -> float:
        return round(_TOP + _HEIGHT * (high - payoff) / (high - low), 1)

    box = f"0 0 {_LEFT + _WIDTH + 16} {_TOP + _HEIGHT + 24}"
    svg = Element(
        "svg", {"viewBox": box, "role": "img", "aria-label": f"{payoff_name(game)} by turn"}
    )
    for payoff in (low, (low + high) / 2, high):
        _add(svg, "path", d=f"M{_LEFT} {y(payoff)}h{_WIDTH}", stroke="#dde2e6")
        _add(
            svg, "text", payoff_text(game, payoff), x=_LEFT - 8, y=y(payoff) + 4, text_anchor="end"
        )
    _add(svg, "text", f"turn {first}", x=x(first), y=y(low) + 20)
    _add(svg, "text", last, x=_LEFT + _WIDTH, y=y(low) + 20, text_anchor="end")
    for place, each in enumerate(review.seats):
        ink = _INKS.get(each.name, each.name if each.name.isalpha() else "#59636e")
        line = _add(svg, "g", stroke=ink, stroke_width=2, fill="none")
        turns, key = review.turns_of(each.seat), _LEFT + 110 * place
        course = " ".join(f"{x(turn.turn)} {y(turn.value)}" for turn in turns)
        _add(line, "path", d=f"M{key} 10h32 M{course}", stroke_dasharray=_DASHES[each.seat])
        _add(svg, "text", each.name, x=key + 38, y=14)
        for turn in turns:
            radius, fill = _DOTS.get(turn.grade, 1.5), "white" if turn.is_fault else ink
            dot = _add(line, "circle", cx=x(turn.turn), cy=y(turn.value), r=radius, fill=fill)
            _add(dot, "title", f"Turn {turn.turn}: {turn.grade}")
    return svg
