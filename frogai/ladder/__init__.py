"""Bot-versus-bot ladders: which bot is stronger, and how sure are we?

    game = frogai.load_game("bullfrogs")
    results = Ladder(game, ["random", "greedy"], games=200).run(out="run")

docs/ladders.md is the manual.
"""

from frogai.ladder._config import load_ladder
from frogai.ladder._ladder import Ladder
from frogai.ladder._records import load_records
from frogai.ladder._results import Results
from frogai.ladder._run import load_results
from frogai.ladder._sprt import Sprt

__all__ = ["Ladder", "Results", "Sprt", "load_ladder", "load_records", "load_results"]
