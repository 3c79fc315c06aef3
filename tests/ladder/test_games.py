import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest

import frogai
from frogai import games as registry
from frogai._players.hosting import dismiss_hosts
from frogai._players.player import ForfeitError, Patience, check_bot, make_player
from frogai.ladder import Ladder, load_records
from frogai.v1 import bullfrogs_pb2
from tests.ladder.runs import BOTS, GAME, PATIENCE, ROOT, entries, games, run
from tests.server.harness import serving


@pytest.fixture(scope="module", autouse=True)
def _no_hosts_left():
    yield
    dismiss_hosts()


@pytest.fixture
def view():
    state = GAME.new_state()
    frogai.Dealer(1).settle(state)
    return state.view(state.player)


@pytest.mark.parametrize("name", registry.NAMES)
def test_every_games_log_replays_to_its_payoffs(name, tmp_path):
    results = run(Ladder(frogai.load_game(name), ["random", "random"], games=2), tmp_path)
    assert (results.games, results.forfeits) == (2, [])
    for entry, (seats, record) in zip(entries(tmp_path), load_records(tmp_path), strict=True):
        assert (seats, record.end().payoffs()) == (entry["seats"], entry["payoffs"])


def test_the_games_of_a_deal_share_their_luck_and_other_deals_do_not(tmp_path):
    run(Ladder(GAME, ["random", "random"], games=4), tmp_path)
    openings = [game["moves"][:6] for game in games(tmp_path)]
    assert openings[0] == openings[1] != openings[2] == openings[3]


@pytest.mark.parametrize(
    "bot", ["greedy", "mcts:simulations=50", "expectimax:depth=2", "best:simulations=9,depth=1"]
)
def test_a_built_in_bot_plays_what_a_hint_says(bot, view):
    with make_player(GAME, bot) as player:
        assert player.turn(view, 3).moves == frogai.suggest(view, bot, seed=3).turn


def test_a_bot_in_a_class_or_on_a_server_plays_the_same_games(tmp_path):
    with serving() as server:
        bots = ["greedy", f"{BOTS}.Greedy", f"{BOTS}.Hinting", f"grpc://{server.address}/greedy"]
        for index, bot in enumerate(bots):
            run(Ladder(GAME, [f"x={bot}", "random"], games=2, grace=60), tmp_path / str(index))
    assert games(tmp_path / "0") == games(tmp_path / "1") == games(tmp_path / "2")
    assert games(tmp_path / "0") == games(tmp_path / "3")


def test_a_class_is_built_for_each_seat_and_game_and_gets_its_view_limits_and_options(capfd):
    bots = [f"{BOTS}.Strict:word=Hello,simulations=5", "random"]
    game = frogai.load_game("bullfrogs", 4)
    results = run(Ladder(game, bots, games=2, limits=frogai.Limits(depth=2)))
    assert (results.games, results.forfeits) == (2, [])
    printed = capfd.readouterr()
    assert (printed.out, "a bot may print" in printed.err) == ("", True)


def test_games_that_repeat_are_counted():
    results = run(Ladder(GAME, [f"{BOTS}.First:depth=1"] * 2, games=4))
    assert (results.games, results.duplicates) == (4, 2)


@pytest.mark.parametrize(
    ("fault", "reason", "cause"),
    [
        ("raises", "crash", "ValueError: <b>oops</b> [31m (bots.py, line"),
        ("forgets", "crash", "must return one or more moves, not None"),
        ("cheats", "illegal", "'win the game' is not legal here"),
        ("passes", "illegal", "no move"),
        ("overstays", "illegal", "'more' after the end of its turn"),
        ("exits", "crash", "ended with exit code 3"),
        ("dies", "crash", "ended with signal 9"),
    ],
)
def test_a_faulty_bot_forfeits_one_game_and_plays_the_next(fault, reason, cause, tmp_path):
    bots = [f"bad={BOTS}.Faulty:fault={fault},depth=1", "random"]
    results = run(Ladder(GAME, bots, games=2), tmp_path)
    lost, played = games(tmp_path)
    assert (lost["payoffs"], lost["forfeit"]["seat"], played["forfeit"]) == ([0, 1], 0, None)
    (forfeits,) = results.forfeits
    assert (forfeits.name, forfeits.reason, forfeits.games) == ("bad", reason, 1)
    assert cause in forfeits.first_cause


def test_a_bot_that_hangs_forfeits_and_is_not_used_again(view):
    bot = f"{BOTS}.Faulty:seconds=0.01,fault="
    with make_player(GAME, bot + "hangs", patience=Patience(grace=0.04)) as player:
        with pytest.raises(ForfeitError, match=r"no answer within 0\.05 s") as caught:
            player.turn(view, 1)
        assert caught.value.reason == "timeout"
    with (
        make_player(GAME, bot + "passes", patience=Patience(grace=PATIENCE)) as player,
        pytest.raises(ForfeitError, match="no move"),
    ):
        player.turn(view, 1)


def test_a_bot_that_forfeits_loses_in_all_its_seats(tmp_path):
    bots = [f"{BOTS}.Faulty:fault=cheats,depth=1", "random"]
    run(Ladder(frogai.load_game("bullfrogs", 4), bots, games=2), tmp_path)
    assert games(tmp_path)[0]["payoffs"] == [0, 0.5, 0, 0.5]


@pytest.mark.parametrize(
    ("bot", "cause"),
    [(f"{BOTS}.Missing", "has no attribute 'Missing'"), (f"{BOTS}.First:x=1", "no arguments")],
)
def test_a_class_that_cannot_start_is_refused_before_any_game(bot, cause, tmp_path):
    with pytest.raises(frogai.InvalidInputError, match=f"cannot start: .*{cause}"):
        Ladder(GAME, [bot, "random"]).run(tmp_path)
    assert run(Ladder(GAME, ["random", "random"], games=2), tmp_path).games == 2


@pytest.mark.parametrize("reason", ["illegal", "crash", "timeout"])
def test_a_faulty_server_forfeits(reason, view):
    finished = threading.Event()

    def answer(request, context):
        if reason == "crash":
            context.abort(grpc.StatusCode.INTERNAL, "broken")
        if reason == "timeout":
            finished.wait(PATIENCE)
        response = bullfrogs_pb2.BullfrogsServiceSuggestMoveResponse(turn=[{"text": "cheat"}])
        return response.SerializeToString()

    methods = {"SuggestMove": grpc.unary_unary_rpc_method_handler(answer)}
    handler = grpc.method_handlers_generic_handler("frogai.v1.BullfrogsService", methods)
    server = grpc.server(ThreadPoolExecutor(1), [handler])
    bot = f"grpc://127.0.0.1:{server.add_insecure_port('127.0.0.1:0')}:depth=1"
    server.start()
    patience = Patience(timeout=0.05 if reason == "timeout" else PATIENCE)
    try:
        with make_player(GAME, bot, patience=patience) as player:
            with pytest.raises(ForfeitError) as caught:
                player.turn(view, 1)
            assert caught.value.reason == reason
        if reason == "crash":
            with pytest.raises(frogai.InvalidInputError, match=r"cannot start: INTERNAL.*broken"):
                check_bot(GAME, bot)
    finally:
        finished.set()
        server.stop(0).wait()


def test_the_example_bots_play_whole_games():
    command = [sys.executable, ROOT / "examples/bots/grpc_bot.py", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            bots = [server.stdout.readline().strip(), "python:examples.bots.one_ply.OnePly"]
            game = frogai.load_game("bullfrogs", early_redeploy=True)
            results = run(Ladder(game, bots, games=2, grace=PATIENCE))
        finally:
            server.kill()
    assert (results.games, results.forfeits) == (2, [])
