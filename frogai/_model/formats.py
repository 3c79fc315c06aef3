"""The version of each stored format, and the envelope that carries it."""

from dataclasses import dataclass
from typing import Any

from frogai._base.errors import require, within
from frogai._base.messages import respell, whole_number
from frogai._model import registry


@dataclass(frozen=True)
class Format:
    version: int  # that is written. Every earlier one can be read, and a file without one is 1

    def read_version(self, given: object) -> int:
        with within("version"):
            version = whole_number(given, 1, 2**31)
            cause = f"{version} is newer than this frogai, which reads up to {self.version}"
            require(version <= self.version, "", cause)
        return version

    def open(
        self, document: dict[str, Any], contents: list[str], game: str | None = None
    ) -> dict[str, Any]:
        """Checks the `version` and `game` that a document has beside its `contents`.

        Without `game` the document must name one. With it, the document may only agree.
        """
        given = respell(document, ["version", "game", *contents])
        fields = {name: value for name, value in given.items() if value is not None}
        fields["version"] = self.read_version(fields.get("version", 1))
        require(game or "game" in fields, "game", "is required")
        fields["game"] = registry.canonical_name(str(fields.get("game", game)))
        require(game in (None, fields["game"]), "game", f"is {fields['game']}, not {game}")
        return fields


RECORD = Format(2)  # and positions, which are records without moves
COMPONENTS = Format(1)
LADDER_SETTINGS = Format(1)
LADDER_LOG = Format(3)
WEIGHTS = Format(3)
CHECKPOINT = Format(3)
GAMES = Format(1)  # of self-play
REVIEW = Format(1)
PLAYTEST = Format(1)  # its results, and the notes on each game in its logs
