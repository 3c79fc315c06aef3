"""Which weights play a game: the package's, or a user's."""

import functools
from collections.abc import Iterable, Sequence
from pathlib import Path

from frogai._base.documents import typed_path
from frogai._base.errors import InvalidInputError, in_file, quote, require
from frogai._model.game import Game
from frogai._nn.weights import Weights, load_weights, require_learnable

SHIPPED = Path(__file__).parents[1] / "weights"


def nearest_weights(setups: Sequence[Game], choices: Iterable[Weights]) -> Weights | None:
    """Of those that can play the first setup, the first whose training was most like them all."""
    fitting = (weights for weights in choices if weights.fits(setups[0]))
    return min(fitting, key=lambda weights: sum(map(weights.distance_to, setups)), default=None)


@functools.lru_cache(maxsize=64)
def shipped_weights(game: Game, *others: Game) -> Weights:
    require_learnable(game)
    weights = nearest_weights([game, *others], _shipped(game.name))
    if weights is None:
        raise InvalidInputError("", f"no weights ship for {game.name}: see `frogai train`")
    return weights


@functools.cache
def _shipped(name: str) -> list[Weights]:
    """A specialist comes before a generalist, and so plays the setups that both know."""
    files = sorted(SHIPPED.glob(f"{name}*.weights"))
    return sorted(map(load_weights, files), key=lambda weights: len(weights.games))


def weights_under(path: Path) -> list[Weights]:
    """Those in a file, or in each .weights file of a folder, in the order of their names."""
    files = sorted(path.glob("*.weights")) if path.is_dir() else [path]
    require(files, str(path), "holds no .weights file")
    return [load_weights(file) for file in files]


def users_weights(path: str, game: Game, digest: str | None = None) -> Weights:
    """A user's file as it now is, or as it was when it had the digest."""
    require_learnable(game)
    weights = _pinned(path, game.name, digest) if digest else _current(path, game.name)
    with in_file(path):
        kind = "solitaire" if game.players == 1 else "two or more players"
        require(weights.fits(game), "", f"was not trained for {kind}: see `frogai train`")
    return weights


@functools.lru_cache(maxsize=64)
def _pinned(path: str, game: str, digest: str) -> Weights:
    """Remembered, so that a match goes on with the same network while training replaces it."""
    weights = _current(path, game)
    cause = f"has changed: its digest is {weights.digest}, not {quote(digest)}"
    with in_file(path):
        require(weights.digest == digest, "", cause)
    return weights


def _current(path: str, game: str) -> Weights:
    file = typed_path(path)
    try:
        status = file.stat()
    except (OSError, ValueError):
        return load_weights(file)  # which says what is wrong
    return _remembered(file, game, (status.st_ino, status.st_mtime_ns))


@functools.lru_cache(maxsize=8)
def _remembered(path: Path, game: str, stamp: object) -> Weights:
    return load_weights(path, game)
