"""Compiles the Cython core. Everything else about the package is in pyproject.toml.

FROGAI_CHECKED=1 builds a core that traps on an index out of bounds or any undefined behaviour.
FROGAI_NO_CORE=1 builds none, for the Makefile, which installs first and then builds in place.
"""

import os
import sysconfig
import time
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, find_packages, setup
from setuptools.command.build_ext import build_ext

CHECKED = os.environ.get("FROGAI_CHECKED") == "1"
X86 = sysconfig.get_platform().endswith("x86_64")
ARM = sysconfig.get_platform().endswith(("aarch64", "arm64"))
STARTED = time.time()

# Without contraction, floating point and so every seeded search is alike on all processors.
COMMON_FLAGS = ["-g0", "-ffp-contract=off", "-fno-strict-aliasing"]
FAST_FLAGS = ["-O3", "-fno-math-errno"]
if X86:
    FAST_FLAGS.append("-mpopcnt")  # on every such processor since 2008; the bitboards lean on it
CHECKED_FLAGS = ["-O1", "-fsanitize=undefined,bounds", "-fsanitize-undefined-trap-on-error"]
# The flags of the network's vector kernel, which is imported only where it can run.
VECTOR_FLAGS = ["-mavx2"] if X86 else [] if ARM else None


class StampedBuild(build_ext):
    """Dates an in-place build, so that importing the core can refuse a stale one."""

    def run(self) -> None:
        super().run()
        if self.inplace or self.editable_mode:
            stamp = Path("ext/_frogai/.built")
            stamp.touch()
            os.utime(stamp, (STARTED, STARTED))


def extension(source: Path) -> Extension:
    flags = COMMON_FLAGS + (CHECKED_FLAGS if CHECKED else FAST_FLAGS)
    if source.stem == "vector":
        flags += VECTOR_FLAGS or []
    name = ".".join(source.relative_to("ext").with_suffix("").parts)
    return Extension(
        name, [str(source)], include_dirs=[str(source.parent)], extra_compile_args=flags
    )


extensions = [
    extension(source)
    for source in sorted(Path("ext").rglob("*.pyx"))
    if os.environ.get("FROGAI_NO_CORE") != "1"
    and (VECTOR_FLAGS is not None or source.stem != "vector")
]

setup(
    packages=[
        *find_packages(include=["frogai*"]),
        *find_packages("ext"),
        *find_packages("server"),
    ],
    package_dir={
        "frogai": "frogai",
        "_frogai": "ext/_frogai",
        "frogai_server": "server/frogai_server",
    },
    package_data={
        "": ["py.typed", "*.pyi", "*.toml", "*.json", "*.html", "*.md"],
        "frogai": ["weights/*.weights"],
        "frogai._board": ["static/*"],
        "frogai._pages": ["templates/*"],
    },
    include_package_data=False,
    cmdclass={"build_ext": StampedBuild},
    ext_modules=cythonize(
        extensions,
        include_path=["ext"],
        build_dir="build/c",
        compiler_directives={"language_level": 3, "cdivision": True, "auto_pickle": False},
    ),
)
