import pytest
from playwright.sync_api import expect

# Each with options that keep it short, since a visitor clicks at random.
GAMES = {
    "bullfrogs": {},
    "cosmic-frog": {"players": 4, "options": {"round_cap": 1}},
    "froggy-bottom": {"options": {"turn_cap": 16}},
    "jumping-frog": {"options": {"turn_cap": 4}},
}


@pytest.mark.parametrize("phone", [False, True], ids=["desktop", "phone"])
@pytest.mark.parametrize("name", GAMES)
def test_a_game_is_clicked_to_its_end_with_no_overlap_and_no_serious_finding(
    board, arrive, name, phone
):
    you = arrive(f"{board.url}#game/{board.start(name, **GAMES[name]).id}", phone=phone)
    assert you.is_due()
    tools = you.page.locator(".tools")
    place = "(tools) => Math.round(tools.getBoundingClientRect().top + scrollY)"
    first_place = tools.evaluate(place)
    you.choose(7)
    you.is_due()
    assert you.faults() == []
    while you.choose(2):
        assert (you.overlaps(), tools.evaluate(place)) == ([], first_place)
    end = you.record(board).end()
    assert you.situation.inner_text()[1:-1] == end.situation[1:]
    totals = you.page.locator(".next tfoot td").all_inner_texts()
    assert sorted(map(int, totals)) == sorted(end.scores())
    expect(you.page.locator(".next .winner").first).to_contain_text("1st")
    assert you.faults() == []
