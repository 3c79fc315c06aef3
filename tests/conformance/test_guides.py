import re
from xml.etree import ElementTree

from frogai._model import guide
from tests import kits


def test_how_to_play_is_plain_markdown_that_starts_with_the_goal(case):
    text = kits.load(*case).how_to_play
    assert re.match(r"# .+\n\n## The goal\n", text)
    assert not re.search(r"!\[|\{\{|\{%|\n\n\n", text)


def test_its_page_has_a_captioned_picture_for_each_image(name):
    for index in {
        0,
        *(i for i, setup in enumerate(kits.kit(name).SETUPS) if setup == {"players": 1}),
    }:
        game = kits.load(name, index)
        page = ElementTree.fromstring(f"<main>{guide.page(game)}</main>")
        figures = page.findall("figure")
        assert bool(figures) == bool(game.setup.DESCRIPTOR.file.services_by_name)
        for svg, caption in figures:
            assert svg.tag.endswith("svg")
            assert caption.text.endswith(".")


def test_every_decision_has_a_lesson_and_every_lesson_a_decision(name):
    kit, unused = kits.kit(name), set(guide.lessons(name))
    play = getattr(kit, "play_steered", kits.play)
    for seed in range(200):
        for state, _ in play(kits.load(name, seed % len(kit.SETUPS)), seed):
            lesson = guide.lesson(state)
            assert (lesson is None) == (state.player < 0)
            unused.discard(lesson and lesson.key)
        if not unused and seed >= len(kit.SETUPS):
            break
    assert not unused
