"""Compiles the Cython core. Everything else about the package is in pyproject.toml.

The core is GNU C, with 128-bit integers, so it needs GCC or Clang and a 64-bit system. On Windows
it is compiled by the Clang in the package ziglang, which pyproject.toml asks for there.

FROGAI_CHECKED=1 builds a core that traps on an index out of bounds or any undefined behaviour.
FROGAI_NO_CORE=1 builds none, for the Makefile, which installs first and then builds in place.
"""

import os
import shlex
import subprocess
import sys
import sysconfig
import time
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, find_packages, setup
from setuptools.command.build_ext import build_ext

CHECKED = os.environ.get("FROGAI_CHECKED") == "1"
PLATFORM = sysconfig.get_platform()
X86 = PLATFORM.endswith(("x86_64", "amd64"))
ARM = PLATFORM.endswith(("aarch64", "arm64"))
UNIVERSAL = PLATFORM.endswith("universal2")  # macOS: both of those in one file
STARTED = time.time()

# Without contraction, floating point and so every seeded search is alike on all processors.
COMMON_FLAGS = ["-g0", "-ffp-contract=off", "-fno-strict-aliasing"]
FAST_FLAGS = ["-O3", "-fno-math-errno"]
CHECKED_FLAGS = ["-O1", "-fsanitize=undefined,bounds", "-fsanitize-undefined-trap-on-error"]


def on_x86(flag: str) -> list[str]:
    return ["-Xarch_x86_64", flag] if UNIVERSAL else [flag] if X86 else []


class CoreBuild(build_ext):
    def build_extension(self, ext: Extension) -> None:
        if not PLATFORM.startswith("win"):
            super().build_extension(ext)
            return
        module = Path(self.get_ext_fullpath(ext.name))
        draft = Path(self.build_temp, ext.name, module.name)  # it gets debugging files beside it
        for path in (module, draft):
            path.parent.mkdir(parents=True, exist_ok=True)
        command = [
            *(sys.executable, "-m", "ziglang", "cc", "-shared", "-DMS_WIN64", "-o", str(draft)),
            f"--target={'x86_64' if X86 else 'aarch64'}-windows-gnu",
            "-mno-ms-bitfields",  # Microsoft's layout of structs ignores a typedef's alignment
            *ext.sources,
            *ext.extra_compile_args,
            *shlex.split(os.environ.get("CFLAGS", "")),
            *(f"-I{folder}" for folder in (*ext.include_dirs, *self.include_dirs)),
            *(f"-L{folder}" for folder in self.library_dirs),
            f"-lpython{sys.version_info.major}{sys.version_info.minor}",
        ]
        subprocess.run(command, check=True)
        draft.replace(module)

    def run(self) -> None:
        """Dates an in-place build, so that importing the core can refuse a stale one."""
        super().run()
        if self.inplace or self.editable_mode:
            stamp = Path("ext/_frogai/.built")
            stamp.touch()
            os.utime(stamp, (STARTED, STARTED))


def extension(source: Path) -> Extension:
    flags = COMMON_FLAGS + (CHECKED_FLAGS if CHECKED else FAST_FLAGS)
    flags += on_x86("-mpopcnt")  # on every such processor since 2008; the bitboards lean on it
    if source.stem == "vector":  # which is imported only where `vector_extension` says it can run
        flags += on_x86("-mavx2")
    name = ".".join(source.relative_to("ext").with_suffix("").parts)
    return Extension(
        name, [str(source)], include_dirs=[str(source.parent)], extra_compile_args=flags
    )


extensions = [
    extension(source)
    for source in sorted(Path("ext").rglob("*.pyx"))
    if os.environ.get("FROGAI_NO_CORE") != "1"
    and (X86 or ARM or UNIVERSAL or source.stem != "vector")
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
    cmdclass={"build_ext": CoreBuild},
    ext_modules=cythonize(
        extensions,
        include_path=["ext"],
        build_dir="build/c",
        compiler_directives={"language_level": 3, "cdivision": True, "auto_pickle": False},
    ),
)
