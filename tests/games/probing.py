"""Ways to probe a game's validation, evaluator and pruning, which the two races share."""

import random

import frogai
from frogai._model.internals import data_of, engine_of, move_of

_ODD_NUMBERS = (-(2**31), -1, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 255, 256, 1999, 65536, 2**31 - 1)


def walk(game, seed, *, skill=0.5):
    """Every state of one game. `skill` is the share of moves that the evaluator picks."""
    luck = random.Random(seed)
    state = game.new_state()
    yield state.copy()
    while not state.is_over:
        if state.player == frogai.CHANCE:
            outcomes, chances = zip(*state.chance_outcomes(), strict=True)
            move = luck.choices(outcomes, chances)[0]
        elif luck.random() < skill:
            move = max(
                state.legal_moves(), key=lambda move: prospect(after(state, move), state.player)
            )
        else:
            move = luck.choice(state.legal_moves())
        state.apply(move)
        yield state.copy()


def after(state, *moves):
    state = state.copy()
    for move in moves:
        state.apply(move)
    return state


def prospect(state, seat=0):
    """The payoff that the evaluator expects for a seat."""
    return engine_of(state.game).evaluation_of(data_of(state))[seat][0]


def search_moves(state):
    return [
        move_of(state.game, code) for code in engine_of(state.game).search_moves_of(data_of(state))
    ]


def may_end(state):
    return engine_of(state.game).may_end(data_of(state))


def mutate(message, luck):
    """Changes one value, anywhere in a message but its setup."""
    field = luck.choice([field for field in message.DESCRIPTOR.fields if field.name != "setup"])
    value = getattr(message, field.name)
    number = luck.choice(_ODD_NUMBERS) if luck.random() < 0.3 else luck.randrange(7)
    if luck.random() < 0.05:
        message.ClearField(field.name)
    elif field.is_repeated:
        _mutate_list(value, field, number, luck)
    elif field.message_type:
        mutate(value, luck)
    else:
        setattr(message, field.name, not value if isinstance(value, bool) else number)


def _mutate_list(items, field, number, luck):
    if not items:
        return
    index = luck.randrange(len(items))
    if luck.random() < 0.1:
        items.append(items[index])
    elif luck.random() < 0.1:
        del items[index]
    elif field.message_type:
        mutate(items[index], luck)
    else:
        items[index] = number


def refusal(game, position):
    """The error that a position is refused with, or None."""
    try:
        game.state_from(position)
    except frogai.InvalidInputError as error:
        return error
    return None


def check_playable(state, seed):
    """Evaluates, draws and plays out a state, and reads back what it leads to."""
    game, engine = state.game, engine_of(state.game)
    assert 0 <= prospect(state) <= 1
    assert max(map(len, str(state).splitlines())) <= 100
    assert game.state_from(state.to_position()) == state
    moves = state.legal_moves() or [move for move, _ in state.chance_outcomes()]
    assert bool(moves) != state.is_over
    if moves:
        assert set(search_moves(state)) <= set(moves)
        move = random.Random(seed).choice(moves)
        assert state.describe(move).endswith(".")
        following = after(state, move)
        assert game.state_from(following.to_position()) == following
    end = frogai.State(game, engine.played_out(data_of(state), seed))
    assert game.state_from(end.to_position()).is_over


def check_mutants(game, count):
    """Each mutant of a real position is refused by field, or plays on safely. Both must occur."""
    luck = random.Random(1)
    positions = [state.to_position() for state in walk(game, seed=1)]
    by_phase = {}
    for position in positions:
        by_phase.setdefault(position.phase, []).append(position)
    accepted = 0
    for seed in range(count):
        original = luck.choice(luck.choice(list(by_phase.values())))
        mutant = type(original).FromString(original.SerializeToString())
        for _ in range(luck.randint(1, 3)):
            mutate(mutant, luck)
        mutant.ClearField("to_move")
        if error := refusal(game, mutant):
            assert (
                error.field.partition(".")[0].partition("[")[0] in mutant.DESCRIPTOR.fields_by_name
            )
        else:
            accepted += 1
            check_playable(game.state_from(mutant), seed)
    assert count / 20 < accepted < count / 2
