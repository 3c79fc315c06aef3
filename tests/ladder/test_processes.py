"""However the games are spread over processes, and whichever of those die, the run is the same."""

import json
import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from types import SimpleNamespace

import pytest

import frogai
from frogai._players.hosting import dismiss_hosts
from frogai.ladder import Ladder, load_results
from tests.ladder.runs import BOTS, GAME, PATIENCE, ROOT, eventually, games, run, untimed


@pytest.fixture(scope="module")
def reference(tmp_path_factory):
    """A ladder with a bot that can hold up a game, and how it ends if nothing goes wrong."""
    gate, out = tmp_path_factory.mktemp("gate"), tmp_path_factory.mktemp("reference")
    bots = [f"gate={BOTS}.Gate:folder={gate},after=1,depth=1", "mcts:simulations=10"]
    ladder = Ladder(GAME, bots, games=8, timeout=PATIENCE)
    (gate / "open").touch()
    results = run(ladder, out)
    dismiss_hosts()
    return SimpleNamespace(ladder=ladder, gate=gate, ending=(games(out), untimed(results)))


@pytest.fixture
def gate(reference):
    """The bot's gate, shut."""
    for file in reference.gate.iterdir():
        file.unlink()
    yield reference.gate
    (reference.gate / "open").touch()


def waiting(gate):
    """The process ids of a worker and its bot, once one waits at the gate in mid-game."""
    file = eventually(lambda: next(gate.glob("waiting-*"), None))
    return [int(pid) for pid in file.name.split("-")[1:]]


def has_ended(pid):
    status = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True)
    return status.stdout.strip()[:1] in ("", "Z")


def ending(out):
    return games(out), untimed(load_results(out))


def run_and_kill_a_worker(ladder, gate, out, **venue):
    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(ladder.run, out, **venue)
        try:
            eventually(lambda: running.done() or any(gate.glob("waiting-*")))
            assert not running.done(), running.result()
            worker, _ = waiting(gate)
            os.kill(worker, signal.SIGKILL)
        finally:
            (gate / "open").touch()
        running.result(PATIENCE)


def test_two_workers_of_which_one_is_killed_give_the_same_run(reference, gate, tmp_path):
    run_and_kill_a_worker(reference.ladder, gate, tmp_path, workers=2)
    assert ending(tmp_path) == reference.ending


@pytest.mark.parametrize(("blow", "code"), [(signal.SIGKILL, -9), (signal.SIGINT, 130)])
def test_a_run_that_is_stopped_leaves_no_process_and_resumes(blow, code, reference, gate, tmp_path):
    flags = f"--games 8 --timeout {PATIENCE} --workers 1 --out".split()
    command = [sys.executable, "-m", "frogai", "ladder", GAME.name, *reference.ladder.bots, *flags]
    with subprocess.Popen(
        [*command, tmp_path],
        cwd=ROOT,
        # A test run in the background would pass on its deafness to Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            children = waiting(gate)
            eventually(lambda: (tmp_path / "log.jsonl").read_bytes().count(b"\n") == 2)
            process.send_signal(blow)
            assert process.wait(PATIENCE) == code
        finally:
            process.kill()
    eventually(lambda: all(map(has_ended, children)))
    (gate / "open").touch()
    reference.ladder.run(tmp_path, workers=1)
    assert ending(tmp_path) == reference.ending


def test_a_bot_that_holds_the_gil_does_not_outlive_a_killed_ladder(tmp_path):
    bots = [f"{BOTS}.Stuck:folder={tmp_path},depth=1", "random"]
    command = [sys.executable, "-m", "frogai", "ladder", "pig", *bots, "--workers", "1"]
    with subprocess.Popen([*command, "--timeout", str(PATIENCE)], cwd=ROOT) as process:
        try:
            children = waiting(tmp_path)
        finally:
            process.kill()
    eventually(lambda: all(map(has_ended, children)))


@contextmanager
def cluster(folder, *environments, **settings):
    """A scheduler with a worker for each environment. Yields its address and all the processes."""
    distributed = pytest.importorskip("distributed")
    contact = folder / "scheduler.json"
    with ExitStack() as stack:

        def start(role, *flags, **variables):
            local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
            command = [sys.executable, "-m", "dask", role, *local, "--scheduler-file", contact]
            environment = {**os.environ, "DASK_TEMPORARY_DIRECTORY": str(folder), **variables}
            process = subprocess.Popen(
                [*command, *flags], cwd=ROOT, env=environment, stderr=subprocess.DEVNULL
            )
            stack.callback(process.wait)
            stack.callback(process.kill)
            return process

        processes = [start("scheduler", "--port", "0", **settings)]
        processes += [start("worker", "--nthreads", "1", "--no-nanny", **e) for e in environments]
        eventually(lambda: contact.exists() and contact.read_text().rstrip().endswith("}"))
        address = json.loads(contact.read_text())["address"]
        with distributed.Client(address, set_as_default=False) as client:
            client.wait_for_workers(len(environments), PATIENCE)
        yield address, processes


@pytest.mark.parametrize("failures", ["3", "0"], ids=["dask retries", "dask gives up"])
def test_a_cluster_that_loses_a_worker_gives_the_same_run(failures, reference, gate, tmp_path):
    patience = {"DASK_DISTRIBUTED__SCHEDULER__ALLOWED_FAILURES": failures}
    with cluster(tmp_path, {}, {}, **patience) as (address, _):
        run_and_kill_a_worker(reference.ladder, gate, tmp_path / "out", scheduler=address)
    assert ending(tmp_path / "out") == reference.ending


def test_an_adaptive_cluster_with_no_worker_is_asked_for_some(tmp_path):
    distributed = pytest.importorskip("distributed")
    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "local_directory": tmp_path}
    ladder = Ladder(GAME, ["random", "random"], games=4)
    with (
        ThreadPoolExecutor(1) as pool,
        distributed.LocalCluster(n_workers=0, threads_per_worker=1, **local) as adaptive,
    ):
        adaptive.adapt(minimum=0, maximum=1, interval="100ms")
        running = pool.submit(ladder.run, scheduler=adaptive.scheduler_address)
        assert running.result(PATIENCE).games == 4


def test_a_cluster_uses_only_workers_that_have_the_bot_and_stops_without_them(tmp_path, caplog):
    ladder = Ladder(GAME, [f"{BOTS}.Homebound:depth=1", "random"], games=20, timeout=PATIENCE)
    with cluster(tmp_path, {"HAS_THE_BOT": "yes"}, {}) as (address, (_, fit, _)):
        results = ladder.run(scheduler=address)
        assert (results.games, results.forfeits) == (20, [])
        fit.kill()
        with pytest.raises(frogai.FrogaiError, match=r"no worker can play: .*HAS_THE_BOT"):
            ladder.run(scheduler=address)
    assert "gets no games" in caplog.text


def test_losing_the_scheduler_is_one_line_and_the_run_resumes(reference, gate, tmp_path):
    command = [sys.executable, "-m", "frogai", "ladder", GAME.name, *reference.ladder.bots]
    command += ["--games", "8", "--timeout", str(PATIENCE), "--out", tmp_path / "out"]
    with (
        cluster(tmp_path, {}) as (address, (scheduler, _)),
        subprocess.Popen([*command, "--scheduler", address], stderr=subprocess.PIPE) as process,
    ):
        try:
            waiting(gate)
            scheduler.kill()
            complaint = process.communicate(timeout=PATIENCE)[1].decode()
        finally:
            process.kill()
    (line,) = (line for line in complaint.splitlines() if "/8 games" not in line)
    assert line.startswith(f"frogai: the cluster at {address} failed")
    assert (process.returncode, line.endswith("the same command resumes")) == (2, True)
    (gate / "open").touch()
    run(reference.ladder, tmp_path / "out")
    assert ending(tmp_path / "out") == reference.ending
