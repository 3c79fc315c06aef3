import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

LACKING = "import pytest\ndef test_it():\n    pytest.importorskip('no_such_tool')\n"
LACKING_AT_IMPORT = "import pytest\npytest.importorskip('no_such_tool')\n"


@pytest.mark.parametrize("source", [LACKING, LACKING_AT_IMPORT], ids=["test", "module"])
@pytest.mark.parametrize("in_ci", ["", "1"])
def test_a_skip_fails_in_ci_and_nowhere_else(tmp_path, source, in_ci):
    shutil.copy(Path(__file__).with_name("conftest.py"), tmp_path)
    (tmp_path / "test_lacking.py").write_text(source)
    environment = {**os.environ, "FROGAI_NO_SKIPS": in_ci, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    run = subprocess.run(
        [sys.executable, "-m", "pytest"], cwd=tmp_path, env=environment, capture_output=True
    )
    assert (b"may not be skipped" in run.stdout) == bool(in_ci)
    assert (b"1 skipped" in run.stdout) != bool(in_ci)
