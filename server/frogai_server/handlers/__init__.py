"""What each method does. A method of a game's service needs only its entry in `HANDLERS`."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from frogai._rpc.responses import Fields
from frogai_server.calls import Call
from frogai_server.config import Config
from frogai_server.handlers import analysis, bots, hints, rules
from frogai_server.scheduling.scheduler import Job


@dataclass(frozen=True)
class RulesHandler:
    """Takes a game's name and a request, and gives the fields of the response. It needs no core."""

    answer: Callable[[str, Any], Fields]
    is_brief: bool = False  # for any request of ordinary size: over in about a millisecond


@dataclass(frozen=True)
class SearchHandler:
    """Checks a request, and gives the job that will answer it once it has its cores."""

    plan: Callable[[Call, Any, Config], Job]
    is_brief: bool = True  # whether the check is, for any request of ordinary size


HANDLERS: dict[str, RulesHandler | SearchHandler] = {
    "NewGame": RulesHandler(rules.new_game),
    "ListMoves": RulesHandler(rules.list_moves, is_brief=True),
    "ApplyMoves": RulesHandler(rules.apply_moves),
    "GetView": RulesHandler(rules.get_view, is_brief=True),
    "DescribeRules": RulesHandler(rules.describe_rules),
    "DrawPosition": RulesHandler(rules.draw_position),
    "SuggestMove": SearchHandler(hints.suggest_move),
    "Analyze": SearchHandler(hints.analyze),
    "PlayBots": SearchHandler(bots.play_bots, is_brief=False),
    "Evaluate": SearchHandler(analysis.evaluate),
    "GradeTurn": SearchHandler(analysis.grade_turn),
    "ReviewGame": SearchHandler(analysis.review_game, is_brief=False),
    "GetReview": SearchHandler(analysis.get_review, is_brief=False),
}
