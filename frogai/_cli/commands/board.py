"""`frogai board`."""

import ipaddress
import json
import threading
import webbrowser
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from frogai._base.errors import InvalidInputError, quote, require, require_range, unknown
from frogai._base.folders import games_folder
from frogai._base.messages import squash
from frogai._cli.components import named_file
from frogai._cli.options import ComponentsOption, game_from_flags
from frogai._cli.stored import open_game
from frogai._model import registry

if TYPE_CHECKING:
    from frogai._board.library import Library

_EVERY_ADDRESS = "0.0.0.0"


def command(
    words: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[GAME | FILE]",
            help="A game to start, or a position, record or ladder to open.",
        ),
    ] = None,
    port: Annotated[int | None, typer.Option(metavar="N", help="0 picks a free one.")] = None,
    stay: Annotated[bool, typer.Option("--no-open", help="Do not open a browser.")] = False,
    host: Annotated[
        bool,
        typer.Option(
            "--host",
            help="Let in a phone or tablet on your network. An IP address may follow, to "
            "listen on that one alone.",
        ),
    ] = False,
    folder: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Where games are kept. By default, with your settings."),
    ] = None,
    number: Annotated[
        int | None, typer.Option("--game", help="Which of a ladder's games, from 1.")
    ] = None,
    components: ComponentsOption = None,
    seed: Annotated[int | None, typer.Option(help="Repeats the luck.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the address as JSON.")] = False,
) -> None:
    """Play, analyse or follow a real game in the browser."""
    try:
        from frogai._board.library import Library
        from frogai._board.server import Server, listen
    except ModuleNotFoundError as error:
        cause = f"the board needs {error.name}: pip install 'frogai[web]'"
        raise InvalidInputError("", cause) from None
    addresses = [word for word in words or [] if host and _is_address(word)][:1]
    targets = [word for word in words or [] if word not in addresses]
    require(len(targets) < 2, "", f"give one GAME or FILE, not {quote(targets)}")
    require_range(port or 0, 0, 65_535, "--port")
    site = listen([*addresses, _EVERY_ADDRESS][0] if host else None, port)
    with site.listener:
        library = Library(folder or games_folder(), seed)
        place = _place(library, targets[0] if targets else "", number, components)
        urls = [url + place for url in site.urls(site.token)]
        server = Server(site, library)
        if as_json:
            print(json.dumps({"url": urls[0]}), flush=True)
        else:
            print(f"The board is at {' or '.join(urls)}")
            print(f"Games are saved in {library.folder}. Ctrl-C stops it.", flush=True)
        if not stay:  # in a thread, since some browsers do not return until they are closed
            first_visit = site.urls(site.ticket)[-1] + place
            threading.Thread(target=webbrowser.open, args=[first_visit], daemon=True).start()
        server.serve_until_interrupted()
    for path in server.rescued:
        print(f"A game could not be saved in {library.folder}. Its record is {path}.")


def _is_address(word: str) -> bool:
    try:
        ipaddress.ip_address(word)
    except ValueError:
        return False
    return True


def _place(library: "Library", target: str, number: int | None, components: Path | None) -> str:
    """The part of the URL that takes the page to a game's form, a file or a ladder's games."""
    path = Path(target)
    is_game = squash(target) in map(squash, registry.NAMES) and not path.is_file()
    if not target:
        require(number is None and not components, "", "--game and --components need a FILE")
        return ""
    if is_game and number is None:
        name = game_from_flags(target, None, None, components).name
        library.boxes |= {name: named_file(components)} if components else {}
        return f"#new/{name}"
    is_typo = not path.exists() and not path.suffix and path.name == target
    require(not is_typo, "", unknown("game or file", target, registry.NAMES))
    if number is None and not components and (path.is_dir() or path.suffix.lower() == ".jsonl"):
        from frogai._board.files import LadderLog

        library.ladder = LadderLog(path, path.resolve().name)
        library.ladder.games(1)  # which refuses what is no log
        return "#ladder"
    record, bots = open_game(path, number, components=components)
    name = f"{path.resolve().name}, game {number}" if number else path.stem
    return f"#game/{library.add_record(record, bots, name).id}"
