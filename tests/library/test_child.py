import os
import subprocess
import sys
import time

import psutil
import pytest

from frogai._base.child import Child, ChildDiedError

PATIENCE = 60


@pytest.fixture
def child():
    child = Child()
    yield child
    child.kill()


def call(child, function, *arguments):
    child.send(function, *arguments)
    return child.receive(PATIENCE)


def start_a_sleeper():
    return subprocess.Popen([sys.executable, "-c", f"import time; time.sleep({PATIENCE})"]).pid


def is_running(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_large_answers_arrive_whole_whatever_the_child_prints_or_reads(child):
    assert call(child, os.write, 1, b"noise\n") == 6
    assert call(child, os.read, 0, 1) == b""
    assert call(child, bytes.upper, b"frog\r\n" * 100_000) == b"FROG\r\n" * 100_000


def test_a_death_is_reported_with_its_exit_code(child):
    with pytest.raises(ChildDiedError, match="exit code 7"):
        call(child, os._exit, 7)


def test_a_call_that_takes_too_long_ends_the_child_and_all_that_it_started(child):
    sleeper = psutil.Process(call(child, start_a_sleeper))
    child.send(time.sleep, PATIENCE)
    with pytest.raises(TimeoutError):
        child.receive(0.01)
    assert not child.is_alive
    deadline = time.monotonic() + PATIENCE / 2
    while is_running(sleeper):
        assert time.monotonic() < deadline
        time.sleep(0.01)
