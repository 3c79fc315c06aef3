"""Learning a network from the search's own games. docs/training.md explains the loop.

Each module uses only those before it, and only `model` and those after it need PyTorch:

    recipe      the settings of a run
    variation   setups drawn at random around a given one
    games       stored games, and their file
    window      the latest of them, in a run's folder
    self_play   the search playing itself
    workers     where games are played: here, in child processes or on a Dask cluster
    gate        the match that new weights must win
    samples     positions and choices from stored games, with their targets
    history     what each round and match showed, and its chart
    model       the networks in floating point
    fitting     their losses, and the descent
    checkpoint  the file that a run resumes from
    run         the loop, in its folder
"""
