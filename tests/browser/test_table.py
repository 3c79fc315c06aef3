import re

from playwright.sync_api import expect


def test_a_layout_is_dealt_to_copy_and_the_engine_says_what_to_move_for_it(board, arrive):
    you = arrive(f"{board.url}#new/jumping-frog/table", phone=True)
    you.page.get_by_label("Strength").select_option("1")
    you.start("Red", "A layout to copy")
    orders = you.page.locator(".orders")
    while you.is_due() and not orders.count():
        you.choose(1)
    expect(orders).to_contain_text("for frogai")
    assert sum(move.text.startswith("lay") for move in you.record(board).moves) == 25


def test_the_engines_cards_are_entered_by_button_and_then_stay_off_the_screen(board, arrive):
    you = arrive(f"{board.url}#new/cosmic-frog/table")
    you.page.get_by_label("Strength").select_option("1")
    you.start("A layout to copy", "Keep its cards off the screen")
    for card in ("Blink", "Ravager"):
        you.page.locator(".choice:visible", has_text=card).click()
    you.page.locator(".orders").wait_for()
    (kept,) = {"blink", "ravager"} & {m.text.removeprefix("keep ") for m in you.record(board).moves}
    expect(you.page.locator(".panels")).not_to_contain_text(kept, ignore_case=True)
    you.press("More")
    you.pick("Show frogai's cards")
    expect(you.page.locator(".panels")).to_contain_text(kept, ignore_case=True)


def test_a_position_is_set_up_by_clicking_and_later_corrected(board, arrive):
    you = arrive(f"{board.url}#new/cosmic-frog/table")
    you.start("Advises me", "A position I set up")
    expect(you.page.locator(".fault")).to_contain_text("Red's card must be entered")
    expect(you.button("Done")).to_be_disabled()
    you.press(re.compile("^Red's ability"), re.compile("^Blink"), "Barren at 0,0", "Meadow")
    you.pick("Keep doing this: Meadow")
    you.press("Barren at 1,0", "Barren at 2,0", "Undo")
    expect(you.button("Barren at 2,0")).to_be_visible()
    expect(you.page.get_by_text("This position is legal.")).to_be_visible()
    you.press("Done", "Green's card")
    you.press("More", "Correct the position", "Red's Oomph: 6", "2 Oomph", "Done", "Story")
    expect(you.page.get_by_text("The position was corrected.")).to_be_visible()
    record = you.record(board)
    (first,) = record.earlier
    assert str(first.start.to_position().shard).count("MEADOW") == 2
    assert first.moves[0].text == "card green"
    assert record.start.to_position().frogs[0].oomph == 2


def test_a_set_up_needs_only_ones_own_hand_and_cancel_asks_before_it_drops_one(board, arrive):
    you = arrive(f"{board.url}#new/bullfrogs/table")
    you.start("Green", "Advises me", "A position I set up")
    expect(you.page.locator(".fault")).to_have_text("Green's hand must be entered")
    for _ in range(3):
        you.press("Green's cards and supply")
        you.page.locator(".popup .choice").first.click()
    expect(you.page.get_by_text("This position is legal.")).to_be_visible()
    you.press("Cancel", "Keep editing", "Done")
    expect(you.situation).to_contain_text("Red must play")
    assert len(you.record(board).start.to_position().players[1].hand) == 3
