"""The source uses nothing that Linux, macOS or Windows lacks, as far as reading it can tell."""

import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
MODULES = {"fcntl", "grp", "msvcrt", "pty", "pwd", "resource", "termios", "tty", "winreg"}
NAMES = {
    *(f"os.{name}" for name in ("fork", "getuid", "killpg", "mkfifo", "nice", "setsid", "uname")),
    *(f"os.{name}" for name in ("getloadavg", "getpriority", "setpriority", "O_NONBLOCK")),
    *(f"signal.{name}" for name in ("alarm", "setitimer", "pthread_sigmask")),
    *(f"signal.SIG{name}" for name in ("ALRM", "HUP", "KILL", "PIPE", "QUIT", "USR1", "WINCH")),
    *(f"mmap.MAP_{name}" for name in ("ANON", "ANONYMOUS", "PRIVATE", "SHARED")),
    "socket.AF_UNIX",
    "time.clock_gettime",
}
METHODS = {"add_signal_handler", "add_reader", "add_writer", "start_unix_server"}
KEYWORDS = {"pass_fds", "preexec_fn"}
PREFIXES = ("/bin/", "/dev/", "/tmp/")


def lacks_an_encoding(call):
    """Without one, text is in the system's own code page on Windows."""
    name, given = getattr(call.func, "attr", None), len(call.args)
    if any(keyword.arg == "encoding" for keyword in call.keywords):
        return False
    if name == "open" and given == 1 and isinstance(call.args[0], ast.Constant):
        return call.args[0].value in ("r", "w", "a", "x", "r+", "w+", "a+")
    return (name, given) in (("read_text", 0), ("write_text", 1))


def is_unportable(node):
    match node:
        case ast.Import(names):
            return any(alias.name in MODULES for alias in names)
        case ast.ImportFrom(module, names):
            return module in MODULES or any(f"{module}.{each.name}" in NAMES for each in names)
        case ast.Attribute(value, name):
            return name in METHODS or f"{getattr(value, 'id', '')}.{name}" in NAMES
        case ast.keyword(name):
            return name in KEYWORDS
        case ast.Constant(str(text)):
            return text.startswith(PREFIXES)
        case ast.JoinedStr([ast.Constant(str(text)), *_]):
            return text.startswith("unix")  # a socket's address is being made
        case ast.Call():
            return lacks_an_encoding(node)
    return False


def unportable_lines(node):
    """Outside the body of an `if sys.platform == ...`."""
    is_guard = isinstance(node, ast.If) and ast.unparse(node.test).startswith("sys.platform ==")
    children = node.orelse if is_guard else ast.iter_child_nodes(node)
    own = [node.lineno] if is_unportable(node) else []
    return own + [line for child in children for line in unportable_lines(child)]


def test_the_source_is_portable():
    files = [*ROOT.glob("frogai/**/*.py"), *ROOT.glob("server/**/*.py")]
    assert len(files) > 100
    found = {str(file): unportable_lines(ast.parse(file.read_bytes())) for file in files}
    assert {name: lines for name, lines in found.items() if lines} == {}


@pytest.mark.parametrize(
    "line",
    [
        "import fcntl",
        "from os import killpg",
        "os.nice(5)",
        "loop.add_signal_handler(2, stop)",
        "Popen(command, pass_fds=[3])",
        "run(['/bin/sh', script])",
        "listen(f'unix-abstract:{name}')",
        "path.read_text()",
        "path.open('w')",
    ],
)
def test_what_one_system_lacks_is_found(line):
    assert unportable_lines(ast.parse(line)) == [1]
