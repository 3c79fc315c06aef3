"""The constants of the graph search, which a game's `bots.toml` and a bot string may override."""

from dataclasses import dataclass


@dataclass(frozen=True)
class SearchParams:
    """docs/graph-search.md says what each does. Gaps in utility are for payoffs that swing by 1."""

    exploration: float = 0.02
    cpuct: float = 0.1
    prior_temperature: float = 0.05
    min_exploration: float = 0.08
    virtual_loss: float = 0.02
    forced_interval: float = 300

    table: bool = True
    finish: bool = False
    shortlist: bool = False
    policy: bool = True
    policy_cut: float = 0.15
    policy_width: float = 4
    widening: int = 64
    turn_widening: int = 4
    one_draw: int = 512

    mean_weight: float = 0.25
    discount: float = 0.001

    lcb: float = 0.07
    thrift: float = 0.003
    commit_start: float = 0.5
    commit_end: float = 1.0


# The least and the most of each number.
RANGES: dict[str, tuple[float, float]] = {
    "exploration": (0, 100),
    "cpuct": (0, 100),
    "prior_temperature": (0.001, 100),
    "min_exploration": (0.001, 1),
    "virtual_loss": (0, 1),
    "forced_interval": (1, 1e9),
    "policy_cut": (0, 1),
    "policy_width": (1, 1024),
    "widening": (0, 10**9),
    "turn_widening": (0, 10**9),
    "one_draw": (0, 10**9),
    "mean_weight": (0, 1),
    "discount": (0, 0.1),
    "lcb": (0, 1),
    "thrift": (0, 0.1),
    "commit_start": (0, 1),
    "commit_end": (0, 10),
}
