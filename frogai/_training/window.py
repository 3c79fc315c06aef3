"""The latest games of a run, in memory and in its folder."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from frogai._training.games import SUFFIX, Games, load_games


class Window:
    """Each job of each round has a file, so a run that is killed loses only the jobs under way."""

    def __init__(
        self, folder: Path, name: str, size: int, borrowed: Callable[[], Sequence[Games]]
    ) -> None:
        self._folder, self._size, self._borrowed = folder, size, borrowed
        self._rounds: defaultdict[int, list[Games]] = defaultdict(list)
        for path in sorted(folder.glob(f"{'[0-9]' * 7}-{'[0-9]' * 4}{SUFFIX}")):
            self._rounds[int(path.name[:7])].append(load_games(path, name))

    def count_of(self, number: int) -> int:
        return len(self._rounds[number])

    def store(self, number: int, played: Iterable[Games]) -> None:
        for games in played:
            games.save(self._path(number, self.count_of(number)))
            self._rounds[number].append(games)

    def new_in(self, number: int) -> list[Games]:
        """Games from before the run are new in its first round."""
        return [*(() if number else self._borrowed()), *self._rounds[number]]

    def up_to(self, number: int) -> list[Games]:
        """Whole rounds, back to the one that fills the window."""
        return [games for each in self._kept(number) for games in self.new_in(each)]

    def forget_before(self, number: int) -> None:
        """Deletes the games that this round and later ones will not draw on."""
        first = self._kept(number).start
        for old in [each for each in self._rounds if each < first]:
            for job in range(len(self._rounds.pop(old))):
                self._path(old, job).unlink(missing_ok=True)

    def _kept(self, number: int) -> range:
        first, size = number + 1, 0
        while first and size < self._size:
            first -= 1
            size += sum(len(games.decisions) for games in self.new_in(first))
        return range(first, number + 1)

    def _path(self, number: int, job: int) -> Path:
        return self._folder / f"{number:07}-{job:04}{SUFFIX}"
