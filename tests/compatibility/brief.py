"""The `frogai` command as the docs' tests run it: with less work, and with no server left open."""

import sys

import typer

from frogai._cli import _build_app, main

# A flag that is given again replaces its earlier value.
LESS_WORK = {
    "ladder": "--games 2 --workers 1",
    "playtest": "--games 2 --workers 1",
    "train": "--rounds 1 --positions 100 --threads 1 --gate-games 2 --gate-seconds 0.0001",
    "review": "--simulations 20",
}
ENDLESS = {"serve", "board"}


def less_work(name, words):
    if name == "bench":
        ladder = "--simulations 32 --games 2 --workers 1"
        return f"--depth 1 {ladder if '--strength' in words else '--seconds 0.01'}"
    return "" if "--report" in words else LESS_WORK.get(name, "")


if __name__ == "__main__":
    name, *words = sys.argv[1:]
    if name in ENDLESS:
        typer.main.get_command(_build_app()).commands[name].make_context(name, words)
    else:
        sys.argv += less_work(name, words).split()
        main()
