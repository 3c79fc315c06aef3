import re

from playwright.sync_api import expect

import frogai
from tests import kits
from tests.board.harness import serving

GAMES = ["bullfrogs", "cosmic-frog", "froggy-bottom", "jumping-frog"]
STOP = "Take no more actions"


def near_the_end(name):
    """A seeded game, up to the last choice but one of seat 0's."""
    states = [state for state, _ in kits.history(name, 0) if state.player == 0]
    return frogai.Record([state for state in states if len(state.legal_moves()) > 1][-2])


def test_each_game_is_started_from_the_first_screen_and_played_by_clicking(board, arrive):
    you = arrive(board.url)
    for name in GAMES:
        you.page.get_by_label(f"Play: {name.replace('-', ' ')}").click()
        you.start()
        you.choose(6)
        assert you.is_due()
        record = you.record(board)
        assert record.game == frogai.load_game(name)
        assert sum(moment.player == 0 for moment, _ in record.replay()) >= 2
        assert you.at == len(record.moves)
        you.page.get_by_role("link", name="frogai").click()
    expect(you.page.get_by_text("Go on playing")).to_have_count(len(GAMES))


def test_each_game_is_played_to_its_end_by_touch_on_a_phone(board, arrive):
    you = arrive(board.url, phone=True)
    for name in GAMES:
        you.page.goto(f"{board.url}#game/{board.seat(near_the_end(name)).id}")
        expect(you.page).to_have_title(re.compile(name.replace("-", " "), re.I))
        you.finish()
        assert you.situation.inner_text()[1:-1] == you.record(board).end().situation[1:]
        assert you.page.evaluate("document.documentElement.scrollWidth") == 375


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
        expect(you.page.locator(".live:focus, .choice:enabled:focus")).to_have_count(1)
        keys.press("ArrowDown")
        keys.press("Enter")
    assert you.is_due()
    assert you.record(board).game.players == 1
    assert you.at > dealt + 2
    outlines.append(you.page.locator("body").aria_snapshot())
    nameless = r"- (button|link|textbox|spinbutton|combobox|radio|switch|slider)(?! \")"
    assert not re.findall(nameless, "".join(outlines))


def test_a_bots_turn_plays_out_step_by_step_and_can_be_replayed_and_undone(board, arrive):
    you = arrive(f"{board.url}#new/bullfrogs")
    you.start()
    you.choose(2)
    you.button(STOP).wait_for()
    before = you.at
    you.press(STOP)
    expect(you.button("Replay")).to_be_visible()
    assert you.is_due()
    now = you.at
    you.page.evaluate("""() => {
        const main = document.querySelector("main");
        window.shown = [];
        const note = () => shown.push(+main.dataset.at);
        new MutationObserver(note).observe(main, { attributeFilter: ["data-at"] });
    }""")
    you.press("Replay")
    you.page.wait_for_function(f"() => shown.at(-1) === {now}")
    assert you.page.evaluate("shown") == list(range(before + 2, now + 1))
    you.press("Undo")
    expect(you.page.locator("main")).to_have_attribute("data-at", f"{before}")
    you.press("More", "Resign", "Red resigns")
    expect(you.situation).to_have_text("Red resigned.")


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
    expect(page.get_by_role("alert")).to_contain_text("must have 4 to 4 entries")
    points.fill("0, 1, 5, 8")
    points.press("Enter")
    you.press("Save these components")
    expect(page.get_by_role("status")).to_contain_text("--components")
    you.start()
    expect(page.locator(".choice").first).to_contain_text("Dice: Shard")
    box = board.library.components_path("cosmic-frog")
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
        assert you.at == len(you.record(board).moves)
        tab = arrive(board.url)
        tab.page.get_by_text("Go on playing").click()
        tab.press("Undo")
        expect(you.page.locator("main")).not_to_have_attribute("data-at", f"{you.at}")
        tab.page.close()
    expect(you.page.get_by_text("not answering")).to_be_visible()
    with serving(tmp_path, port=board.port):
        expect(you.page.get_by_text("not answering")).to_be_hidden()
        before = you.at
        you.choose(3)
        assert you.is_due()
        assert before < you.at == len(you.record(board).moves)
        you.page.close()
    you.errors = [error for error in you.errors if "net::ERR_" not in error]


def test_no_answer_holds_the_card_that_a_rival_has_not_shown(board, arrive):
    you = arrive(f"{board.url}#new/cosmic-frog")
    answers = []
    you.page.on("requestfinished", lambda request: answers.append(request))
    you.start()
    you.choose(1)
    assert you.is_due()
    you.pick("Analyse")
    you.button("Play A").wait_for()
    you.press("Previous move", "First move", "Last move")
    you.is_due()
    record = you.record(board)
    seen = " ".join(moment.observe(move, 0).text for moment, move in record.replay())
    hidden = {move.text.split()[1] for move in record.moves if move.text.startswith("draw")} - {
        *seen.split()
    }
    calls = [request for request in answers if re.search("api/(scene|act|wait)", request.url)]
    sent = "".join(request.response().text() for request in calls).lower()
    assert hidden
    assert not [card for card in hidden if card in sent]


def test_people_who_share_a_screen_pass_it_behind_a_curtain(board, arrive):
    you = arrive(f"{board.url}#new/bullfrogs")
    you.page.get_by_label("Who plays green").select_option("A person")
    you.start()
    you.choose(2)
    you.press(STOP, "Pass the screen to green")
    assert not you.page.locator(".live").count()
    you.press("I am green")
    assert you.is_due()
    expect(you.situation).to_contain_text("Green must play")


def test_a_phone_needs_the_token_only_once(tmp_path, arrive):
    with serving(tmp_path, "127.0.0.1") as board:
        you = arrive(f"{board.url}#new/pig", phone=True)
        you.start()
        assert "token" not in you.page.url
        you.page.reload()
        assert you.is_due()
        you.page.close()
