"""A ladder as its user describes it, and the plan that follows."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import partial
from itertools import combinations, product
from os import PathLike

from frogai._base.errors import InvalidInputError, quote, require, unknown, within
from frogai._base.messages import whole_number
from frogai._bots.spec import with_option
from frogai._model.game import Game
from frogai._nn.luck import luck_judge
from frogai._players.player import Patience, notes_on, read_bot
from frogai._search.budget import CEILINGS, Limits
from frogai.ladder._cluster import play_on_cluster
from frogai.ladder._fingerprints import fingerprint
from frogai.ladder._plan import Plan, Rotation, alternate, bots_in, rotate
from frogai.ladder._results import Results
from frogai.ladder._run import Progress, Venue, run_plan
from frogai.ladder._sprt import Sprt
from frogai.ladder._sweep import Sweep, parse_sweep
from frogai.ladder._workers import default_workers, play_locally

_DEFAULT_GAMES = 100
_DEFAULT_SPRT_GAMES = 20_000
_MOST_GAMES = 10_000_000  # in all
_MOST_BOTS = 64
_MOST_LINEUPS = 2016  # a round robin of the most bots
_MOST_WORKERS = 1024
_LONGEST_NAME = 500  # characters


@dataclass(frozen=True)
class Ladder:
    """A round robin, unless `gauntlet`, `lineups` or `sprt` says otherwise.

    `bots` are bot strings, each with `NAME=` in front if it is to have another name, or a mapping
    from names to bot strings. Bad settings raise InvalidInputError here, before any game.
    """

    game: Game
    bots: Sequence[str] | Mapping[str, str]
    _: KW_ONLY
    games: int | None = None  # for each line-up; with `sprt`, the most to play
    seed: int = 0
    limits: Limits = field(default_factory=Limits)  # for every bot
    gauntlet: bool = False  # the first bot plays each of the others
    lineups: Sequence[Sequence[str]] = ()  # tables of names, by seat or by team
    sprt: Sprt | None = None
    sweep: str | None = None  # of the first bot, as in "depth=1..6"
    anchor: str | None = None  # the bot whose Elo is 0
    grace: float = Patience.grace
    timeout: float = Patience.timeout

    def __post_init__(self) -> None:
        if not isinstance(self.game, Game):
            raise TypeError(f"expected a game, from frogai.load_game, not {quote(self.game)}")
        self._games(self._plan())

    def run(
        self,
        out: str | PathLike[str] | None = None,
        *,
        workers: int | None = None,
        scheduler: str | None = None,
        progress: Progress | None = None,
    ) -> Results:
        """Plays the games that the log in the folder `out` lacks, and writes the reports there.

        They are played by `workers` local processes, or on the Dask cluster of `scheduler`.
        `progress` is called with the number of games played and the most that will be.
        """
        plan = self._plan()
        venue = venue_for(plan, workers, scheduler)
        return run_plan(plan, self._games(plan), venue, out, progress or (lambda *_: None))

    def _games(self, plan: Plan) -> int:
        default = _DEFAULT_SPRT_GAMES if self.sprt else _DEFAULT_GAMES
        tables = len(plan.names) if plan.is_solitaire else len(plan.lineups)
        with within("games"):
            games = default if self.games is None else self.games
            return whole_number(games, 1, _MOST_GAMES // tables)

    def _plan(self) -> Plan:
        with within("sweep"):
            sweep = None if self.sweep is None else parse_sweep(self.sweep)
        entrants = _entrants(self.bots, sweep)
        names = tuple(entrants)
        bots = tuple(self._resolve(name, bot) for name, bot in entrants.items())
        challengers = len(sweep.values) if sweep else 1
        if sweep:
            require(
                len(set(bots[:challengers])) == challengers,
                "sweep",
                f"the first bot ignores {sweep.option}, or a smaller limit overrides it",
            )
        lineups = self._lineups(names, challengers)
        anchor = self.anchor
        if anchor is None:
            anchor = names[challengers if self.gauntlet or self.sprt else 0]
        require(anchor in names, "anchor", unknown("bot", str(anchor), names))
        longest = CEILINGS["seconds"]
        require(0 <= self.grace <= longest, "grace", f"must be from 0 to {longest} seconds")
        require(0 < self.timeout <= longest, "timeout", f"must be above 0 and at most {longest}")
        with within("seed"):
            seed = whole_number(self.seed, 0, 2**64 - 1)
        patience = Patience(self.grace, self.timeout)
        fingerprints = tuple(fingerprint(self.game, bot) for bot in bots)
        return Plan(
            self.game,
            names,
            bots,
            fingerprints,
            lineups,
            seed,
            patience,
            luck_judge(self.game).name,
            anchor,
            self.sprt,
            sweep,
        )

    def _resolve(self, name: str, bot: str) -> str:
        try:
            return str(read_bot(self.game, bot, self.limits))
        except InvalidInputError as error:
            option = error.field.removeprefix("bot").lstrip(".")
            raise InvalidInputError(f"bot {quote(name)} {option}".strip(), error.cause) from None

    def _lineups(self, names: tuple[str, ...], challengers: int) -> tuple[Rotation, ...]:
        bots = range(len(names))
        if self.game.players == 1:
            require(
                not (self.gauntlet or self.lineups or self.sprt),
                "",
                "solitaire has no gauntlet, line-up or SPRT: every bot plays the same deals",
            )
            return (tuple((bot,) for bot in bots),)
        require(len(names) >= 2, "bots", "a ladder needs at least two")
        if self.sprt:
            require(len(names) == 2, "sprt", f"tests two bots, not {len(names)}")
            require(len(self.lineups) <= 1, "sprt", "takes at most one line-up")
        if self.gauntlet or self.sprt:
            require(len(names) > challengers, "bots", "the swept bot needs an opponent")
        if self.lineups:
            require(not self.gauntlet, "lineups", "cannot be given for a gauntlet")
            require(len(self.lineups) <= _MOST_LINEUPS, "lineups", f"are over {_MOST_LINEUPS}")
            with within("lineups"):
                lineups = tuple(_table(self.game, names, lineup) for lineup in self.lineups)
                _require_linked(names, lineups)
            return lineups
        gauntlet = product(bots[:challengers], bots[challengers:])
        pairs = gauntlet if self.gauntlet else combinations(bots, 2)
        return tuple(alternate(self.game.sides, *pair) for pair in pairs)


def venue_for(plan: Plan, workers: int | None, scheduler: str | None) -> Venue:
    if scheduler is not None:
        require(workers is None, "workers", "cannot be set for a cluster, which has its own")
        return partial(play_on_cluster, address=scheduler)
    with within("workers"):
        count = default_workers(plan) if workers is None else workers
        return partial(play_locally, workers=whole_number(count, 1, _MOST_WORKERS))


def split_name(text: str) -> tuple[str | None, str]:
    """The name in `NAME=BOT`, if there is one, and the bot string."""
    name, equals, bot = text.partition("=")
    return (name.strip(), bot.strip()) if equals and ":" not in name else (None, text.strip())


def notes_of(ladder: Ladder) -> list[str]:
    """What a user should know about its bots before it runs."""
    sweep = None if ladder.sweep is None else parse_sweep(ladder.sweep)
    bots = _entrants(ladder.bots, sweep).values()
    honoured = [read_bot(ladder.game, bot, ladder.limits).limits.given() for bot in bots]
    ignored = [key for key in ladder.limits.given() if not any(key in each for each in honoured)]
    return [*notes_on(ladder.game, bots), *(f"Note: every bot ignores {key}." for key in ignored)]


def _entrants(bots: Sequence[str] | Mapping[str, str], sweep: Sweep | None) -> dict[str, str]:
    """Each bot's string by its name. A string that comes again unnamed is numbered."""
    require(not isinstance(bots, str), "bots", f"expected a list, not {quote(bots)}")
    require(bots, "bots", "none is given")
    for text in [*bots, *(bots.values() if isinstance(bots, Mapping) else ())]:
        require(isinstance(text, str), "bots", f"expected text, not {quote(text)}")
    given: list[tuple[str | None, str]]
    given = [*bots.items()] if isinstance(bots, Mapping) else [*map(split_name, bots)]
    if sweep:
        label, swept = given[0]
        given[:1] = [
            (
                label and with_option(label, sweep.option, value),
                with_option(swept, sweep.option, value),
            )
            for value in sweep.values
        ]
    require(len(given) <= _MOST_BOTS, "bots", f"are {len(given)}, and the limit is {_MOST_BOTS}")
    entrants: dict[str, str] = {}
    repeats: Counter[str] = Counter()
    for name, bot in given:
        if name is None:
            repeats[bot] += 1
            name = bot if repeats[bot] == 1 else f"{bot}#{repeats[bot]}"
        require(
            name and name.isprintable() and len(name) <= _LONGEST_NAME,
            "bots",
            f"a name has 1 to {_LONGEST_NAME} printable characters, unlike {quote(name)}",
        )
        require(name not in entrants, "bots", f"two are named {quote(name)}")
        entrants[name] = bot
    return entrants


def _table(game: Game, names: tuple[str, ...], lineup: Sequence[str]) -> Rotation:
    require(not isinstance(lineup, str), "", f"expected a list of names, not {quote(lineup)}")
    for name in lineup:
        require(name in names, "", unknown("bot", str(name), names))
    table = [names.index(name) for name in lineup]
    teams = max(game.sides) + 1
    if len(table) == teams < game.players:
        table = [table[side] for side in game.sides]
    wanted = f"{game.players} seats" + f" or {teams} teams" * (teams < game.players)
    require(len(table) == game.players, "", f"{quote(lineup)} does not fill {wanted}")
    require(len(set(table)) > 1, "", f"{quote(lineup)} needs two different bots")
    return rotate(game.sides, tuple(table))


def _require_linked(names: tuple[str, ...], lineups: tuple[Rotation, ...]) -> None:
    """Two ratings can be compared only if a chain of opponents joins the bots."""
    tables = [set(bots_in(rotation)) for rotation in lineups]
    linked = set(tables[0])
    for _ in names:
        linked = linked.union(*(table for table in tables if table & linked))
    for bot, name in enumerate(names):
        first = names[min(linked)]
        require(bot in linked, "", f"none leads from {quote(name)} to {quote(first)}")
