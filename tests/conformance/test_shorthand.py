"""Templates, and positions with parts left out."""

import tomllib

from frogai._base.blanks import Blanks
from frogai._model.internals import adapter_of
from frogai._model.records import parse_record
from frogai._model.template import first_turn, template_of
from tests import kits


def test_a_template_loads_as_the_view_that_it_was_made_from(case):
    game = kits.load(*case)
    record = parse_record(tomllib.loads(template_of(game)))
    assert record.game == game
    assert game.view_from(record.to_position()) == first_turn(game)


def test_a_template_tells_only_of_real_fields(name):
    adapter = adapter_of(kits.load(name))
    assert set(adapter.field_notes) <= set(adapter.position_type.DESCRIPTOR.fields_by_name)


def test_completing_a_whole_position_changes_nothing(case):
    for state, _ in kits.moments(*case, 20):
        position = state.to_position()
        adapter_of(state.game).complete(position, Blanks())
        assert state.game.state_from(position) == state
