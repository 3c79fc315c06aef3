import re

import pytest
from playwright.sync_api import expect

import frogai
from frogai._base.folders import saved_components_path
from tests.board.harness import choices, serving

GAMES = ["bullfrogs", "cosmic-frog", "froggy-bottom", "jumping-frog"]
STOP = "Take no more actions"


def test_each_game_is_started_from_the_first_screen_and_played_by_clicking(board, arrive):
    you = arrive(board.url)
    for name in GAMES:
        you.page.get_by_label(f"Play: {name.replace('-', ' ')}").click()
        you.start()
        you.choose(8)
        assert you.is_due()
        record = you.settled_record(board)
        assert record.game == frogai.load_game(name)
        assert sum(moment.player == 0 for moment, _ in record.replay()) >= 2
        you.page.get_by_role("link", name="frogai", exact=True).click()
    expect(you.page.get_by_text("Go on playing")).to_have_count(len(GAMES))
    expect(you.page.locator(".shelf img")).to_have_count(len(GAMES))
    assert you.faults() == []


def test_solitaire_is_played_by_keyboard_and_every_control_has_a_name(board, arrive):
    you = arrive(f"{board.url}#new/bullfrogs")
    keys = you.page.keyboard
    you.page.get_by_label("2", exact=True).focus()
    keys.press("ArrowLeft")
    expect(you.page.get_by_label("Who plays red")).to_have_count(0)
    you.page.get_by_text("Components", exact=True).press("Enter")
    outlines = [you.page.get_by_role("dialog").aria_snapshot()]
    you.button("Start").press("Enter")
    assert you.is_due()
    dealt = you.at
    while not you.page.locator(".live:focus").count():
        keys.press("Tab")
    for _ in range(6):
        expect(you.page.locator(".live:focus, .choice:not([aria-disabled]):focus")).to_have_count(1)
        keys.press("ArrowDown")
        keys.press("Enter")
    assert you.is_due()
    assert you.record(board).game.players == 1
    assert you.at > dealt + 2
    outlines.append(you.page.locator("body").aria_snapshot())
    nameless = r"- (button|link|textbox|spinbutton|combobox|radio|switch)(?! \")"
    assert not re.findall(nameless, "".join(outlines))


def test_a_bots_turn_plays_out_step_by_step_and_can_be_replayed_and_undone(board, arrive):
    you = arrive(f"{board.url}#new/bullfrogs")
    you.start()
    you.choose_a_move()
    you.button(STOP).wait_for()
    before = you.at
    you.press(STOP)
    expect(you.situation).to_contain_text("Red must play")
    assert you.is_due()
    now = you.at
    you.page.evaluate("""() => {
        const main = document.querySelector("main");
        window.shown = [];
        const note = () => shown.push(+main.dataset.at);
        new MutationObserver(note).observe(main, { attributeFilter: ["data-at"] });
    }""")
    you.press("More", "Replay frogai's last moves")
    you.page.wait_for_function(f"() => shown.at(-1) === {now}")
    assert you.page.evaluate("shown") == list(range(before + 2, now + 1))
    you.press("Undo")
    you.reach(before)
    you.press("Redo")
    you.reach(now)
    you.press("More", "Resign", "Red resigns")
    expect(you.situation).to_have_text("Red resigned.")
    expect(you.page.locator(".next .winner")).to_have_text("1stGreen")
    expect(you.page.locator(".live, .choice")).to_have_count(0)


def test_the_form_sets_teams_variants_and_components_and_explains_a_fault(board, arrive):
    you = arrive(f"{board.url}#new/cosmic-frog")
    page = you.page
    expect(page.get_by_text("guesses, not the publisher's")).to_contain_text("abilities")
    you.pick("6")
    page.get_by_label("Who plays orange").select_option("1")
    you.pick("Play in teams")
    for summary in ("Variants and house rules", "Components"):
        page.get_by_text(summary, exact=True).click()
    you.pick("Bounce back")
    expect(you.button("Reset Bounce back")).to_be_visible()
    points = page.get_by_label("Diversity points", exact=True)
    points.fill("0, 1, 5")
    points.press("Enter")
    expect(page.locator("dialog .fault")).to_contain_text("must have 4 to 4 entries")
    points.fill("0, 1, 5, 9")
    points.press("Enter")
    expect(page.locator("dialog .fault")).to_have_count(0)
    points.fill("0, 1, 5, 8")  # and straight to a button, with a click as slow as a person's
    you.button("Save these components").click(delay=300)
    expect(page.get_by_role("status")).to_contain_text("every command")
    page.get_by_text("Abilities: blink", exact=True).click()
    expect(page.get_by_text("step to a free hex beside you")).to_be_visible()
    assert you.faults() == []
    you.start()
    expect(page.locator(".choice").first).to_contain_text("Dice: Shard")
    box = saved_components_path("cosmic-frog")
    wanted = frogai.load_game(
        "cosmic-frog", 6, components=box, teams=[0, 1, 2] * 2, bounce_back=True
    )
    assert you.record(board).game == wanted
    assert list(wanted.setup.components.diversity_points) == [0, 1, 5, 8]


def test_a_reload_a_second_tab_and_a_restarted_server_all_go_on(tmp_path, arrive):
    with serving(tmp_path) as board:
        you = arrive(f"{board.url}#new/jumping-frog")
        you.start()
        you.choose(3)
        assert you.is_due()
        you.page.reload()
        assert you.settled_record(board).moves
        tab = arrive(board.url)
        tab.page.get_by_text("Go on playing").click()
        before = you.at
        tab.press("Undo")
        expect(you.page.locator("main")).not_to_have_attribute("data-at", f"{before}")
        tab.page.close()
    expect(you.page.get_by_text("not answering")).to_be_visible()
    with serving(tmp_path, port=board.port) as board:
        expect(you.page.get_by_text("Open the whole address")).to_be_visible()
        you.page.context.new_page().goto(board.url)  # as the command does
        expect(you.page.locator("#offline")).to_be_hidden()
        before = you.at
        you.choose(3)
        assert you.is_due()
        expect(you.page.locator("main")).not_to_have_attribute("data-at", f"{before}")
        you.settled_record(board)
        you.page.context.close()
    you.errors = [error for error in you.errors if "Failed to load" not in error]


def test_no_answer_holds_the_card_that_a_rival_has_not_shown(board, arrive):
    you = arrive(f"{board.url}#new/cosmic-frog")
    answers = []
    you.page.on("requestfinished", lambda request: answers.append(request))
    you.start()
    you.choose(1)
    assert you.is_due()
    you.press("Hint")
    you.button("Play it").wait_for()
    you.press("Previous move", "First move", "Last move")
    you.is_due()
    record = you.record(board)
    seen = " ".join(moment.observe(move, 0).text for moment, move in record.replay())
    hidden = {move.text.split()[1] for move in record.moves if move.text.startswith("draw")} - {
        *seen.split()
    }
    calls = [request for request in answers if re.search("api/(scene|act)", request.url)]
    sent = "".join(request.response().text() for request in calls).lower()
    assert hidden
    assert not [card for card in hidden if card in sent]


def test_a_double_click_counts_once_and_a_refusal_says_why(board, arrive):
    you = arrive(f"{board.url}#new/bullfrogs")
    you.button("Start").dblclick(delay=30)
    you.choose_a_move()
    assert len(board.saved()) == 1
    stop = you.button(STOP).bounding_box()
    you.page.mouse.click(stop["x"] + 9, stop["y"] + 9)
    expect(you.situation).to_contain_text("Red must play")
    you.choose_a_move()
    you.is_due()
    played = you.at
    you.page.mouse.move(stop["x"] + 9, stop["y"] + 9)
    for action in (you.page.mouse.down, you.page.mouse.up):
        action(click_count=2)  # the second half of a double-click that has played a card
    you.press("Previous move", "Last move")
    assert you.is_due()
    assert board.library.find(board.saved()[0]["id"]).tip.number == played
    you.page.route("**/api/act", lambda route: route.fulfill(json={"refusal": "it is too wet"}))
    you.press(STOP)
    expect(you.page.get_by_role("alert")).to_have_text("It is too wet")
    assert you.is_due()


def test_a_button_that_goes_while_it_is_pressed_does_nothing(board, arrive):
    other_tab = board.start("cosmic-frog", players=4)
    you = arrive(f"{board.url}#game/{other_tab.id}")
    actions = []
    you.page.on("request", lambda sent: sent.url.endswith("/act") and actions.append(sent))
    you.button(re.compile("^Keep ")).first.hover()
    you.page.mouse.down()
    you.reach(other_tab.play_on(1)["at"])
    you.page.mouse.up()
    expect(you.button(re.compile("^Keep "))).to_have_count(0)
    assert you.is_due()
    assert actions == []


def test_a_move_made_while_the_connection_is_down_is_played_when_it_is_back(board, arrive):
    you = arrive(f"{board.url}#new/bullfrogs")
    you.start()
    you.choose_a_move()
    you.page.context.set_offline(True)
    you.press(STOP)
    expect(you.page.get_by_text("not answering")).to_be_visible()
    you.page.context.set_offline(False)
    expect(you.situation).to_contain_text("Red must play")
    assert you.record(board).moves[7].text == "stop"
    you.errors = [error for error in you.errors if "Failed to load" not in error]


def test_a_saved_game_is_named_exported_deleted_and_brought_back(board, arrive):
    page = board.start("jumping-frog")
    you = arrive(board.url)
    you.press("Rename Jumping Frog")
    you.page.get_by_label("Name", exact=True).fill("<b>Ours</b>")
    you.page.keyboard.press("Enter")
    with you.page.expect_download() as download:
        you.press("Export <b>Ours</b>")
    assert frogai.load_record(download.value.path()).moves == page.record.moves
    you.press("Delete <b>Ours</b>")
    expect(you.page.get_by_text("None yet")).to_be_visible()
    you.press("Undo")
    expect(you.page.locator(".shelf strong")).to_have_text("<b>Ours</b>")


def test_a_first_game_explains_each_decision_once_and_the_rules_are_a_click_away(board, arrive):
    you = arrive(f"{board.url}#new/bullfrogs")
    you.start()
    expect(you.page.locator(".lesson")).to_contain_text("Play a card")
    expect(you.page.locator(".next")).to_contain_text("outlined in a player's panel")
    you.choose_a_move()
    you.press(STOP)
    expect(you.situation).to_contain_text("Red must play")
    expect(you.page.locator(".lesson")).to_have_count(0)
    you.press("How to play")
    expect(you.page.locator("dialog figure svg").first).to_be_visible()
    assert you.faults() == []


@pytest.mark.parametrize("calm", [False, True])
def test_a_fatal_jump_is_shown_before_it_is_made_and_then_plays_out(board, arrive, calm):
    page = board.start("jumping-frog")
    while not (fatal := [each for each in choices(page.scene()) if each["stakes"] == "harmful"]):
        page.play_on(1)
    count = "window.flights = 0; { const { animate } = Element.prototype;"
    count += (
        "Element.prototype.animate = function (...a) { flights++; return animate.apply(this, a) } }"
    )
    you = arrive(f"{board.url}#game/{page.id}", phone=True, calm=calm, script=count)
    before = you.at
    you.page.locator(f'.live[data-target="{fatal[0]["path"][0]}"]').tap()
    confirm = you.page.locator(".popup .harmful").first
    expect(confirm).to_contain_text("washed back to the start")
    assert you.at == before
    confirm.tap()
    expect(you.page.locator(".story")).to_contain_text("washed back to the start")
    assert bool(you.page.evaluate("flights")) != calm


def test_a_phone_needs_the_token_only_once(tmp_path, arrive):
    with serving(tmp_path, "127.0.0.1") as board:
        you = arrive(f"{board.url}#new/pig", phone=True)
        you.start()
        assert "token" not in you.page.url
        you.page.reload()
        assert you.is_due()
        you.page.close()
