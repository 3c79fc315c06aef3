"""Finds the Python that has a build of frogai, and installs the build if need be."""

import os
import subprocess
import sys
import venv
from pathlib import Path

from frogai._base.errors import quote, require

CHECKOUT = "."
_REPOSITORY = Path(__file__).parents[2]


def python_of(build: str, repository: Path = _REPOSITORY) -> Path:
    if build == CHECKOUT:
        return Path(sys.executable)
    if Path(build).is_file():
        return Path(build).absolute()  # not resolved: the link's place names the environment
    found = subprocess.run(
        ["git", "-C", repository, "rev-parse", "--verify", "--quiet", f"{build}^{{commit}}"],
        capture_output=True,
        text=True,
    )
    require(found.returncode == 0, "", f"{quote(build)} is neither a git ref nor a Python")
    return _installed(repository, found.stdout.strip())


def _installed(repository: Path, commit: str) -> Path:
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    home = cache / "frogai" / "builds" / commit
    python, finished = home / "bin" / "python", home / "finished"
    if not finished.exists():
        print(f"Installing {commit[:7]} in {home}", file=sys.stderr)
        venv.create(home, clear=True, symlinks=True, with_pip=True)
        source = f"git+{repository.as_uri()}@{commit}"
        pip = subprocess.run([python, "-I", "-m", "pip", "install", "--quiet", source])
        require(pip.returncode == 0, "", f"{commit[:7]} could not be installed")
        finished.touch()
    return python
