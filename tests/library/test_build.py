import os

import pytest
from numpy._core._multiarray_umath import __cpu_features__

from _frogai import _refuse_stale_build
from _frogai.nn.network import vector_extension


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


def test_the_core_finds_the_vector_extension_that_numpy_finds():
    """One that is missed changes no result, and makes the tests of its kernel skip."""
    names = {"AVX2": "avx2", "ASIMD": "neon"}
    assert vector_extension() == "".join(names[each] for each in names if __cpu_features__[each])
