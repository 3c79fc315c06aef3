import copy
import pickle
from collections import Counter

import pytest
from scipy.stats import chisquare

import frogai
from frogai._model.internals import code_of, data_of, engine_of, find_move, message_of
from tests import agreement, kits


def test_a_state_has_a_move_until_it_is_over(case):
    for state, _ in kits.history(*case):
        assert bool(state.legal_moves()) != state.is_over
        assert state.player in (frogai.CHANCE, frogai.NOBODY, *range(state.game.players))


def test_move_texts_are_unique_and_parse_back(case):
    for state, _ in kits.moments(*case, 40):
        moves = state.legal_moves()
        assert len({move.text for move in moves}) == len(moves)
        for move in moves:
            assert move.text == " ".join(move.text.lower().split())
            assert code_of(find_move(state, move.text)) == code_of(move)
        for move in moves[-1:]:
            assert code_of(find_move(state, f"  {move.text.upper()} ")) == code_of(move)


def test_typed_moves_are_unique_and_parse_back_without_their_text(case):
    for state, played in kits.moments(*case, 25)[:-1]:
        messages = [message_of(state, code_of(move)) for move in state.legal_moves()]
        for message in messages:
            assert message.description.endswith(".")
            message.ClearField("text")
            message.ClearField("description")
        assert len({message.SerializeToString() for message in messages}) == len(messages)
        assert find_move(state, messages[state.legal_moves().index(played)]) == played


def test_an_illegal_move_is_refused_and_changes_nothing(case):
    steps = kits.moments(*case, 10)
    for state, _ in steps:
        before = state.copy()
        strangers = [move for _, move in steps if move and move not in state.legal_moves()]
        for move in ["", "croak", *strangers[:2]]:
            with pytest.raises(frogai.IllegalMoveError, match="is not legal"):
                before.apply(move)
        assert before == state


def test_probabilities_are_positive_and_sum_to_one(case):
    for state, _ in kits.history(*case):
        chances = [chance for _, chance in state.chance_outcomes()]
        assert bool(chances) == (state.player == frogai.CHANCE)
        assert not chances or (min(chances) > 0 and sum(chances) == pytest.approx(1))


def test_searches_roll_by_the_listed_probabilities(case):
    rolls = 1500
    states = [state for state, _ in kits.history(*case) if len(state.chance_outcomes()) > 1]
    for state in states[:: len(states) // 6 + 1]:
        counts = Counter(
            engine_of(state.game).rolled(data_of(state), seed) for seed in range(rolls)
        )
        expected = {code_of(move): chance * rolls for move, chance in state.chance_outcomes()}
        assert counts.keys() <= expected.keys()
        assert chisquare([counts[code] for code in expected], [*expected.values()]).pvalue > 1e-6


def test_copies_are_independent(case):
    for state, move in kits.moments(*case, 5)[:-1]:
        before = state.to_position()
        for twin in (state.copy(), copy.deepcopy(state), pickle.loads(pickle.dumps(state))):
            assert twin == state
            twin.apply(move)
            assert state.to_position() == before


def test_a_position_holds_the_whole_state_at_every_step(case):
    for state, _ in kits.history(*case)[:400] + kits.moments(*case, 100):
        assert state.game.state_from(state.to_position()) == state


def test_pieces_are_conserved(case):
    pieces = kits.kit(case[0]).pieces
    counts = [pieces(state.to_position()) for state, _ in kits.moments(*case, 150)]
    assert counts[0]
    assert all(count == counts[0] for count in counts)


def test_payoffs_lie_in_the_declared_range_and_winning_sides_share_one(case):
    game = kits.load(*case)
    low, high = game.payoff_range
    for seed in range(20):
        end = frogai.State(game, engine_of(game).played_out(data_of(game.new_state()), seed))
        assert end.is_over
        assert game.state_from(end.to_position()) == end
        assert all(low <= payoff <= high for payoff in end.payoffs())
        if (low, high) == (0, 1):
            assert sum(dict(zip(game.sides, end.payoffs(), strict=True)).values()) == pytest.approx(
                1
            )


def test_the_board_fits_a_terminal(case):
    for state, _ in kits.moments(*case, 8):
        for moment in (state, state.view(0)):
            *board, situation = str(moment).splitlines()
            assert 0 < max(map(len, board)) <= 100
            assert situation.lower() == f"{moment.situation.lower()}."


def test_the_reference_rules_agree(name):
    games = kits.kit(name).AGREEMENT_GAMES
    assert sum(counts["steps"] > 0 for counts in agreement.run(name, range(games))) == games
