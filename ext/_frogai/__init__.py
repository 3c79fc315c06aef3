"""The compiled core: rules and search. It is private, and trusts whatever it is given."""

from pathlib import Path


def _refuse_stale_build(core: Path) -> None:
    """In a checkout, raises ImportError if any Cython source is newer than the last build."""
    if not (core.parents[1] / "setup.py").exists():
        return
    stamp = core / ".built"
    built = stamp.stat().st_mtime if stamp.exists() else 0.0
    for source in core.rglob("*.p[xy][dix]"):
        if source.suffix != ".pyi" and source.stat().st_mtime > built:
            raise ImportError(f"{source} is newer than the compiled core: run `make build`")


_refuse_stale_build(Path(__file__).parent)
