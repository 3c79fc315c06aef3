# The constants of the search. frogai/_search/params.py has their defaults, and docs/search.md what
# each does. All that are gaps between utilities are for payoffs that swing by 1.

cdef struct SearchParams:
    # Selection
    float exploration
    float cpuct
    float prior_temperature
    float min_exploration
    float virtual_loss
    float forced_interval

    # Expansion
    bint table
    bint finish
    bint shortlist
    bint policy
    float policy_cut
    float policy_width
    int widening
    int turn_widening
    int one_draw

    # Backup
    float mean_weight
    float discount

    # The choice of a turn
    float lcb
    float thrift
    float commit_start
    float commit_end


# The parameters, with what else the formulas need to know of the game.
cdef struct Context:
    SearchParams params
    int sides
    int width  # of a value, in floats
    bint pays_by_winning
    float swing  # the utility that lies between a good and a bad result in ordinary play
    float winning  # any payoff from here up is the highest
    float losing
