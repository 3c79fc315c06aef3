"""How many cores this process can use."""

import math
import os
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

# The files that hold a control group's CPU quota and its period, in cgroup v2 and v1.
_QUOTA_FILES = {"": ["cpu.max"], "cpu": ["cpu.cfs_quota_us", "cpu.cfs_period_us"]}


def usable_cores(root: Path = Path("/")) -> int:
    """Those that its affinity allows, or fewer if a container's quota could not keep them busy."""
    if not hasattr(os, "sched_getaffinity"):
        return os.cpu_count() or 1
    return min([len(os.sched_getaffinity(0)), *_quotas(root)])


def _quotas(root: Path) -> Iterator[int]:
    """In whole cores, for each control group from the process's own up to the top one."""
    for line in _text(root / "proc/self/cgroup").splitlines():
        _, controllers, own = line.split(":", 2)
        group = PurePosixPath(own.lstrip("/"))
        for controller in _QUOTA_FILES.keys() & controllers.split(","):
            for path in (group, *group.parents):
                folder = root / "sys/fs/cgroup" / controller / path
                words = " ".join(_text(folder / name) for name in _QUOTA_FILES[controller]).split()
                if len(words) == 2 and words[0].isdigit():  # no quota is "max" or -1
                    yield math.ceil(int(words[0]) / int(words[1]))


def _text(path: Path) -> str:
    try:
        return os.fsdecode(path.read_bytes())
    except OSError:
        return ""
