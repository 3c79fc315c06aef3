"""The `frogai` command. Each module of `commands` is a subcommand, and exports it as `command`."""

import importlib
import pkgutil
import sys
from collections.abc import Sequence
from typing import Annotated

import typer

from frogai._base.errors import FrogaiError, InvalidInputError
from frogai._base.version import __version__
from frogai._cli import commands
from frogai._cli.output import prepare_streams

BAD_INPUT = 2


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"frogai {__version__}")
        raise typer.Exit


def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """An AI opponent for Bullfrogs, Cosmic Frog, Jumping Frog and Froggy Bottom."""


def _build_app() -> typer.Typer:
    app = typer.Typer(
        callback=_root, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None
    )
    for module in pkgutil.iter_modules(commands.__path__):
        app.command(module.name)(
            importlib.import_module(f"{commands.__name__}.{module.name}").command
        )
    return app


def run(arguments: Sequence[str]) -> int:
    """Runs a command line and returns its exit code. Each fault of input is a line on stderr."""
    try:
        code = _build_app()(
            list(arguments) or ["--help"], prog_name="frogai", standalone_mode=False
        )
    except InvalidInputError as error:
        return _refuse(*map(str, error.faults))
    except FrogaiError as error:
        return _refuse(str(error))
    except typer.TyperException as error:
        return _refuse(error.format_message())
    except typer.Abort:
        return 130
    return code if isinstance(code, int) else 0


def _refuse(*causes: str) -> int:
    for cause in causes:
        printable = "".join(char if char.isprintable() else " " for char in cause)
        print(f"frogai: {printable}", file=sys.stderr)
    return BAD_INPUT


def main() -> None:
    prepare_streams()
    sys.exit(run(sys.argv[1:]))
