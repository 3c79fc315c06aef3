import os

import pytest

from _frogai import _refuse_stale_build


@pytest.mark.parametrize("suffix", [".pyx", ".pxd", ".pxi"])
def test_a_core_older_than_its_source_is_refused_in_a_checkout(tmp_path, suffix):
    core = tmp_path / "ext" / "_frogai"
    (core / "games").mkdir(parents=True)
    source = core / "games" / f"rules{suffix}"
    for age, path in enumerate([tmp_path / "setup.py", source, core / ".built"]):
        path.touch()
        os.utime(path, (age, age))
    _refuse_stale_build(core)
    os.utime(source, (9, 9))
    with pytest.raises(ImportError, match="run `make build`"):
        _refuse_stale_build(core)
