"""A real table can be copied onto a bare one: each game's recipe lists the edits that do it."""

import pytest

import frogai
from frogai._model import pictures
from tests import kits


def word(message, field):
    values = message.DESCRIPTOR.fields_by_name[field].enum_type.values_by_number
    return values[getattr(message, field)].name.rsplit("_", 1)[1].lower()


def yes(flag):
    return "yes" if flag else "no"


def at(cell):
    return f"{cell.x},{cell.y}"


def bullfrogs(position, names):
    names = [*names, "isaac"]

    def card(card):
        is_starting = card.kind == card.KIND_STARTING
        return "starting" if is_starting else f"{names[card.colour]} {card.actions}/{card.spaces}"

    yield from (f"remove {cell}" for cell in ("0,1", "1,0", "0,-1", "-1,0"))
    yield from (f"pad {at(pad.cell)} {card(pad.card)}" for pad in position.pads)
    for cell, groups in [("0,0", position.log), *((at(p.cell), p.pieces) for p in position.pads)]:
        for group in groups:
            yield from [f"add {names[group.colour]} frog {cell}"] * group.frogs
            yield from [f"add {names[group.colour]} bullfrog {cell}"] * group.bullfrogs
    for name, player in zip(names, position.players, strict=False):
        known = [held for held in player.hand if held.actions]
        yield from (f"hand {name} add {held.actions}/{held.spaces}" for held in known)
        yield from (f"won {name} add {card(won)}" for won in player.score_pile)
        yield f"set {name} lost {player.lost_bullfrogs}"
    yield from (f"won nobody add {card(sunk)}" for sunk in position.discarded)
    if position.HasField("isaac"):
        yield f"isaac {at(position.isaac)}"
    if position.HasField("played"):
        yield f"played {at(position.played)} actions {position.actions_left}"
        yield from (f"deployed {at(pad.cell)} {pad.deployed}" for pad in position.pads)
    else:
        yield f"turn {names[position.turn]} {word(position, 'phase')}"


def jumping_frog(position, names):
    for y, line in enumerate(position.river, 1):
        for x, tile in enumerate(line.tiles):
            yield f"tile {x},{y} {('none', 'lily', 'log', 'water')[tile - 1]}"
    for name, player in zip(names, position.players, strict=True):
        yield f"frog {name} {at(player.frog)}"
        yield f"set {name} flies {player.flies}"
        yield f"set {name} golden {player.golden_flies}"
        for number, power in enumerate(("splash", "leap", "corner"), 1):
            yield f"set {name} {power} {yes(number in player.powers)}"
    yield f"turn {names[position.turn]} {word(position, 'phase')}"
    yield from (f"set {count} {getattr(position, count)}" for count in ("heat", "turns", "jumps"))
    yield f"set capped {position.capped_heats}"


def froggy_bottom(position, names):
    for pad in position.pads:
        owner = names[pad.colour] if pad.HasField("colour") else "neutral"
        yield f"pad {at(pad.cell)} {owner} {pad.number or ('symbol' if pad.symbol_up else 'home')}"
    yield from (f"frog {name} {at(frog)}" for name, frog in zip(names, position.frogs, strict=True))
    yield f"turn {names[position.turn]} {word(position, 'phase').replace('frog', 'hop')}"
    yield f"set turns {position.turns}"


def cosmic_frog(position, names):
    def tiles(stack):
        for tile in reversed(stack):
            back = f"{word(tile, 'back')}-" if tile.back > tile.BACK_NORMAL else ""
            yield back + word(tile, "terrain")

    ground = {(g.hex.q, g.hex.r): g.lands for g in position.shard}
    for q, r in ((hex_.q, hex_.r) for hex_ in position.setup.components.shard):
        stack = tiles(ground[q, r]) if (q, r) in ground else ["aether"]
        yield from (f"hex {q},{r} {tile}" for tile in stack)
    if not position.HasField("turn"):
        yield "turn nobody"
    elif position.first_action:
        yield f"turn {names[position.turn]} after {word(position, 'first_action')}"
    else:
        yield f"turn {names[position.turn]}"
    for name, frog in zip(names, position.frogs, strict=True):
        place = f"{frog.hex.q},{frog.hex.r}" if frog.HasField("hex") else word(frog, "place")
        yield f"frog {name} {place} {frog.dimension or ''}"
        yield f"set {name} oomph {frog.oomph}"
        yield f"set {name} cards {frog.action_cards}"
        yield f"set {name} aside {frog.set_aside}"
        for flag in ("spent", "drained", "dormant"):
            yield f"set {name} {flag} {yes(getattr(frog, flag))}"
        if frog.HasField("card"):
            yield f"set {name} ability {word(frog.card, 'ability')}"
            yield f"set {name} revealed {yes(frog.face_up)}"
        yield from (f"gullet {name} add {tile}" for tile in tiles(frog.gullet))
    for name, vault in zip(names, position.vaults, strict=False):
        for index, slot in enumerate(vault.slots):
            yield from (f"vault {name} {index} add {tile}" for tile in tiles(slot.lands))
    for count in ("fractures", "quakes", "vortexes", "rounds"):
        yield f"set {count} {getattr(position, count)}"
    yield f"deck flux {yes(position.flux_in_deck)}"
    yield f"deck splinter {yes(position.splinter_in_deck)}"
    yield from (f"struck {hex_.q},{hex_.r} yes" for hex_ in position.struck)


def is_between_moves(name, position):
    """Edits do not reach into the middle of a battle, a Splash or an action."""
    phase = word(position, "phase")
    if name == "cosmic-frog":
        action = position.action
        is_plain = not (action.blinked or action.HasField("puppet") or position.queue)
        is_plain &= not position.HasField("aim")
        return phase == "card" or (phase == "action" and is_plain and action.slot <= 2)
    if name == "jumping-frog":
        return phase in ("place", "push", "end") and not position.splashing
    return phase in ("play", "actions", "battle", "slide", "draw", "roll", "frog", "flip")


def table(view):
    """What lies on the table, without the memory of who has seen which card."""
    position = view.to_position()
    if hasattr(position, "history"):
        position.ClearField("history")
    if hasattr(position, "ability_deck"):
        position.ClearField("ability_deck")
        for seat, frog in enumerate(position.frogs):
            frog.card.ClearField("seen_by")
            if seat != view.seat and not frog.face_up:
                frog.card.ClearField("ability")
    return position


def edited(game, draft, edits):
    for edit in edits:
        draft = pictures.apply_edit(game, draft, edit)
    return draft


@pytest.mark.parametrize(
    ("name", "index", "recipe"),
    [
        ("bullfrogs", 2, bullfrogs),
        ("bullfrogs", 3, bullfrogs),
        ("bullfrogs", 5, bullfrogs),
        ("jumping-frog", 1, jumping_frog),
        ("jumping-frog", 4, jumping_frog),
        ("froggy-bottom", 1, froggy_bottom),
        ("cosmic-frog", 1, cosmic_frog),
        ("cosmic-frog", 3, cosmic_frog),
    ],
)
def test_edits_copy_a_position_of_a_real_game_onto_a_bare_table(name, index, recipe):
    game = kits.load(name, index)
    states = [state for state, _ in kits.history(name, index)]
    states = [state for state in states if is_between_moves(name, state.to_position())]
    assert len(states) > 8
    for view in (state.view(0) for state in states[:: len(states) // 4]):
        edits = recipe(view.to_position(), game.seat_names)
        draft = edited(game, pictures.empty_draft(game), edits)
        assert table(game.view_from(draft, 0)) == table(view)


@pytest.mark.parametrize(
    ("name", "field"),
    [("bullfrogs", "players[0].hand"), ("cosmic-frog", "frogs[0].card"), ("jumping-frog", "river")],
)
def test_a_bare_table_lacks_only_what_a_person_must_enter(name, field):
    game = frogai.load_game(name)
    with pytest.raises(frogai.InvalidInputError) as refusal:
        game.view_from(pictures.empty_draft(game), 0)
    assert all(fault.field.startswith(field) for fault in refusal.value.faults)


def test_an_edit_changes_only_what_it_names_and_not_the_position_given():
    state = kits.example_state("cosmic-frog")
    position, expected = state.to_position(), state.to_position()
    expected.frogs[0].oomph = 1
    draft = pictures.apply_edit(state.game, position, " Set  RED oomph 1")
    assert state.game.state_from(draft).to_position() == expected
    assert position == state.to_position() != expected


@pytest.mark.parametrize(
    ("name", "edit", "cause"),
    [
        ("cosmic-frog", "set rde oomph 3", "unknown colour 'rde'; did you mean 'red'"),
        ("cosmic-frog", "set red oomph lots", "expected a number"),
        ("cosmic-frog", "set red ability blnk", "did you mean 'blink'"),
        ("cosmic-frog", "hex 40,40 hill", "unknown hex"),
        ("cosmic-frog", "gullet red", "the forms are: gullet COLOUR add TILE; gullet COLOUR take$"),
        ("cosmic-frog", "gullet red take", "no tile to take"),
        ("bullfrogs", "pad 0,0 starting", "the Log lies at 0,0"),
        ("bullfrogs", "add red frog 3,3", "no pad at 3,3"),
        ("bullfrogs", "take red frog 0,1", "red has no frogs at 0,1"),
        ("jumping-frog", "tile 0,6 log", "from 1 to 5, not '6'"),
        ("froggy-bottom", "remove 3", "a place such as 2,1"),
        ("froggy-bottom", "", "is no edit"),
    ],
)
def test_a_bad_edit_is_refused_with_its_cause(name, edit, cause):
    game = frogai.load_game(name)
    with pytest.raises(frogai.InvalidInputError, match=cause):
        pictures.apply_edit(game, pictures.empty_draft(game), edit)


def test_a_game_without_edits_says_so():
    game = frogai.load_game("pig")
    assert pictures.edit_forms(game) == []
    with pytest.raises(frogai.InvalidInputError, match="Pig cannot be edited"):
        pictures.empty_draft(game)
