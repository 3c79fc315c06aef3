from frogai.ladder import Ladder
from frogai.ladder._progress import Meter, progress_bar
from frogai.ladder._run import run_plan
from tests.ladder.runs import GAME, eventually, play_here

PLAN = Ladder(GAME, dict.fromkeys("abc", "random"))._plan()
FIRST, SECOND = [PLAN.fixture(key) for key in PLAN.keys(2)][:2]


def test_a_game_is_named_once_it_has_taken_much_longer_than_most(monkeypatch):
    now = [0]
    monkeypatch.setattr("time.monotonic", lambda: now[0])
    meter = Meter()
    meter.begin(FIRST)
    meter.begin(SECOND)
    now[0] = 9
    assert meter.long_game() == ""
    meter.end(FIRST.key)
    now[0] = 26
    assert meter.long_game() == ""
    now[0] = 28
    assert meter.long_game() == "deal 0 of b v a has taken 28 s so far"


def test_lines_of_progress_go_on_while_no_game_ends(monkeypatch, capsys):
    monkeypatch.setattr("frogai.ladder._progress._LINE_EVERY", 0.01)
    monkeypatch.setattr("frogai.ladder._progress._LONG", 0)
    with progress_bar() as meter:
        meter(0, 6)
        meter.begin(FIRST)
        eventually(lambda: "0/6 games, deal 0 of a v b has taken" in capsys.readouterr().err)


def test_a_run_out_of_time_stops_once_each_line_up_has_a_deal():
    results = run_plan(PLAN, 100, play_here, None, Meter(seconds=0))
    assert [lineup.games for lineup in results.lineups] == [2, 2, 2]
