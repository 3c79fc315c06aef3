from frogai._model.internals import adapter_of, data_of, legal_codes, message_of
from tests import kits


def test_a_remembered_message_is_the_one_that_would_be_made_afresh(case):
    for state, _ in kits.moments(*case, 30):
        for code in legal_codes(state)[:40]:
            message_of(state, code).Clear()
            message = message_of(state, code)
            message.ClearField("text")
            message.ClearField("description")
            assert message == adapter_of(state.game).move_fields(data_of(state), code)
