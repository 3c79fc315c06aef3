"""What an accepted position must survive."""

import math
import operator

import frogai
from frogai._model.game import read_position
from frogai._model.internals import adapter_of, code_of, data_of, engine_of, message_of
from frogai._model.state import Snapshot

BOTS = [
    "random",
    "greedy",
    "best:simulations=6,depth=1,memory=1",
    "mcts:simulations=12,memory=1",
    "mcts:simulations=3,eval=rollout,memory=1",
    "pimc:simulations=6,worlds=2,memory=1",
    "expectimax:depth=2,worlds=1,samples=2,memory=1",
]
_LONGEST_GAME = 2_000_000  # moves, which no turn cap allows
_CHECKED_MOVES = 4  # the first of a playout, where damage is likeliest to show


def survive(random, moment):
    check_moment(random, moment)
    game = moment.game
    state = frogai.State(game, engine_of(game).world_of(data_of(moment), random.getrandbits(64)))
    check_moment(random, state)
    dealer = frogai.Dealer(random.getrandbits(64))
    for _ in range(_CHECKED_MOVES):
        if not state.is_over:
            state.apply(random.choice(state.legal_moves()))
            check_valid(state)
    for start in (moment, state):
        search(random, start, dealer)
    play_out(random, state)


def search(random, moment, dealer):
    """Each bot searches the next decision, if the position holds what that seat knows."""
    moment = Snapshot(moment.game, data_of(moment))
    dealer.settle(moment)
    if moment.is_over or adapter_of(moment.game).missing_secret(data_of(moment), moment.player):
        return
    view = moment.view(moment.player)
    check_valid(view)
    for bot in BOTS:
        check_hint(view, frogai.suggest(view, bot, seed=random.getrandbits(64), candidates=2))
    check_verdict(view, frogai.grade(view, random.choice(view.legal_moves()), simulations=8))


def play_out(random, state):
    """Plays on in the core's own moves, which is quick, and looks closer at growing intervals."""
    game, engine, data = state.game, engine_of(state.game), data_of(state)
    next_look = 4
    for played in range(_LONGEST_GAME):
        player = engine.player_of(data)
        if player == frogai.NOBODY:
            break
        if played == next_look:
            check_moment(random, frogai.State(game, data))
            next_look = played * random.randint(2, 6)
        if player == frogai.CHANCE:
            data = engine.after(data, engine.rolled(data, random.getrandbits(64)))
        else:
            data = engine.after(data, random.choice(engine.moves_of(data)))
    end = frogai.State(game, data)
    assert end.is_over, "the game does not end"
    check_moment(random, end)
    low, high = game.payoff_range
    assert all(low <= payoff <= high for payoff in end.payoffs())


def check_moment(random, moment):
    assert str(moment)
    assert len(moment.scores()) == moment.game.players
    assert [sum(line.points for line in each) for each in moment.score_sheet()] == moment.scores()
    moves = moment.legal_moves()
    assert bool(moves) != moment.is_over, "an unfinished game has a move, and a finished one none"
    assert len(set(moves)) == len(moves), "two moves have the same text"
    for move in random.sample(moves, min(3, len(moves))):
        assert message_of(moment, code_of(move)).description
        check_effects(moment, move)
    check_valid(moment)


def check_effects(moment, move):
    after, scores = moment.copy(), moment.scores()
    after.apply(move)
    for effect in moment.effects(move):
        scores = list(map(operator.add, scores, effect.points))
    assert scores == after.scores(), "a move's effects miss some of its points"


def check_valid(moment):
    again = read_position(moment.game.name, moment.to_position())
    assert data_of(again) == data_of(moment), "a position changed when it was written and read"


def check_hint(view, hint):
    for candidate in hint.candidates:
        check_payoff(view, candidate.value)
        after = check_turn(view, candidate.turn)
        for move in candidate.replies:
            assert after.observe(move, view.seat) == move, "a reply shows a secret"
            after.apply(move)
        assert candidate.margin is None or math.isfinite(candidate.margin)
        assert candidate.reason.endswith(".")


def check_evaluation(view, evaluation):
    assert len(evaluation.payoffs) == len(evaluation.scores) == view.game.players
    for payoff in evaluation.payoffs:
        check_payoff(view, payoff)
    assert all(map(math.isfinite, evaluation.scores))
    assert 0 <= evaluation.draw <= 1 + 1e-3


def check_verdict(view, verdict):
    assert (verdict.grade == "best") == (verdict.better is None) == (verdict.cost == 0)
    assert 0 <= verdict.accuracy <= 1
    check_payoff(view, verdict.value)
    check_payoff(view, verdict.best_value)
    for turn in filter(None, [verdict.played, verdict.better]):
        check_turn(view, turn)


def check_payoff(view, payoff):
    low, high = view.game.payoff_range
    assert low - 1e-3 <= payoff <= high + 1e-3, f"a payoff of {payoff} is out of range"


def check_turn(view, turn):
    after = view.copy()
    for move in turn:
        assert after.player == view.seat, "a turn goes on past its end"
        after.apply(move)
    assert after.player != view.seat, "a turn stops short"
    return after
