import random
from collections import Counter
from contextlib import suppress
from xml.etree import ElementTree

import frogai
from frogai._model import pictures
from tests import kits

SVG = "{http://www.w3.org/2000/svg}"
SHAPES = {"svg", "g", "rect", "circle", "ellipse", "path", "text", "title"}


def varied(case):
    """The first state for each kind of move in a game, and a few others."""
    firsts = {}
    for state, move in kits.history(*case)[:600]:
        firsts.setdefault(move and move.text.split()[0], (state, move))
    return [*firsts.values(), *kits.moments(*case, 3)]


def check_drawing(drawing):
    root = ElementTree.fromstring(drawing.svg)
    for element in root.iter():
        assert element.tag.removeprefix(SVG) in SHAPES
        assert not {"id", "style", "href"} & set(element.attrib)
    width, height = float(root.get("width")), float(root.get("height"))
    targets = [group for group in root.iter(f"{SVG}g") if group.get("data-target")]
    assert {
        group.get("data-target"): group.get("aria-label") for group in targets
    } == drawing.targets
    assert all(drawing.targets.values())
    for halo in (group[0] for group in targets):
        assert 0 < float(halo.get("x")) + float(halo.get("width")) / 2 < width
        assert 0 < float(halo.get("y")) + float(halo.get("height")) / 2 < height
    assert {target for choice in drawing.choices for target in choice.path} == set(drawing.targets)
    gestures = Counter((choice.path, choice.group, choice.label) for choice in drawing.choices)
    assert [gesture for gesture, count in gestures.items() if count > 1 or not gesture[2]] == []
    assert {choice.card for choice in drawing.choices} - {""} <= set(drawing.cards)


def test_every_legal_move_has_clicks_of_its_own_in_a_well_formed_picture(case):
    for step, (state, _) in enumerate(varied(case)):
        view = state.view(max(state.player, 0) if step % 3 else step % state.game.players)
        drawing = pictures.draw(view, narrow=step % 2 == 1)
        check_drawing(drawing)
        assert [choice.text for choice in drawing.choices] == list(map(str, view.legal_moves()))


def test_secrets_cannot_change_a_picture(case):
    for step, (state, move) in enumerate(kits.moments(*case, 3)):
        seat = step % state.game.players
        twin = state.view(seat).sample(step)
        turn = [move] if move else []
        seen = [state.observe(move, seat) for move in turn]
        assert frogai.picture(state.view(seat), turn) == frogai.picture(twin.view(seat), seen)


def test_any_edits_leave_a_draft_that_can_be_drawn_and_judged(case):
    game = kits.load(*case)
    if not pictures.edit_forms(game):
        return
    chooser = random.Random(case[1])
    for draft in (pictures.empty_draft(game), chooser.choice(kits.history(*case))[0].to_position()):
        for _ in range(2):
            drawing = pictures.draw_draft(game, draft, narrow=chooser.random() < 0.5)
            check_drawing(drawing)
            by_verb = {tuple(c.text.split()[::2]): c for c in drawing.choices}
            for index, choice in enumerate(chooser.sample(list(by_verb.values()), 10)):
                try:
                    draft = pictures.apply_edit(game, draft, choice.text)
                except frogai.InvalidInputError:
                    assert index, "only an earlier edit can have made an offered one impossible"
            with suppress(frogai.InvalidInputError):
                game.view_from(draft, 0)
