from enum import IntEnum

from _frogai.game import Engine

class ShellMove(IntEnum):
    LEFT = 1
    RIGHT = 2
    HIDDEN = 3
    WALK_AWAY = 4
    GAMBLE = 5

class ShellGame(Engine):
    def __init__(self, hidden_first: bool, by_chance: bool) -> None: ...
