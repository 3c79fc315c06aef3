"""Monte Carlo graph search over one seat's information sets. docs/search.md explains it.

Each module uses only those before it:

    params            the constants that matches tune
    nodes             nodes, edges and their values
    store             where nodes live, and the transposition table
    cache             evaluations that are kept
    repetition        what going round in circles is worth
    information_sets  nodes at which a rival's moves depend on a secret
    selection         which edge a simulation takes, and which move is played
    backup            what a node is worth
    expansion         listing and evaluating the children of a leaf
    simulation        one descent and its backup, on one thread
    search            the graph that the threads share, and its face to Python
"""
