"""How long a picture takes, and how small its targets are on a phone: python -m benchmarks.pictures

Each game is played once with its most players, by `greedy`. Times are of the processor.
"""

import time
from collections.abc import Iterator
from statistics import median
from xml.etree import ElementTree

import frogai
from frogai._model import pictures, registry

PHONE = 360  # pixels
SAMPLES = 40


def decisions(game: frogai.Game) -> Iterator[frogai.View]:
    state, dealer = game.new_state(), frogai.Dealer(1)
    while not state.is_over:
        if state.player == frogai.CHANCE:
            state.apply(dealer.draw(state))
            continue
        for move in frogai.suggest(state.view(state.player), "greedy", seed=1).turn:
            yield state.view(state.player)
            state.apply(move)


def target_sizes(svg: str) -> list[float]:
    root = ElementTree.fromstring(svg)
    halos = root.iterfind(".//*[@class='halo']")
    sides = (min(float(halo.attrib[side]) for side in ("width", "height")) for halo in halos)
    return [side * PHONE / float(root.attrib["width"]) for side in sides]


def milliseconds(view: frogai.View, *, clickable: bool) -> float:
    started = time.process_time()
    pictures.draw(view, moves=None if clickable else ())
    return 1000 * (time.process_time() - started)


def main() -> None:
    print(
        f"{'':14}{'plain, ms':>10}{'clickable, ms':>15}{'slowest':>9}{'target, px':>12}{'least':>7}"
    )
    for name in filter(lambda name: registry.optional_module(name, "picture"), registry.NAMES):
        game = frogai.load_game(name, max(registry.adapter_type(name).player_counts))
        views = list(decisions(game))
        views = views[:: max(1, len(views) // SAMPLES)]
        sizes = [size for v in views for size in target_sizes(pictures.draw(v, narrow=True).svg)]
        plain, clickable = ([milliseconds(v, clickable=c) for v in views] for c in (False, True))
        times = f"{median(plain):10.1f}{median(clickable):15.1f}{max(clickable):9.1f}"
        print(f"{name:14}{times}{median(sizes):12.0f}{min(sizes):7.0f}")


if __name__ == "__main__":
    main()
