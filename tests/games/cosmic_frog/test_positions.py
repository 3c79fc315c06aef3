"""Setups and positions from outside: each is refused with its field, or is safe to play on from."""

import functools
import random
from collections import Counter, defaultdict

import pytest
from google.protobuf.descriptor import FieldDescriptor

import frogai
from frogai._model.internals import data_of, engine_of
from frogai.games.cosmic_frog.phases import Phase
from frogai.v1 import cosmic_frog_pb2 as pb
from tests import kits
from tests.games.cosmic_frog.kit import ABILITIES, POWERS, SETUPS

Tile = pb.CosmicFrogTile
HILL = Tile(terrain=Tile.TERRAIN_HILL)
MESA = Tile(terrain=Tile.TERRAIN_MESA)
REPEATABLE = [
    pb.CosmicFrogPower.Name.Value(f"NAME_{name}")
    for name in ("COMBAT_REROLL", "RAID_REROLL", "BRACE")
]


def load(**keywords):
    return frogai.load_game("cosmic-frog", **keywords)


def hexes(cells):
    return [{"q": q, "r": r} for q, r in cells]


def powers(*entries):
    listed = [{"name": name, "amount": amount} for name, amount in entries]
    return {"abilities": {"nimble": {"powers": listed}}}


@functools.cache
def states_by_phase():
    """States from seeded games, the rare phases included."""
    found = {phase: [] for phase in Phase}
    large_teams = load(players=6, teams=[0, 1] * 3, dimensional_decisions=True)
    for seed in range(200):
        # PHASE_PULL is the rarest, and needs large teams.
        game = kits.load("cosmic-frog", seed) if seed < len(SETUPS) else large_teams
        engine, chooser, fresh = engine_of(game), random.Random(seed), set(Phase)
        data = engine.initial()
        while True:
            phase = engine.unpack(data)["phase"]
            if phase in fresh or chooser.random() < 0.02:
                fresh.discard(phase)
                found[phase].append(frogai.State(game, data))
            if phase == Phase.OVER:
                break
            data = step(engine, data, chooser)
        if all(found.values()):
            return found
    raise AssertionError([phase.name for phase, states in found.items() if not states])


def step(engine, data, chooser):
    if engine.player_of(data) == frogai.CHANCE:
        return engine.after(data, engine.rolled(data, chooser.getrandbits(32)))
    # Each kind of move is equally likely, or the many hexes would crowd out raids and combat.
    by_kind = defaultdict(list)
    for move in engine.moves_of(data):
        by_kind[move & 63].append(move)
    return engine.after(data, chooser.choice(chooser.choice(list(by_kind.values()))))


def test_the_phases_are_numbered_as_in_the_messages():
    numbers = dict(pb.CosmicFrogPosition.Phase.items())
    assert {f"PHASE_{phase.name}": phase for phase in Phase} | {"PHASE_UNSPECIFIED": 0} == numbers


# ---- Setups


@pytest.mark.parametrize(
    ("keywords", "complaint"),
    [
        ({"players": 2}, "players: must be one of 3, 4, 5, 6"),
        ({"teams": [0, 1, 0]}, "options.teams: must give a team for each of the 4 frogs"),
        ({"teams": [0, 0, 0, 0]}, "options.teams: must name at least two teams"),
        ({"teams": [0, 2, 0, 2]}, "options.teams: must number the teams from 0 without gaps"),
        ({"symbiotic_teammates": True}, "options.symbiotic_teammates: needs teams"),
        ({"bounce_back": True, "dimensional_decisions": True}, "together with bounce_back"),
        ({"quakes": 3, "vortexes": 2}, "options.vortexes: the box has 4"),
        ({"components": {"shard": hexes([(0, 0)] * 84)}}, r"shard\[1\]: 0,0 is given twice"),
        ({"components": {"splinters": hexes([(9, 9)])}}, "9,9 is not a hex of components.shard"),
        ({"components": {"abundant_lands": 8}}, "more than the 8 of each highland"),
        ({"components": powers(("brace", 0))}, r"nimble.powers\[0\].amount: must be at least 1"),
        ({"components": powers(("toll", 7))}, r"nimble.powers\[0\].amount: must be from 0 to 6"),
        ({"components": powers(("toll", 1), ("toll", 2))}, r"powers\[1\].name: is given twice"),
        ({"components": powers(("none", 0), ("toll", 2))}, "none must stand alone"),
    ],
)
def test_a_setup_that_does_not_fit_together_is_refused(keywords, complaint):
    with pytest.raises(frogai.InvalidInputError, match=complaint):
        load(**keywords)


def scattered_mat():
    """Twelve islands that reach every edge of the range of coordinates."""
    centres = [(q, r) for q in (-14, -5, 5, 14) for r in (-14, 0, 14)]
    blast = [(0, 0), (1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1), (0, 1)]
    shard = [(q + east, r + south) for q, r in centres for east, south in blast]
    return {"shard": hexes(shard), "splinters": hexes(centres)}


def loaded_cards(amount):
    def face(card):
        names = [POWERS[(8 * card + place) % len(POWERS)] for place in range(8)]
        listed = [{"name": name, "amount": amount or int(name in REPEATABLE)} for name in names]
        return {"shard_die": "red", "aether_die": "red", "raid_die": "red", "powers": listed}

    return {"abilities": {ability: face(card) for card, ability in enumerate(ABILITIES)}}


EXTREMES = {
    "scattered mat": scattered_mat(),
    "least powers": loaded_cards(0),
    "greatest powers": loaded_cards(6),
    "no points": {
        "lowland_points": [0] * 3,
        "highland_points": [0] * 3,
        "diversity_points": [0] * 4,
        "abundant_lands": 0,
        "harmonious_lands": 0,
    },
    "most points": {
        "lowland_points": [20] * 3,
        "highland_points": [20] * 3,
        "diversity_points": [50] * 4,
        "abundant_lands": 2,
        "harmonious_lands": 2,
    },
}


@pytest.mark.parametrize("components", EXTREMES.values(), ids=EXTREMES)
@pytest.mark.parametrize(("players", "backs"), [(3, "hidden"), (6, "open")])
def test_games_end_at_the_extremes_of_the_components(components, players, backs):
    game = load(players=players, land_backs=backs, quakes=4, components=components)
    for seed in range(30):
        end = frogai.State(game, engine_of(game).played_out(data_of(game.new_state()), seed))
        assert sum(end.payoffs()) == pytest.approx(1)
    assert game.state_from(end.to_position()) == end
    assert max(map(len, str(end).splitlines()[:-1])) <= 100


def test_a_full_vault_at_the_highest_points_is_scored_exactly():
    game = load(players=6, components=EXTREMES["most points"])
    position = frogai.State(
        game, engine_of(game).played_out(data_of(game.new_state()), 0)
    ).to_position()
    for holder in [*position.shard, *(slot for vault in position.vaults for slot in vault.slots)]:
        holder.ClearField("lands")
    for frog in position.frogs:
        frog.ClearField("gullet")
    for slot in position.vaults[0].slots:
        slot.lands.extend(Tile(terrain=terrain) for terrain in (1, 2, 3))
    assert game.state_from(position).scores()[0] == 27 * 20 + 50


# ---- Positions


def assign(path, value):
    def change(position):
        *parents, name = path.split(".")
        for part in parents:
            position = position[int(part)] if part.isdigit() else getattr(position, part)
        position.ClearField(name)
        if isinstance(value, list):
            position.MergeFrom(type(position)(**{name: value}))
        elif value is not None:
            setattr(position, name, value)

    return change


def name_two_cards_alike(position):
    for card in (position.frogs[0].card, position.frogs[1].card):
        card.ability = card.ABILITY_BLINK


def stack_two_frogs(position):
    for frog in position.frogs[:2]:
        frog.place = frog.PLACE_SHARD
        frog.hex.CopyFrom(position.shard[0].hex)


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        (assign("phase", 99), "phase: has no value numbered 99"),
        (assign("phase", Phase.OVER), "turn: does not belong in PHASE_OVER"),
        (assign("phase", Phase.COMMIT), "combat: is required in PHASE_COMMIT"),
        (assign("subject", 4), "subject: must be from 0 to 3, not 4"),
        (assign("frogs", []), "frogs: must have 4 entries, not 0"),
        (assign("frogs.0.oomph", 7), r"frogs\[0\].oomph: must be from 0 to 6"),
        (assign("frogs.0.gullet", [HILL] * 5), r"frogs\[0\].gullet: must have at most 4"),
        (assign("frogs.0.set_aside", 5), r"frogs\[0\].action_cards: with those set aside"),
        (assign("frogs.0.card.seen_by", [0, 0]), r"seen_by\[1\]: seat 0 is given twice"),
        (assign("frogs.0.card.seen_by", [1]), r"frogs\[0\].card.seen_by: must"),
        (assign("shard.0.lands", [MESA, HILL]), r"shard\[0\].lands: must be a lowland, or"),
        (assign("shard.0.hex.q", 40), "is not a hex of components.shard"),
        (assign("shard", []), "fractures: too few have been found"),
        (assign("fractures", 6), "fractures: the sixth ends the game|shard: .* more than 84"),
        (assign("quakes", 1), "quakes: must be 0"),
        (assign("vaults.0.slots", [{"lands": [MESA] * 3}] * 3), "one mesa too many"),
        (assign("vaults.0.slots", [{"lands": [{"terrain": 9}]}]), "only a gullet lists Barrens"),
        (assign("shard.0.lands", [{"terrain": 1, "back": 2}]), "options.land_backs|too many"),
        (assign("ability_deck", [{"ability": 17}] * 13), "ability_deck: .* 17 cards, not 16"),
        (assign("ability_deck", [{"ability": 1}]), "must say who knows a card that is named"),
        (assign("queue", [2]), r"queue\[0\]: must be in play with a card set aside"),
        (assign("struck", [{"q": 1, "r": 1}]), "1,1 is not in components.splinters"),
        (name_two_cards_alike, r"frogs\[1\].card.ability: blink is also frogs\[0\].card"),
        (stack_two_frogs, r"frogs\[1\].hex: is Aether, or has another frog on it"),
    ],
)
def test_an_impossible_position_is_refused_with_its_field(change, complaint):
    example = frogai.load_example("cosmic-frog")
    position = example.to_position()
    change(position)
    with pytest.raises(frogai.InvalidInputError, match=complaint):
        example.game.view_from(position)


def test_every_phase_can_be_read_back_described_and_drawn():
    for phase, states in states_by_phase().items():
        state = states[-1]
        assert state.game.state_from(state.to_position()) == state
        assert state.to_position().phase == phase
        assert state.situation[1:] in str(state)
        assert all(state.describe(move).endswith(".") for move in state.legal_moves()[:10])


def mutate(message, chooser):
    """Changes one field at some depth, mostly to a value that is plausible by itself."""
    fields = [
        field for field in message.DESCRIPTOR.fields if field.name not in ("setup", "to_move")
    ]
    field = chooser.choice(fields)
    value = getattr(message, field.name)
    if chooser.random() < 0.1:
        message.ClearField(field.name)
    elif field.is_repeated and field.message_type and value and chooser.random() < 0.8:
        mutate(chooser.choice(value), chooser)
    elif field.is_repeated and value and chooser.random() < 0.5:
        value.pop()
    elif field.is_repeated and field.message_type:
        mutate(value.add(), chooser)
    elif field.is_repeated:
        value.append(chooser.randrange(-1, 7))
    elif field.message_type:
        mutate(value, chooser)
    elif field.type == FieldDescriptor.TYPE_BOOL:
        setattr(message, field.name, not value)
    else:
        limit = len(field.enum_type.values) if field.enum_type else 7
        values = [value - 1, value + 1, chooser.randrange(limit), chooser.randrange(limit), 300]
        setattr(message, field.name, chooser.choice(values))


def survives_mutation(seed):
    """Whether a mutated position was accepted. If so, play from it stays sound to the end."""
    chooser = random.Random(seed)
    state = chooser.choice(states_by_phase()[chooser.choice(list(Phase))])
    game, engine, position = state.game, engine_of(state.game), state.to_position()
    position.ClearField("setup")
    position.ClearField("to_move")
    for _ in range(chooser.randint(1, 2)):
        mutate(position, chooser)
    try:
        world = game.view_from(position, 0).sample(seed)
    except frogai.InvalidInputError as error:
        refusal = error
    else:
        assert world.situation
        data = data_of(world)
        for _ in range(chooser.randrange(12)):
            if engine.player_of(data) != frogai.NOBODY:
                assert all(0 <= payoff <= 1 for payoff, _ in engine.evaluation_of(data))
                assert set(engine.search_moves_of(data)) <= set(engine.moves_of(data))
                data = step(engine, data, chooser)
        later = frogai.State(game, data)
        assert game.state_from(later.to_position()) == later
        assert engine.player_of(engine.played_out(data_of(world), seed)) == frogai.NOBODY
        return True
    assert refusal.field
    return False


def test_a_mutated_position_is_refused_clearly_or_can_be_played_to_the_end():
    accepted = Counter(survives_mutation(seed) for seed in range(700))
    assert min(accepted[True], accepted[False]) > 100
