import argparse
import faulthandler
import itertools
import secrets
import sys

import _frogai.game
from frogai._model import registry
from tests import fuzz as package
from tests.fuzz import cases
from tests.fuzz.runner import Worker, fuzz

ENDINGS = ("accepted", "refused", "faults")


def replay(seed):
    faulthandler.enable()
    name, kind = cases.subject(seed)
    print(name, kind)
    if cases.run_case(seed, name, kind, show=lambda given: print(given, flush=True)):
        print("accepted")


def main():
    parser = argparse.ArgumentParser("python -m tests.fuzz", description=package.__doc__)
    parser.add_argument("--minutes", type=float, default=1)
    parser.add_argument("--seed", type=int, default=secrets.randbits(40), help="of the first case")
    parser.add_argument("--game", choices=registry.NAMES, help="skip the cases of other games")
    parser.add_argument("--case", type=int, metavar="SEED", help="run this one, and show its input")
    flags = parser.parse_args()
    if flags.case is not None:
        return replay(flags.case)
    print(f"from seed {flags.seed}, on {_frogai.game.__file__}", flush=True)
    seeds = (s for s in itertools.count(flags.seed) if flags.game in (None, cases.subject(s)[0]))
    counts = fuzz(Worker(), seeds, flags.minutes * 60)
    print(f"{'':32}", *(f"{ending:>9}" for ending in ENDINGS))
    for name, kind in sorted({key[:2] for key in counts}):
        print(f"{name:16}{kind:16}", *(f"{counts[name, kind, ending]:9}" for ending in ENDINGS))
    faults = sum(count for (*_, ending), count in counts.items() if ending == "faults")
    print(f"{counts.total()} cases, {faults} faults")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
