"""Teaching a game: its page with pictures, and a lesson for each kind of decision.

A game's `how_to_play.md` is a Jinja template over `game`, `options` and `components`. An image in
it is `![caption](scene "moves to play | moves to mark")`, with moves set apart by semicolons. The
scene is `example`, the game's example position, or `start`, a new game at its first decision.
"""

import functools
import tomllib
from importlib import resources
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import escape

from frogai._model import registry
from frogai._model.dealer import Dealer
from frogai._model.game import Game
from frogai._model.internals import data_of
from frogai._model.narrator import narrator_of
from frogai._model.pictures import picture
from frogai._model.records import load_example
from frogai._model.state import CHANCE, Snapshot, View


class Lesson(NamedTuple):
    key: str  # the same for every decision of one kind
    title: str
    text: str


def lesson(moment: Snapshot) -> Lesson | None:
    """What a newcomer needs to know for the decision that is due, if a seat must make one."""
    if moment.player < 0:
        return None
    return lessons(moment.game.name)[narrator_of(moment.game).decision(data_of(moment))]


@functools.cache
def lessons(name: str) -> dict[str, Lesson]:
    source = resources.files(registry.package_of(name)) / "lessons.toml"
    tables = tomllib.loads(source.read_text(encoding="utf-8"))
    return {
        key: Lesson(key, table["title"], " ".join(table["text"].split()))
        for key, table in tables.items()
    }


@functools.lru_cache(maxsize=16)
def page(game: Game) -> str:
    """How to play as a fragment of HTML, with its pictures inline and no script or style."""
    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    tokens = markdown.parse(narrator_of(game).illustrated_guide)
    for index, token in enumerate(tokens):
        if token.children and token.children[0].type == "image":
            tokens[index - 1].tag = tokens[index + 1].tag = "figure"
            tokens[index] = Token("html_block", "", 0, content=_figure(game, token.children[0]))
    html: str = markdown.renderer.render(tokens, markdown.options, {})
    return html


def _figure(game: Game, image: Token) -> str:
    view = _start(game) if image.attrs["src"] == "start" else _example(game)
    played, _, marked = str(image.attrs.get("title", "")).rpartition("|")
    for move in _moves(played):
        view.apply(move)
    return f"{picture(view, _moves(marked))}<figcaption>{escape(image.content)}</figcaption>"


def _moves(texts: str) -> list[str]:
    return [text for text in map(str.strip, texts.split(";")) if text]


def _example(game: Game) -> View:
    example = load_example(game.name)
    return example.game.view_from(example.to_position())


def _start(game: Game) -> View:
    state, dealer = game.new_state(), Dealer(0)
    while state.player == CHANCE:
        state.apply(dealer.draw(state))
    return state.view(state.player)
