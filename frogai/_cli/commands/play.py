"""`frogai play`."""

import secrets
import shlex
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer

from frogai._analysis.hint import Hint, suggest
from frogai._base.errors import InvalidInputError, require, require_range
from frogai._bots.builtin import resolve_bot
from frogai._bots.options import TOP_LEVEL
from frogai._cli.options import ComponentsOption, PlayersOption, RulesOption, game_from_flags
from frogai._cli.stored import open_game
from frogai._model import registry
from frogai._model.game import Game
from frogai._model.records import Record, record_document, under_todays_rules
from frogai._model.state import View
from frogai._model.words import find_seats, seat_name
from frogai._players.player import ForfeitError, check_bot, make_player, notes_on
from frogai._search.budget import Limits
from frogai._session.journal import Journal, at_table, default_seat, hides_secrets, on_screen
from frogai._session.saving import SaveFile
from frogai._session.seating import PATIENCE, AtTable, OnScreen, Seating
from frogai._session.session import Session
from frogai._terminal.dialogue import Dialogue
from frogai._terminal.screen import Screen


def command(
    name: Annotated[
        str | None, typer.Argument(metavar="GAME", help=", ".join(registry.NAMES))
    ] = None,
    level: Annotated[int | None, typer.Option(help="The bots' strength, from 1 to 10.")] = None,
    bot: Annotated[
        list[str] | None, typer.Option(help="Any bot instead. Repeat it to give each its own.")
    ] = None,
    seat: Annotated[
        list[str] | None,
        typer.Option(help="Yours, by colour or from 0; may be repeated. With --table, the bot's."),
    ] = None,
    table: Annotated[
        bool, typer.Option("--table", help="Take a seat in a game played with the real box.")
    ] = False,
    advise: Annotated[
        bool, typer.Option("--advise", help="Show a hint each turn. At a table, only advise.")
    ] = False,
    source: Annotated[
        Path | None,
        typer.Option("--from", metavar="FILE", help="A position, a record or a ladder's folder."),
    ] = None,
    number: Annotated[
        int | None, typer.Option("--game", help="Which of a ladder's games, from 1.")
    ] = None,
    after: Annotated[int | None, typer.Option(help="Keep only this many of its moves.")] = None,
    save: Annotated[
        Path | None, typer.Option(metavar="FILE", help="By default, GAME-DATE-TIME.json.")
    ] = None,
    seconds: Annotated[float | None, typer.Option(help="For a bot's turn, or a hint.")] = None,
    simulations: Annotated[int | None, typer.Option(help="The same, by count.")] = None,
    seed: Annotated[int | None, typer.Option(help="Repeats the luck.")] = None,
    players: PlayersOption = None,
    option: RulesOption = None,
    components: ComponentsOption = None,
) -> None:
    """Play against bots in the terminal, or bring the engine to a real table."""
    if source:
        require(players is None and not option, "--from", "has its own players and options")
        record = under_todays_rules(open_game(source, number, after, components).record)
        is_right = name is None or registry.canonical_name(name) == record.game.name
        require(is_right, str(source), f"is a game of {record.game.name}, not {name}")
        is_over = record.end().is_over or record.resigned is not None or record.agreed_draw
        require(
            table or not is_over, str(source), "is a finished game: go back into it with --after"
        )
    elif name:
        require(number is None and after is None, "", "--game and --after need --from")
        record = Record(game_from_flags(name, players, option, components).new_state())
    else:
        raise InvalidInputError("", f"give --from FILE, or a GAME: {', '.join(registry.NAMES)}")
    game, limits = record.game, Limits(seconds, simulations)
    seed = secrets.randbits(32) if seed is None else seed
    require_range(seed, 0, 2**64 - 1, "--seed")
    seats = _seats(record, seat, table)
    journal = at_table(record, seats[0], seed) if table else on_screen(record, seed)

    others = [other for other in range(game.players) if other not in seats]
    chosen = _chosen_bots(level, bot)
    hint_bot = chosen[0] if table and advise else "best"
    resolve_bot(game, hint_bot, limits)
    bots = _seat_bots(game, chosen, ([] if advise else seats) if table else others)
    is_in_place = after is None and _holds(save, source, record, journal)
    file = SaveFile(game.name, save, holds_this_game=is_in_place)

    def adviser(view: View, seed: int) -> Hint:
        return suggest(view, hint_bot, seconds=seconds, simulations=simulations, seed=seed)

    screen = Screen()
    with ExitStack() as stack:
        seated = {
            place: stack.enter_context(make_player(game, text, limits, PATIENCE))
            for place, text in bots.items()
        }
        seating: Seating = AtTable(seated, seats[0]) if table else OnScreen(seated, seats)
        for note in notes_on(game, [hint_bot] if advise else bots.values()):
            screen.say(note)
        _welcome(screen, record, seats, bots, table)
        session = Session(journal, seating, file)
        try:
            Dialogue(session, screen, adviser, advises=advise).run()
        except KeyboardInterrupt:
            screen.say("")
            raise typer.Abort from None
        except ForfeitError as error:
            who = seat_name(game, journal.now.player)
            raise InvalidInputError("", f"the bot playing {who} failed: {error}") from None
        finally:
            flags = {"--table": table, "--advise": advise, "--level": level, "--bot": bot}
            _farewell(screen, session, flags | {"--seat": seats, "--seed": seed}, limits)


def _seats(record: Record, given: list[str] | None, table: bool) -> list[int]:
    seats = find_seats(record.game, given)
    require(len(seats) < 2 or not table, "--seat", "at a table the engine knows only one seat")
    return seats or [default_seat(record)]


def _chosen_bots(level: int | None, bots: list[str] | None) -> list[str]:
    if level is None:
        return bots or ["best"]
    require(not bots, "--level", "cannot be given together with --bot")
    require_range(level, 1, TOP_LEVEL, "--level")
    return [f"best:level={level}"]


def _seat_bots(game: Game, bots: list[str], seats: list[int]) -> dict[int, str]:
    cause = f"is given {len(bots)} times, but the seats for bots number {len(seats)}"
    require(len(bots) in (1, len(seats)), "--bot", cause)
    for bot in dict.fromkeys(bots):
        check_bot(game, bot)
    return dict(zip(seats, bots * len(seats), strict=False))


def _holds(save: Path | None, source: Path | None, record: Record, journal: Journal) -> bool:
    """Whether the game would be saved over the file that it came from, with nothing lost."""
    if not save or not source or save.resolve() != source.resolve():
        return False
    if save.suffix.lower() in (".jsonl", ".toml") or save.is_dir():
        return False
    return record_document(record) == record_document(journal.record)


def _welcome(
    screen: Screen, record: Record, seats: list[int], bots: dict[int, str], table: bool
) -> None:
    game = record.game
    names = " and ".join(seat_name(game, seat) for seat in seats)
    if table:
        role = f"The engine {'plays' if bots else 'advises'} {names}"
        screen.say(f"{role}. Seats, in order: {', '.join(game.seat_names)}.")
        screen.say("Type the other moves, the dice and the cards as they happen.")
    else:
        rivals = "".join(
            f" {seat_name(game, seat).capitalize()} is played by {bot}."
            for seat, bot in bots.items()
        )
        screen.say(f"You play {names}.{rivals}")
        if hides_secrets(record):
            screen.say("The secrets that the file lacks were dealt at random.")
    screen.say("Type a move's number or text, or hint, rules, undo, save, help or quit.")


def _farewell(screen: Screen, session: Session, flags: dict[str, object], limits: Limits) -> None:
    if not session.file.path:
        return
    path = str(session.file.path)
    if session.is_over:
        screen.say(f"Saved. To see where it turned: {shlex.join(['frogai', 'review', path])}")
        return
    words = ["frogai", "play", "--from", path, "--save", path]
    for flag, value in (flags | {f"--{key}": n for key, n in limits.given().items()}).items():
        for item in value if isinstance(value, list) else [value]:
            if item is not None and item is not False:
                words += [flag] if item is True else [flag, str(item)]
    screen.say(f"Saved. To go on: {shlex.join(words)}")
