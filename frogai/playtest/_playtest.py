"""A playtest's settings. Each setup is played as a ladder with one bot in every seat."""

from contextlib import ExitStack, closing
from dataclasses import KW_ONLY, dataclass
from os import PathLike
from pathlib import Path

from frogai._base.errors import quote, require, within
from frogai._base.messages import whole_number
from frogai._model.game import Game
from frogai._nn.luck import luck_judge
from frogai._players.player import Patience, read_bot
from frogai._search.budget import Limits
from frogai.ladder._fingerprints import fingerprint
from frogai.ladder._ladder import venue_for
from frogai.ladder._log import LOG_NAME, Writer
from frogai.ladder._plan import Plan
from frogai.ladder._run import Progress, play_missing, run_folder
from frogai.playtest._figures import read_setup
from frogai.playtest._notes import NoteTaker
from frogai.playtest._report import Report, report_on

_SETUPS = ("base", "variant")  # each has a folder of that name
_DEFAULT_LIMITS = Limits(simulations=200, depth=4)  # a search honours one or the other
_MOST_GAMES = 1_000_000  # of each setup


@dataclass(frozen=True)
class Playtest:
    """Many games of one setup, or of two on the same deals.

    Bad settings raise InvalidInputError here, before any game.
    """

    game: Game
    variant: Game | None = None
    _: KW_ONLY
    bot: str | None = None  # in every seat; by default `best` with a small, counted search
    games: int = 400  # of each setup
    seed: int = 0

    def __post_init__(self) -> None:
        for game in filter(None, (self.game, self.variant)):
            if not isinstance(game, Game):
                raise TypeError(f"expected a game, from frogai.load_game, not {quote(game)}")
            require(game.name == self.game.name, "variant", f"must be of {self.game.name} too")
            self._plan(game)
        self._games()

    def run(
        self,
        out: str | PathLike[str] | None = None,
        *,
        workers: int | None = None,
        scheduler: str | None = None,
        progress: Progress | None = None,
    ) -> Report:
        """Plays the games that the folder `out` lacks, and writes the report there.

        The other arguments are those of `Ladder.run`.
        """
        plans = [self._plan(game) for game in (self.game, self.variant) if game]
        venue, games = venue_for(plans[0], workers, scheduler), self._games()
        with run_folder(out, self.game.name) as folder, ExitStack() as stack:
            folders = [folder / name for name in _SETUPS[: len(plans)]]
            logs = [stack.enter_context(closing(log)) for log in map(Writer, folders, plans)]
            played, to_come = 0, games * len(logs)
            for log in logs:
                to_come -= games
                tally = play_missing(log, games, venue, progress or _ignore, played, to_come)
                played += tally.logged
            report = report_on(list(map(read_setup, folders)))
            if out is not None:
                report.save(out)
        return report

    def _games(self) -> int:
        with within("games"):
            return whole_number(self.games, 2, _MOST_GAMES)

    def _plan(self, game: Game) -> Plan:
        """Both setups name their bot alike, which gives it the same seeds in each."""
        bot = str(read_bot(game, self.bot or "best", Limits() if self.bot else _DEFAULT_LIMITS))
        with within("seed"):
            seed = whole_number(self.seed, 0, 2**64 - 1)
        return Plan(
            game,
            names=("bot",),
            bots=(bot,),
            fingerprints=(fingerprint(game, bot),),
            lineups=(((0,) * game.players,),),
            seed=seed,
            patience=Patience(),
            judge=luck_judge(game).name,
            anchor="bot",
            observer=NoteTaker,
        )


def _ignore(played: int, total: int) -> None:
    pass


def load_report(folder: str | PathLike[str]) -> Report:
    """The report on a playtest, whole or not, worked out afresh from its logs."""
    base, variant = (Path(folder, name) for name in _SETUPS)
    has_variant = (variant / LOG_NAME).is_file() and (variant / LOG_NAME).stat().st_size > 0
    return report_on(list(map(read_setup, [base, variant] if has_variant else [base])))
