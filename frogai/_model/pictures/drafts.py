"""Drafts: position messages that are being edited, and need not be valid yet."""

from typing import Any

from google.protobuf.message import Message

from frogai._base.errors import require
from frogai._model import registry
from frogai._model.game import Game
from frogai._model.internals import adapter_of
from frogai._model.pictures.editor import Editor
from frogai._model.pictures.painter import painter_type
from frogai._model.pictures.sheet import Drawing, Sheet


def empty_draft(game: Game) -> Any:
    """A bare table, at the start of a turn."""
    editor = _editor(game, adapter_of(game).position_type())
    editor.clear()
    editor.settle()
    editor.position.ClearField("to_move")
    return editor.position


def apply_edit(game: Game, position: Message, text: str) -> Any:
    """A new draft. Raises InvalidInputError if the text is no edit that can be made here."""
    editor = _editor(game, position)
    editor.apply(text)
    return editor.position


def edit_forms(game: Game) -> list[str]:
    """Empty if the game's positions cannot be edited."""
    if not registry.optional_module(game.name, "edits"):
        return []
    return list(_editor(game, empty_draft(game)).forms())


def draw_draft(
    game: Game, position: Message, *, narrow: bool = False, apart: bool = False
) -> Drawing:
    """All that a draft holds, secrets included, with the clicks that edit it."""
    editor = _editor(game, position)
    choices = list(editor.choices())
    wanted = {target for choice in choices for target in choice.path}
    sheet = Sheet(narrow=narrow, apart=apart, wanted=wanted)
    painter = painter_type(game)(game, editor.position)
    painter.paint(sheet)
    title = f"{adapter_of(game).title}: a position being edited"
    return sheet.drawing(title, choices, painter.cards(game))


def _editor(game: Game, position: Message) -> Editor[Any]:
    """An editor of a copy."""
    module: Any = registry.optional_module(game.name, "edits")
    require(module, "", f"a position of {adapter_of(game).title} cannot be edited")
    draft: Any = adapter_of(game).position_type()
    draft.CopyFrom(position)
    draft.setup.CopyFrom(game.setup)
    draft.ClearField("to_move")
    editor: Editor[Any] = module.EDITOR(game, draft)
    return editor
