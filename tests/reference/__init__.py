"""Slow, plain rules for each game, written from its rulebook without sight of the compiled core.

A module here imports nothing from frogai, and exports a class `Reference`:

    Reference(setup)   the state before the first chance event; `setup` is the game's complete
                       setup message as a dict, with the field names of the .proto file
    player             a seat, CHANCE, or None once the game is over
    moves()            the legal moves, as any objects whose str() is the move's text
    outcomes()         at chance, a list of (move, weight)
    apply(move)        plays one of those objects, in place
    position()         the position message less `setup` and `to_move`, as a dict for its
                       constructor, with enum values by name
    scores()           a list, as if the game ended here
    payoffs()          a list, once the game is over

It may also keep `seen`, a Counter of the rules that have come into play, which tests/agreement.py
adds up over its games.
"""

CHANCE = -1
