"""Charts in one style. Matplotlib is slow to import, so import this only when one is wanted."""

import re
import warnings
from collections.abc import Callable
from io import BytesIO
from pathlib import Path
from typing import Any

from matplotlib import rc_context
from matplotlib.figure import Figure

from frogai._base.documents import write_atomically
from frogai._base.errors import require

Drawing = Callable[[Figure], None]

GREEN, RED, GREY = "#1f7a4d", "#b5452f", "#59636e"

_FORMATS = (".png", ".svg", ".pdf")
_STYLE: Any = {
    "axes.axisbelow": True,
    "axes.grid": True,
    "axes.prop_cycle": f"cycler(color={[GREEN, '#d9822b', '#2563b0']})",
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlesize": "medium",
    "figure.constrained_layout.use": True,
    "figure.figsize": (8, 3.6),
    "grid.color": "#dde2e6",
    "legend.frameon": False,
    "savefig.dpi": 150,
    "svg.fonttype": "none",
    "svg.hashsalt": "frogai",  # so that the same chart is the same file
    "text.parse_math": False,  # a dollar in a name is a dollar
}


def check_destination(path: Path) -> None:
    """Refuses before the work what would otherwise fail after it."""
    require(path.suffix.lower() in _FORMATS, "--plot", f"must end in {' or '.join(_FORMATS)}")
    require(path.parent.is_dir(), str(path), "cannot be written: there is no such folder")


def save(draw: Drawing, path: Path) -> None:
    write_atomically(path, _rendered(draw, path.suffix[1:].lower()))


def svg(draw: Drawing) -> str:
    """Fit both for a file and for a page, whose other pictures its style sheet would reach."""
    document = _rendered(draw, "svg").decode()
    return re.sub(r"^.*?(?=<svg)|<(metadata|style)\b.*?</\1>", "", document, flags=re.DOTALL)


def _rendered(draw: Drawing, kind: str) -> bytes:
    picture = BytesIO()
    with rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # the reader's fonts may have it
        draw(figure := Figure())
        figure.savefig(picture, format=kind)
    return picture.getvalue()
