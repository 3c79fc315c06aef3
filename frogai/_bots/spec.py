"""Bot strings, which are parsed here and nowhere else.

NAME[:OPTIONS]                     a built-in bot, as in mcts:simulations=10000,eval=rollout
python:module.Class[:OPTIONS]      a user's class
grpc://host:port[/NAME][:OPTIONS]  a bot on a server
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, Self

from frogai._base.errors import InvalidInputError, quote, require, require_range
from frogai._bots.options import check_names, parse_option
from frogai._search.budget import CEILINGS, Limits

LONGEST_BOT = 500  # characters
_ALIASES = {"openspiel": "python:frogai.openspiel.IsmctsBot"}


class Kind(StrEnum):
    BUILT_IN = ""
    PYTHON = "python"
    GRPC = "grpc"


_FORMS = {
    Kind.PYTHON: ("python:module.Class", r"(\w+(?:\.\w+)+)()"),
    Kind.GRPC: ("grpc://host:port", r"//((?:[\w.-]+|\[[\w:.%]+\]):\d{1,5})(?:/([\w-]*))?"),
}


@dataclass(frozen=True)
class BotSpec:
    """A bot string taken apart. `str` puts it together again."""

    name: str  # of the built-in bot, or the one to ask a server for
    options: Mapping[str, str] = field(default_factory=dict)  # all but the limits
    limits: Limits = field(default_factory=Limits)
    kind: Kind = Kind.BUILT_IN
    target: str = ""  # a class's path or a server's address

    @classmethod
    def parse(cls, text: str) -> Self:
        require(isinstance(text, str), "", f"expected a bot string, not {quote(text)}")
        require(len(text) <= LONGEST_BOT, "", f"is over {LONGEST_BOT} characters")
        head, colon, rest = (part.strip() for part in text.partition(":"))
        head = head.lower() or "best"
        if head in _ALIASES:
            return cls.parse(_ALIASES[head] + colon + rest)
        if head not in _FORMS:
            options = _read_options(rest, fold_case=True)
            check_names(head, options)
            return cls(head, *_without_limits(options))
        kind = Kind(head)
        form, pattern = _FORMS[kind]
        found = re.fullmatch(pattern + r"(?::(.*))?", rest)
        if not found:
            raise InvalidInputError("", f"expected {form}, not {quote(text)}")
        target, name, listed = found.groups("")
        if kind == Kind.GRPC:
            require_range(int(target.rpartition(":")[2]), 1, 65_535, "port")
        return cls(name, *_without_limits(_read_options(listed, fold_case=False)), kind, target)

    def with_options(self, **options: object) -> Self:
        texts = {key: str(value) for key, value in options.items()}
        return replace(self, options={**self.options, **texts})

    def __str__(self) -> str:
        head = {
            Kind.BUILT_IN: self.name,
            Kind.PYTHON: f"python:{self.target}",
            Kind.GRPC: f"grpc://{self.target}/{self.name}".rstrip("/"),
        }[self.kind]
        settings = {**self.options, **self.limits.given()}
        listed = ",".join(f"{key}={value}" for key, value in settings.items())
        return f"{head}:{listed}" if listed else head


def with_option(text: str, key: str, value: str) -> str:
    """A bot's string or name, spelt as it was typed, with one more option."""
    return f"{text}{',' if '=' in text else ':'}{key}={value}"


def _read_options(text: str, *, fold_case: bool) -> dict[str, str]:
    """A user's bot gets its options as they were typed. Otherwise only a file's name keeps case."""
    options: dict[str, str] = {}
    for option in filter(str.strip, text.split(",")):
        key, _, value = (part.strip() for part in option.partition("="))
        require(key.isidentifier() and value, "", f"expected KEY=VALUE, not {quote(option)}")
        if fold_case:
            key = key.lower()
            value = value if key == "weights" else value.lower()
        require(key not in options, "", f"{quote(key)} is given twice")
        options[key] = value
    return options


def _without_limits(options: dict[str, str]) -> tuple[dict[str, str], Limits]:
    limits: dict[str, Any] = {
        key: parse_option(key, options[key]) for key in CEILINGS if key in options
    }
    return {key: text for key, text in options.items() if key not in limits}, Limits(**limits)
