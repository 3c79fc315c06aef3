import builtins
import json
import random
import re
import shlex
import tempfile
from pathlib import Path

import pytest

import frogai
from frogai._cli import run
from frogai._model import registry
from frogai._model.records import record_document
from frogai._model.state import Move
from frogai._rpc.spectators import spectators_view
from frogai._terminal.menu import Menu
from frogai.ladder import Ladder, load_records
from tests import kits

QUICK = ["--bot", "greedy", "--simulations", "50", "--seed", "1"]


@pytest.fixture
def play(monkeypatch, capsys, tmp_path):
    """Runs `frogai play` on typed lines, in which an exception stands for a key such as Ctrl-C."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "200")

    def play(*arguments, typing=(), code=0, flags=QUICK):
        lines = iter(typing)

        def keyboard(prompt):
            line = next(lines, EOFError)
            if not isinstance(line, str):
                raise line
            return line

        monkeypatch.setattr(builtins, "input", keyboard)
        assert run(["play", *map(str, arguments), *flags]) == code
        output = capsys.readouterr()
        return output.out + output.err

    return play


def saved(name="game.json"):
    return [move.text for move in frogai.load_record(name).moves]


def matches(texts, typed):
    menu = Menu(Move(text, code) for code, text in enumerate(texts))
    return [move.text for _, move in menu.matching(typed)]


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("2", ["deploy frog 1,10"]),
        ("  DEPLOY  Frog 1, 1 ", ["deploy frog 1,1"]),
        ("d b", ["deploy bullfrog 1,1"]),
        ("1,1", ["deploy frog 1,1", "deploy bullfrog 1,1"]),
        ("st", ["stop"]),
        ("5", []),
        ("frog deploy", []),
    ],
)
def test_a_move_is_typed_by_number_text_or_some_of_its_words(typed, found):
    texts = ["deploy frog 1,1", "deploy frog 1,10", "deploy bullfrog 1,1", "stop"]
    assert matches(texts, typed) == found


def test_the_number_on_a_die_is_never_taken_for_a_place_in_the_list():
    assert matches(["roll 2", "roll 3", "roll 5"], "3") == ["roll 3"]
    assert matches(["roll 2", "roll 3", "roll 5"], "1") == []


def test_a_game_is_played_to_its_end_and_saved(play):
    output = play("bullfrogs", "--save", "game.json", typing=["hint; ok"] * 10)
    end = frogai.load_record("game.json").end()
    assert end.is_over
    assert end.situation[1:] in output
    assert "frogai review game.json" in output


@pytest.mark.parametrize("name", registry.NAMES)
def test_every_game_shows_the_people_only_what_their_seat_sees(play, name):
    output = play(name, "--save", "game.json", typing=["hint", "ok"] * 3)
    record = frogai.load_record("game.json")
    assert any(moment.player == 0 for moment, _ in record.replay())
    end = record.end()
    assert str(end.view(0)).rsplit("\n", 1)[0] in output
    seen = {str(moment.observe(move, 0)) for moment, move in record.replay()}
    offered = {str(m) for at, _ in record.replay() if at.player == 0 for m in at.legal_moves()}
    secrets = set(saved()) - seen - offered - set(map(str, end.legal_moves()))
    assert not [secret for secret in secrets if f" {secret} " in output]


WIPE = "\x1b[3J"


class SharedScreen:
    """Two people at one screen, who check at each question that it holds no secret of the other."""

    def __init__(self, capsys):
        self._capsys = capsys
        self._random = random.Random(1)
        self._screen = ""
        self._readers = set()  # who has had the screen since it was wiped
        self.handovers = 0

    def typing(self, questions):
        for _ in range(questions):
            record = frogai.load_record("game.json")
            state = record.game.state_from(record.to_position())
            name = state.game.seat_names[state.player]
            self.see(self._capsys.readouterr().out)
            self._readers.add(state.player)
            self.check(record, state)
            if self._screen.endswith(f"Pass the screen to {name}.\n"):
                self.handovers += 1
                yield from ("", "hint", "board")  # the last person's, which must uncover nothing
                self.see(self._capsys.readouterr().out)
                self.check(record, state, readers={0, 1})
                yield name
            else:
                moves = [move.text for move in state.legal_moves() if "reveal" not in move.text]
                yield self._random.choice(moves) + "; board; moves; hint"

    def see(self, output):
        _, wipe, fresh = output.rpartition(WIPE)
        self._screen = fresh if wipe else self._screen + fresh
        self._readers = set() if wipe else self._readers

    def check(self, record, state, readers=None):
        for reader in readers or self._readers:
            own, others = (str(state.view(seat)).splitlines() for seat in (reader, 1 - reader))
            own += str(spectators_view(state)).splitlines()
            assert not [line for line in others if line not in own and line in self._screen]
            steps = list(record.replay())
            known = {moment.observe(move, reader) for moment, move in steps}
            known |= {
                m for at, _ in [*steps, (state, 0)] if at.player == reader for m in at.legal_moves()
            }
            assert not [m for _, m in steps if m not in known and f" {m} " in self._screen]


@pytest.mark.parametrize("name", ["bullfrogs", "cosmic-frog", "leduc-poker"])
def test_people_who_share_a_screen_never_see_each_others_cards(play, capsys, name):
    people = SharedScreen(capsys)
    flags = ["--seat", 0, "--seat", 1, "--save", "game.json"]
    output = play(name, *flags, typing=people.typing(questions=24))
    assert people.handovers >= 2
    record = frogai.load_record("game.json")
    people.see(output)
    people.check(record, record.game.state_from(record.to_position()), readers={0, 1})


def test_each_person_is_told_what_happened_while_the_screen_was_the_others(play):
    typing = ["red", "3/4 0,2; f 0,1; stop", "green", "1; stop", "red", "quit"]
    *_, greens, reds, last = play("bullfrogs", "--seat", 0, "--seat", 1, typing=typing).split(WIPE)
    assert "Red deploys a frog to the pad at 0,1." in greens
    assert "Green stops with" in reds
    assert last.startswith("Saved.")


def test_a_game_without_secrets_is_never_handed_over(play):
    output = play("froggy-bottom", "--seat", 0, "--seat", 1, typing=["1", "1", "1"])
    assert "Green places a red coin" in output
    assert WIPE not in output
    assert "Pass the screen" not in output


def table_of(output):
    rows = [re.split(r"\s{2,}", line.strip()) for line in output.splitlines()]
    return {label: cells for label, *cells in rows}


def test_a_game_ends_with_its_score_sheets_and_standings(play):
    output = play("bullfrogs", "--players=3", "--save", "game.json", typing=["hint; ok"] * 10)
    end = frogai.load_record("game.json").end()
    seats = sorted(range(3), key=lambda seat: (-end.payoffs()[seat], -end.scores()[seat]))
    table = table_of(output)
    assert table["Total"] == [str(end.scores()[seat]) for seat in seats]
    assert table["Pads won"] == [str(end.score_sheet()[seat][0].points) for seat in seats]
    assert table["Place"][0] == "1st"
    assert "wins the battle on the pad" in output


def test_who_resigns_comes_last_whatever_the_scores(play):
    frogai.Record(kits.example_state("bullfrogs")).save("start.json")
    table = table_of(play("--from", "start.json", typing=["resign"]))
    assert (table["Total"], table["Place"]) == (["4", "14"], ["1st", "2nd"])


def test_the_menu_says_what_a_move_would_cost_and_set_off(play):
    frogai.Record(kits.example_state("cosmic-frog")).save("start.json")
    output = play("--from", "start.json", typing=["harvest"])
    assert "Green harvests the desert. Green pays 2 Oomph, and has 2 left." in output


def test_the_rules_and_the_score_can_be_asked_for(play):
    output = play("jumping-frog", typing=["rules", "score"])
    assert "Power jumps" in output
    assert table_of(output)["Unused power jumps"] == ["3", "3"]


@pytest.mark.parametrize(("key", "code"), [("quit", 0), (EOFError, 0), (KeyboardInterrupt, 130)])
def test_leaving_in_any_way_keeps_the_game_and_says_how_to_go_on(play, key, code):
    turns = ["1", "stop", "1", "stop"]
    play("bullfrogs", "--save", "game.json", typing=turns)
    output = play("bullfrogs", typing=[*turns[:2], key], code=code)
    _, _, *resume = shlex.split(output.split("To go on: ")[1])
    play(*resume, typing=turns[2:], flags=[])
    (file,) = Path().glob("bullfrogs-*.json")
    assert saved(file) == saved()


def test_the_game_is_on_disk_before_each_question(play):
    def typing():
        yield "1"
        counts.append(len(saved()))
        yield "stop"
        counts.append(len(saved()))

    counts = []
    play("bullfrogs", "--save", "game.json", typing=typing())
    assert counts == [7, len(saved())]


def test_a_game_that_nobody_moved_in_leaves_no_file(play):
    play("bullfrogs", typing=["hint", "quit"])
    assert not list(Path().iterdir())


def test_a_game_is_rescued_when_its_folder_goes(play, monkeypatch, tmp_path):
    def typing():
        Path("folder/game.json").unlink()
        Path("folder").rmdir()
        yield "1"

    Path("folder").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    assert "instead" in play("bullfrogs", "--save", "folder/game.json", typing=typing())
    (file,) = Path().glob("bullfrogs-*.json")
    assert len(saved(file)) == 7


def test_no_other_file_is_saved_over(play):
    Path("notes.json").write_text("mine")
    assert "exists already" in play("bullfrogs", "--save", "notes.json", code=2)
    assert "exists already" in play("bullfrogs", typing=["save notes.json", "save My Game.json"])
    assert Path("notes.json").read_text() == "mine"
    whole = saved("My Game.json")
    for loss in (["--table"], ["--after", 2]):
        play("--from", "My Game.json", "--save", "My Game.json", *loss, code=2)
    assert saved("My Game.json") == whole


def test_undo_takes_back_the_replies_too_and_changes_no_luck(play):
    play("bullfrogs", "--save", "game.json", typing=["1", "stop"])
    output = play(
        "bullfrogs", "--save", "again.json", typing=["1; stop", "undo; undo; undo", "1", "stop"]
    )
    assert "nothing to take back" in output
    assert saved("again.json") == saved()


def test_a_mistyped_move_names_the_nearest_and_drops_the_rest_of_the_line(play):
    output = play("bullfrogs", "--save", "game.json", typing=["1", "stpo; 1", "\x1b[2J", "ok"])
    assert "'stpo' is not a move here: the nearest is 'stop'" in output
    assert "no hint to play" in output
    assert "\x1b" not in output
    assert len(saved()) == 7


def test_secrets_that_a_position_lacks_are_dealt(play):
    view = kits.example_state("bullfrogs").view(0)
    frogai.Record(view).save("view.json")
    assert "dealt at random" in play("--from", "view.json", "--save", "game.json")
    record = frogai.load_record("game.json")
    assert record.game.state_from(record.to_position()).view(0) == view


def test_a_game_of_a_ladder_can_be_taken_up(play):
    Ladder(frogai.load_game("bullfrogs"), ["random", "greedy"], games=2, seed=1).run(
        out="run", workers=1
    )
    _, second = (record for _, record in load_records("run"))
    assert "finished game" in play("--from", "run", code=2)
    assert "has no game 3: it holds 2" in play("--from", "run", "--game", 3, code=2)
    play("--from", "run/log.jsonl", "--game", 2, "--after", 20, "--save", "game.json")
    assert saved()[:20] == [move.text for move in second.moves[:20]]


class Table:
    """People with the real box, who type what seat 0 sees and make its moves when told to."""

    def __init__(self, game, questions):
        self.state = game.new_state()
        self.seen = []
        self._questions = questions
        self._random = random.Random(1)
        self._dealer = frogai.Dealer(1)

    def _make(self, move):
        self.seen.append(self.state.observe(move, 0).text)
        self.state.apply(move)

    def _any_move(self):
        if self.state.player == frogai.CHANCE:
            return self._dealer.draw(self.state)
        return self._random.choice(self.state.legal_moves())

    def catch_up(self):
        for text in json.loads(Path("game.json").read_text()).get("moves", [])[len(self.seen) :]:
            self._make(text if self.state.player == 0 else self._any_move())
            assert self.seen[-1] == text

    def typing(self):
        for _ in range(self._questions):
            self.catch_up()
            if self.state.is_over:
                return
            assert self.state.player != 0, "the engine's own move was asked for"
            move = self._any_move()
            assert self.state.observe(move, 0) == move, "another player's secret was asked for"
            self._make(move)
            yield move.text


@pytest.mark.parametrize("name", registry.NAMES)
def test_at_a_table_the_engine_follows_the_real_game_without_anothers_secrets(play, name):
    table = Table(kits.load(name), questions=90)
    output = play(name, "--table", "--save", "game.json", typing=table.typing())
    table.catch_up()
    assert "Make th" in output
    assert frogai.load_record("game.json").end().view(0) == table.state.view(0)


def test_at_a_table_advice_can_be_followed_or_not(play):
    deal = "3/4; 3/4; 2/5"
    output = play("bullfrogs", "--table", "--advise", "--save", "game.json", typing=[deal, "ok"])
    assert saved()[:6] == ["draw 3/4", "draw 3/4", "draw 2/5", *["draw ?"] * 3]
    assert "Hint, with win chance" in output
    assert frogai.load_record("game.json").end().situation == "red draws a card"
    play("bullfrogs", "--table", "--advise", "--save", "own.json", typing=[deal, "2/5 2,0"])
    assert saved("own.json")[6:] == ["play 2/5 2,0"]


def test_a_forced_move_is_made_unasked_and_may_be_typed_all_the_same(play):
    steps = kits.history("jumping-frog", 0)
    counts = [len(state.legal_moves()) * (state.player >= 0) for state, _ in steps]
    first = next(
        index
        for index, count in enumerate(counts)
        if counts[index + 1] == 1 and min(count, *counts[index + 2 : index + 4]) > 1
    )
    texts = [move.text for _, move in steps[first : first + 3]]
    frogai.Record(steps[first][0]).save("start.json")
    for name, typed in [("short.json", texts[::2]), ("whole.json", texts)]:
        both = ["--seat", 0, "--seat", 1]
        play("--from", "start.json", *both, "--save", name, typing=["; ".join(typed)])
        assert saved(name) == texts


def test_edits_correct_the_position_and_the_record_keeps_both_parts(play):
    frogai.Record(kits.example_state("cosmic-frog")).save("start.json")
    typing = ["edit", "set red oomph 1; set green oomph 2"]
    assert "set COLOUR oomph N" in play(
        "--from", "start.json", "--save", "game.json", typing=typing
    )
    record = frogai.load_record("game.json")
    assert [frog.oomph for frog in record.start.to_position().frogs[:2]] == [1, 2]
    assert record.earlier == [frogai.load_record("start.json")]
    play("--from", "game.json", "--save", "game.json", typing=["undo"])
    assert frogai.load_record("game.json") == frogai.load_record("start.json")


def test_edits_that_leave_a_fault_wait_to_be_mended_or_taken_back(play):
    frogai.Record(kits.example_state("froggy-bottom")).save("start.json")
    typing = ["pad 0,0 red home; pad 0,1 red home; pad 0,2 red home", "ok", "undo"]
    output = play("--from", "start.json", "--save", "game.json", typing=typing)
    assert output.count("Go on editing") == 2
    assert frogai.load_record("game.json") == frogai.load_record("start.json")


def test_a_resignation_ends_the_game_and_is_saved(play):
    output = play("bullfrogs", "--save", "game.json", typing=["draw", "resign green", "resign"])
    assert "three times" in output
    assert "Red resigned." in output
    assert frogai.load_record("game.json").resigned == 0
    assert "finished game" in play("--from", "game.json", code=2)


def test_people_may_agree_a_draw(play):
    play("bullfrogs", "--seat", 0, "--seat", "Green", "--save", "game.json", typing=["red", "draw"])
    assert frogai.load_record("game.json").agreed_draw


def test_a_card_is_looked_up_by_name(play):
    output = play("cosmic-frog", typing=["card Blink", "card blnik"])
    assert "Dice: Shard white, Aether yellow" in output
    assert "did you mean 'blink'" in output


def test_at_a_table_a_rivals_pass_goes_without_saying_and_a_reveal_may_come_out_of_turn(play):
    steps = kits.history("cosmic-frog", 0)
    first = next(
        index
        for index, (state, move) in enumerate(steps)
        if state.player > 0 and move.text == "pass" and steps[index + 1][1].text.startswith("card")
    )
    frogai.Record(steps[first][0]).save("start.json")
    table = ["--from", "start.json", "--table", "--advise", "--seat", 0]
    play(*table, "--save", "game.json", typing=[steps[first + 1][1].text])
    assert saved()[:2] == ["pass", steps[first + 1][1].text]
    shown = play(*table, typing=["help"]).split("at any time: '")[1].split("'")[0]
    play(*table, "--save", "shown.json", typing=[shown])
    assert saved("shown.json")[0] == shown
    assert "You play" in play("--from", "shown.json", "--seat", 0)


def test_a_position_takes_its_components_from_a_file(play):
    document = record_document(frogai.Record(frogai.load_game("bullfrogs").new_state()))
    del document["position"]["setup"]["components"]
    Path("start.json").write_text(json.dumps(document))
    Path("box.toml").write_text("starting_pad_points = 9")
    play("--from", "start.json", "--components", "box.toml", "--save", "game.json")
    assert frogai.load_record("game.json").game.setup.components.starting_pad_points == 9


class Faulty:
    def suggest(self, view, limits, seed):
        raise RuntimeError("no idea")


def test_a_bot_that_fails_loses_no_game(play, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2]))
    flags = ["--bot", "python:tests.cli.test_play.Faulty"]
    output = play("bullfrogs", "--save", "game.json", typing=["1; stop"], flags=flags, code=2)
    assert "no idea" in output
    assert "stop" in saved()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "give --from FILE, or a GAME"),
        (["bulfrogs"], "did you mean 'bullfrogs'"),
        (["bullfrogs", "--seat", 2], "unknown seat '2'; expected 0, red, 1, green"),
        (["bullfrogs", "--seat", "gren"], "did you mean 'green'"),
        (["bullfrogs", "--level", 11], "--level: must be from 1 to 10"),
        (["bullfrogs", "--bot", "gredy"], "did you mean 'greedy'"),
        (["bullfrogs", "--bot", "greedy", "--bot", "random"], "given 2 times"),
        (["bullfrogs", "--table", "--seat", 0, "--seat", 1], "only one seat"),
        (["--from", "missing.json"], "cannot be read"),
    ],
)
def test_bad_flags_are_refused_in_one_line(play, arguments, cause):
    (line,) = play(*arguments, flags=[], code=2).splitlines()
    assert cause in line
