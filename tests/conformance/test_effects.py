import functools
import itertools
import operator

from frogai._model.internals import adapter_of, data_of, move_of
from frogai._model.narrator import narrator_of
from frogai._model.pictures.painter import painter_type
from frogai._model.pictures.sheet import Sheet
from tests import kits


@functools.cache
def story(name, index):
    """Each move of a whole game, with the states round it and its effects."""
    steps = kits.history(name, index)
    return [
        (state, move, after, state.effects(move))
        for (state, move), (after, _) in itertools.pairwise(steps)
    ]


def totals(moment):
    return [sum(line.points for line in sheet) for sheet in moment.score_sheet()]


def spots_of(state, wanted):
    sheet = Sheet(wanted=wanted)
    painter_type(state.game)(state.game, state.to_position(), state).paint(sheet)
    return set(sheet.spots)


def points_of(effects):
    return [sum(column) for column in zip(*(effect.points for effect in effects), strict=True)]


def test_the_points_of_a_moves_effects_are_the_change_in_the_score_sheet(case):
    for state, move, after, effects in story(*case):
        assert points_of(effects) == list(map(operator.sub, totals(after), totals(state))), move


def test_score_sheets_add_up_to_the_scores_under_the_same_labels(case):
    labels = set()
    for step, (state, _) in enumerate(kits.moments(*case, 60)):
        for moment in (state, state.view(step % state.game.players)):
            assert totals(moment) == moment.scores()
            labels |= {tuple(line.label for line in sheet) for sheet in moment.score_sheet()}
    assert len(labels) == 1


def test_a_views_points_add_up_too(case):
    for step, (state, move) in enumerate(kits.moments(*case, 60)[:-1]):
        view = state.view(step % state.game.players)
        effects, before = view.effects(move), totals(view)
        view.apply(move)
        assert points_of(effects) == list(map(operator.sub, totals(view), before)), move


def test_moves_that_a_seat_cannot_tell_apart_give_it_the_same_effects(case):
    for step, (state, move) in enumerate(kits.moments(*case, 60)[:-1]):
        seat = step % state.game.players
        seen = state.observe(move, seat)
        expected = state.view(seat).effects(seen)
        twin = state.view(seat).sample(step)
        for world in (state, twin):
            for each in world.legal_moves():
                if world.observe(each, seat) == seen:
                    assert world.view(seat).effects(each) == expected


def test_all_who_see_a_move_whole_are_told_the_same(case):
    """So an event needs only two accounts, and the whole one gives away no more than the move."""
    for state, move, _, effects in story(*case)[:250]:
        seats = range(state.game.players)
        accounts = {(state.observe(move, s), tuple(state.view(s).effects(move))) for s in seats}
        accounts.add((move, tuple(effects)))
        assert len(accounts) == len({seen for seen, _ in accounts}), move


def test_effects_are_well_formed_and_only_the_last_ends_the_game(case):
    narrator = narrator_of(kits.load(*case))
    seats = range(narrator.game.players)
    for _, move, after, effects in story(*case):
        assert (effects[-1].kind == "game_over") == after.is_over
        for effect in effects:
            assert isinstance(effect.kind, narrator.kinds)
            assert effect.description[0].isupper(), move
            assert effect.description.endswith(".")
            assert effect.card in ("", *narrator.card_names)
            assert {effect.seat, *effect.others, *effect.harmed} <= {None, *seats}
            assert effect.subject or not effect.gist


def test_every_kind_of_effect_occurs(name):
    kit = kits.kit(name)
    missing = set(narrator_of(kits.load(name)).kinds)
    for index in range(len(kit.SETUPS)):
        missing -= {effect.kind for *_, effects in story(name, index) for effect in effects}
    play = getattr(kit, "play_steered", kits.play)
    for seed in range(200):
        if not missing:
            break
        for state, move in play(kits.load(name, seed % len(kit.SETUPS)), seed):
            missing -= {effect.kind for effect in state.effects(move)} if move else set()
    assert not missing


def test_a_served_games_kinds_are_those_of_its_message(name):
    game = kits.load(name)
    event = game.setup.DESCRIPTOR.file.message_types_by_name.get(
        game.setup.DESCRIPTOR.name.replace("Setup", "Effect")
    )
    assert (event is not None) == bool(game.setup.DESCRIPTOR.file.services_by_name)
    if event:
        declared = [value.name for value in event.enum_types_by_name["Kind"].values[1:]]
        assert declared == [f"KIND_{kind.name}" for kind in narrator_of(game).kinds]


def test_every_place_is_a_spot_of_the_picture_before_or_after(case):
    by_kinds = {tuple(effect.kind for effect in step[3]): step for step in story(*case)}
    for state, move, after, effects in list(by_kinds.values())[:25]:
        routes = [motion.route for effect in effects for motion in effect.motions]
        routes += [effect.places for effect in effects]
        if places := {str(place) for route in routes for place in route}:
            assert places <= spots_of(state, places) | spots_of(after, places), move


def test_whatever_a_view_accepts_can_be_told_and_changes_nothing(case):
    """Previews ask about moves that are never played, and a table about those out of turn."""
    for step, (state, _) in enumerate(kits.moments(*case, 12)):
        game, view = state.game, state.view(step % state.game.players)
        out_of_turn = [
            move_of(game, code) for code in adapter_of(game).interjections(data_of(view))
        ]
        for move in [*view.legal_moves()[::3], *out_of_turn[::5]]:
            assert view.effects(move)[0].kind != "game_over"
        assert view == state.view(view.seat)
