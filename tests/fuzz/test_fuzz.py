import os
import signal

import pytest

from frogai._model import registry
from tests.fuzz import cases
from tests.fuzz.runner import Worker, attempt, fuzz

ACCEPTED = 3
REFUSED = 8
MOST_CASES = 300


@pytest.mark.parametrize(
    ("name", "kind"),
    [(name, kind) for name in registry.NAMES for kind in cases.KINDS if cases.applies(name, kind)],
)
def test_a_damaged_input_is_refused_or_survives_search_and_play(name, kind):
    accepted = refused = 0
    for seed in range(MOST_CASES):
        if cases.run_case(seed, name, kind, deals=1):
            accepted += 1
        else:
            refused += 1
        if accepted >= ACCEPTED and refused >= REFUSED:
            return
    pytest.fail(f"too little was tried: {accepted} inputs were accepted and {refused} refused")


def test_a_seed_gives_the_same_input_again():
    def shown(seed):
        inputs = []
        cases.run_case(seed, registry.NAMES[0], "message", deals=1, show=inputs.append)
        return inputs

    assert shown(1) == shown(1) != shown(2)


def test_an_error_that_is_not_a_refusal_is_a_fault(monkeypatch):
    monkeypatch.setattr(cases, "subject", lambda seed: (registry.NAMES[0], "message"))
    monkeypatch.setattr(cases, "read_position", lambda name, position: [][0])
    assert attempt(0).startswith("IndexError at test_fuzz.py")


def trap_at_seven(seed):
    if seed == 7:
        os.kill(os.getpid(), signal.SIGKILL)
    return "accepted"


def test_a_case_that_kills_the_process_is_reported_by_its_seed_and_the_run_goes_on(capsys):
    counts = fuzz(Worker(trap_at_seven), [6, 7, 8], seconds=600)
    (line,) = capsys.readouterr().out.splitlines()
    assert line.startswith("FAULT --case 7 ")
    assert line.endswith("died of SIGKILL")
    assert counts.total() == 3
