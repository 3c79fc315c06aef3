"""Pictures in SVG, the clicks that stand for moves, and edits to a position.

A game's package adds `picture`, which exports `PAINTER`, and `edits`, which exports `EDITOR`.
"""

from frogai._model.pictures.drafts import apply_edit, draw_draft, edit_forms, empty_draft
from frogai._model.pictures.render import card_text, draw, picture
from frogai._model.pictures.sheet import Choice, Drawing

__all__ = [
    "Choice",
    "Drawing",
    "apply_edit",
    "card_text",
    "draw",
    "draw_draft",
    "edit_forms",
    "empty_draft",
    "picture",
]
