"""An AI opponent for Bullfrogs, Cosmic Frog, Jumping Frog and Froggy Bottom."""

from _frogai.search.clock import Stop
from frogai._analysis.evaluation import Evaluation, evaluate
from frogai._analysis.grading import Grade, Verdict, grade
from frogai._analysis.hint import Candidate, Hint, Report, analyze, suggest
from frogai._analysis.review import Review, ReviewedTurn, SeatReview, review
from frogai._analysis.searcher import Searcher, TreeNode
from frogai._base.errors import FrogaiError, IllegalMoveError, InvalidInputError, WrongMomentError
from frogai._base.version import __version__ as __version__
from frogai._model.dealer import Dealer
from frogai._model.effects import Effect, Motion, Place, Prominence, ScoreLine
from frogai._model.game import Game, load_game
from frogai._model.pictures import picture
from frogai._model.records import Record, load_example, load_record
from frogai._model.state import CHANCE, NOBODY, Move, State, View
from frogai._search.budget import Limits, StopReason

__all__ = [
    "CHANCE",
    "NOBODY",
    "Candidate",
    "Dealer",
    "Effect",
    "Evaluation",
    "FrogaiError",
    "Game",
    "Grade",
    "Hint",
    "IllegalMoveError",
    "InvalidInputError",
    "Limits",
    "Motion",
    "Move",
    "Place",
    "Prominence",
    "Record",
    "Report",
    "Review",
    "ReviewedTurn",
    "ScoreLine",
    "Searcher",
    "SeatReview",
    "State",
    "Stop",
    "StopReason",
    "TreeNode",
    "Verdict",
    "View",
    "WrongMomentError",
    "analyze",
    "evaluate",
    "grade",
    "load_example",
    "load_game",
    "load_record",
    "picture",
    "review",
    "suggest",
]
