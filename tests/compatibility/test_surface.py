from tests.compatibility.surface import RELEASED, arguments, surface


def test_nothing_that_was_released_is_lost():
    assert sorted(set(RELEASED.read_text().splitlines()) - surface()) == []


def test_only_an_optional_argument_at_the_end_is_a_harmless_change():
    def lost(changed):
        return set(arguments("f", lambda view, bot="best": None)) - set(arguments("f", changed))

    assert not lost(lambda view, bot="best", seed=None: None)
    assert lost(lambda view, seed=None, bot="best": None)
    assert lost(lambda view, bot: None)
    assert lost(lambda view, player="best": None)
    assert lost(lambda view, bot="best", *, seed: None)
