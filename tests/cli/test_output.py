import errno
import io
import os
import subprocess
import sys

import pytest

from frogai._cli import main
from frogai._cli.output import _Outlet
from tests.ladder.runs import ROOT, play_here

RECORD = ROOT / "tests/library/samples/v1-bullfrogs-record.json"
LADDER = ["ladder", "pig", "蛙=random", "random", "--games", "2"]


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (LADDER, "\\u86d9"),
        ([*LADDER, "--csv"], "\\u86d9"),
        (["hint", RECORD.with_name("v1-position.toml"), "--simulations", "5"], "+--"),
        (["review", RECORD, "--simulations", "5"], "play"),
        (["play", "bullfrogs", "--seed", "1", "--bot", "random"], "+--"),
        (["rules", "bullfrogs"], "early_redeploy"),
        (["bench", "pig", "--seconds", "0.001", "--depth", "1"], "Peak memory"),
    ],
    ids=lambda value: value[0] if isinstance(value, list) else "",
)
def test_commands_print_in_any_encoding(arguments, expected, encoding, monkeypatch, tmp_path):
    stdout = io.TextIOWrapper(io.BytesIO(), encoding, write_through=True)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("frogai.ladder._ladder.play_locally", play_here)
    monkeypatch.setattr(sys, "argv", ["frogai", *map(str, arguments)])
    monkeypatch.setattr(sys, "stdin", io.StringIO("quit\n"))
    monkeypatch.setattr(sys, "stdout", stdout)
    with pytest.raises(SystemExit) as ending:
        main()
    printed = stdout.buffer.getvalue().decode(encoding)
    assert ending.value.code == 0
    assert expected in printed
    assert "\\u25" not in printed  # lines and blocks have stand-ins


@pytest.mark.parametrize(
    "arguments",
    [
        ["review", RECORD, "--simulations", "5", "--html", "made.html"],
        ["hint", "--example", "bullfrogs", "--simulations", "5", "--picture", "made.svg"],
        ["ladder", "pig", "random", "random", "--games=2", "--depth=1", "--out", "made"],
    ],
    ids=lambda arguments: arguments[0],
)
def test_a_command_whose_reader_has_gone_still_writes_its_files(arguments, tmp_path):
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-m", "frogai", *map(str, arguments)]
    code = subprocess.call(command, stdout=writing, stderr=writing, cwd=tmp_path)
    os.close(writing)
    assert (code, [path.name for path in tmp_path.iterdir()]) == (0, arguments[-1:])


def test_a_pipe_that_closes_as_on_windows_is_ignored_but_a_full_disk_is_not(tmp_path):
    def print_despite(code):
        class Failing(io.FileIO):
            def write(self, data):
                raise OSError(code, os.strerror(code))

        with _Outlet(Failing(tmp_path / "out", "w"), "utf-8", write_through=True) as stream:
            return stream.write("frog")

    assert print_despite(errno.EINVAL) == 4
    with pytest.raises(OSError, match="No space"):
        print_despite(errno.ENOSPC)
