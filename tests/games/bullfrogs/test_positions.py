"""Impossible positions and setups are refused by field, and the extremes of each range play."""

import pytest

import frogai
from frogai._model.internals import data_of, engine_of
from frogai.v1.bullfrogs_pb2 import BullfrogsCard, BullfrogsPosition
from tests import kits


def position_in(phase, players=2):
    game = frogai.load_game("bullfrogs", players)
    positions = (state.to_position() for seed in range(20) for state, _ in kits.play(game, seed))
    return game, next(p for p in positions if p.phase == phase and len(p.players[0].score_pile))


def put(path, value):
    def change(position):
        *parents, last = path.split(".")
        for part in parents:
            position = position[int(part)] if part.isdigit() else getattr(position, part)
        setattr(position, last, value(getattr(position, last)) if callable(value) else value)

    return change


P = BullfrogsPosition
FAULTS = [
    (P.PHASE_PLAY, put("phase", 99), "phase", "must name a phase"),
    (P.PHASE_PLAY, put("phase", P.PHASE_BATTLE), "phase", "must hold 2 cards"),
    (P.PHASE_PLAY, put("phase", P.PHASE_ISAAC_ROLL), "phase", "only in solitaire"),
    (P.PHASE_PLAY, put("turn", 2), "turn", "from 0 to 1"),
    (P.PHASE_PLAY, put("to_move.chance", True), "to_move", "it is seat"),
    (P.PHASE_PLAY, put("actions_left", 1), "actions_left", "must be 0"),
    (P.PHASE_PLAY, put("players.0.frogs", lambda n: n - 1), "players[0].frogs", "13 frogs in all"),
    (P.PHASE_PLAY, put("players.1.frogs", 270), "players[1].frogs", "from 0 to 14"),
    (P.PHASE_PLAY, put("players.0.draw_pile", lambda n: n + 1), "players[0].draw_pile", "hold"),
    (P.PHASE_PLAY, put("players.0.hand.0.actions", 7), "players[0].hand[0]", "components.deck"),
    (P.PHASE_PLAY, put("players.0.hand.0.kind", 2), "players[0].hand[0].kind", "KIND_UNKNOWN"),
    (P.PHASE_PLAY, put("pads.0.cell.x", 41), "pads[0].cell.x", "from -40 to 40"),
    (P.PHASE_PLAY, put("pads.0.cell.x", 20), "pads[0].cell", "not connected"),
    (P.PHASE_PLAY, put("pads.0.deployed", 1), "pads[0].deployed", "only in PHASE_ACTIONS"),
    (P.PHASE_PLAY, lambda p: p.pads[0].ClearField("cell"), "pads[0].cell", "taken by the Log"),
    (P.PHASE_PLAY, lambda p: p.pads[0].pieces.add(frogs=7), "pads[0].pieces", "do not fit"),
    (P.PHASE_PLAY, lambda p: p.log.add(colour=2), "log[", "from 0 to 1"),
    (P.PHASE_PLAY, lambda p: p.players.add(), "players", "needs 2 entries"),
    (P.PHASE_PLAY, lambda p: p.isaac.SetInParent(), "isaac", "only in solitaire"),
    (P.PHASE_PLAY, lambda p: p.discarded.add(kind="KIND_STARTING"), "pads", "5 starting pads"),
    (P.PHASE_ACTIONS, put("actions_left", 5), "actions_left", "not 5"),
    (P.PHASE_ACTIONS, put("played.x", 30), "played", "holds no card"),
    (P.PHASE_ACTIONS, lambda p: p.ClearField("played"), "played", "is required"),
    (P.PHASE_DRAW, put("phase", P.PHASE_BATTLE), "phase", "no pad is full"),
    (P.PHASE_DRAW, put("phase", P.PHASE_SLIDE), "phase", "nothing to slide"),
    (P.PHASE_DRAW, put("phase", P.PHASE_OVER), "phase", "cards remain"),
    (P.PHASE_BATTLE, put("phase", P.PHASE_SLIDE), "p", "is full|nothing to slide"),
    (P.PHASE_JUMP, put("battle.cell.x", 30), "battle.cell", "holds no pad"),
    (P.PHASE_JUMP, lambda p: p.battle.jumped_to.add(x=30), "battle.jumped_to[0]", "not next to"),
    (P.PHASE_JUMP, put("battle.winner", lambda seat: 1 - seat), "battle.winner", "does not fit"),
]


@pytest.mark.parametrize(("phase", "change", "field", "cause"), FAULTS)
def test_an_impossible_position_is_refused_by_field(phase, change, field, cause):
    game, position = position_in(phase)
    change(position)
    with pytest.raises(frogai.InvalidInputError, match=cause) as refusal:
        game.state_from(position)
    assert refusal.value.field.startswith(field)


def test_a_refusal_that_rests_on_the_assumed_deck_names_its_key():
    game, position = position_in(P.PHASE_PLAY)
    played = next(pad.card for pad in position.pads if pad.card.actions in (2, 4))
    for card in position.players[played.colour].hand:
        card.actions, card.spaces = played.actions, played.spaces
    with pytest.raises(
        frogai.InvalidInputError, match=r"components\.deck, whose default is assumed"
    ):
        game.state_from(position)


def test_a_hidden_hand_makes_a_view_and_the_movers_own_is_needed():
    game, position = position_in(P.PHASE_PLAY)
    rival = 1 - position.turn
    position.players[rival].hand[0].CopyFrom(BullfrogsCard(kind="KIND_UNKNOWN"))
    assert game.view_from(position).seat == position.turn
    for read in (game.state_from, lambda given: game.view_from(given, rival)):
        with pytest.raises(frogai.InvalidInputError, match=rf"players\[{rival}\].hand: is unknown"):
            read(position)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_any_seat_may_have_started_and_the_cards_played_then_say_whose_turn_it_is(players):
    usual = frogai.load_game("bullfrogs", players)
    steps = kits.play(frogai.load_game("bullfrogs", players, first_player=players - 1), seed=1)
    starts = [p for state, _ in steps if (p := state.to_position()).phase == P.PHASE_PLAY]
    assert [p.turn for p in starts[:2]] == [players - 1, 0]
    for position in starts:
        position.ClearField("setup")
        assert usual.state_from(position).player == position.turn
    second_turn = starts[1]
    second_turn.ClearField("to_move")
    second_turn.turn = players - 1
    with pytest.raises(frogai.InvalidInputError, match=r"turn: .* would have"):
        usual.state_from(second_turn)


def test_the_order_of_pads_and_cards_does_not_matter():
    game, position = position_in(P.PHASE_PLAY)
    state = game.state_from(position)
    position.pads.reverse()
    position.players[0].hand.reverse()
    assert game.state_from(position) == state


def test_sampled_hands_match_exact_enumeration():
    """Of green's 3 + 4 + 3 cards, a hand of three holds 0, 1, 2 or 3 of the middle kind."""
    state = frogai.load_game("bullfrogs").new_state()
    frogai.Dealer(1).settle(state)
    hands = [state.view(0).sample(seed).to_position().players[1].hand for seed in range(3000)]
    counts = [sum(card.actions == 3 for card in hand) for hand in hands]
    shares = [counts.count(held) / len(counts) for held in range(4)]
    assert shares == pytest.approx([20 / 120, 60 / 120, 36 / 120, 4 / 120], abs=0.025)


def card(actions, spaces, copies, points=20):
    return {"actions": actions, "spaces": spaces, "points": points, "copies": copies}


LARGEST = {
    "deck": [card(3, 8, 5), *(card(6, spaces, 1) for spaces in range(4, 9))],
    "starting_pad_spaces": 8,
    "starting_pad_points": 20,
    "frogs": 16,
    "bullfrogs": 4,
    "action_die": [3] * 20,
}
SMALLEST = {
    "deck": [card(3, 2, 4, points=0)],
    "starting_pad_spaces": 2,
    "starting_pad_points": 0,
    "frogs": 1,
    "bullfrogs": 0,
    "movement_die": {"up": 0, "right": 0, "down": 0, "left": 0, "blank": 0},
    "action_die": [1],
}


@pytest.mark.parametrize("players", [1, 2, 4])
@pytest.mark.parametrize("components", [LARGEST, SMALLEST], ids=["largest", "smallest"])
def test_the_extremes_of_each_range_play_to_a_sound_end(players, components):
    game = frogai.load_game("bullfrogs", players, components=components)
    low, high = game.payoff_range
    for seed in range(100):
        end = frogai.State(game, engine_of(game).played_out(data_of(game.new_state()), seed))
        assert game.state_from(end.to_position()) == end
        assert all(low <= payoff <= high for payoff in end.payoffs())


def test_the_longest_chain_of_pads_fits():
    state = frogai.load_game("bullfrogs", 4, components=LARGEST).new_state()
    dealer = frogai.Dealer(1)
    for x in range(2, 38):
        dealer.settle(state)
        state.apply(next(move for move in state.legal_moves() if move.text.endswith(f" {x},0")))
        state.apply("stop")
    assert state.is_over
    assert len(state.to_position().pads) == 40
    assert max(map(len, str(state).splitlines())) <= 100


@pytest.mark.parametrize(
    ("players", "components", "message"),
    [
        (2, {"deck": [card(3, 4, 3)]}, "4 to 10 cards"),
        (2, {"deck": [card(3, 4, 3), card(3, 4, 3)]}, "equal actions and spaces"),
        (4, {"deck": [card(2, 4, 5)]}, "remove a 3-action card"),
        (1, {"movement_die": {**SMALLEST["movement_die"], "wild": 0}}, "no face"),
    ],
)
def test_components_that_do_not_fit_together_are_refused(players, components, message):
    with pytest.raises(frogai.InvalidInputError, match=message):
        frogai.load_game("bullfrogs", players, components=components)
