# The one interface that every game implements, and all that a search knows of a game.
#
# A state is a flat struct with no pointers and no padding, in canonical form: two states stand
# for the same position exactly when their bytes are equal. It may hold unknowns where a secret
# has been erased. A view is such a state, and a world is a state that has none.

from libc.math cimport fabsf
from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memcpy

from _frogai.features cimport FEATURE_VERSIONS, MoveFeatures, SeatFeatures
from _frogai.random cimport Random

# Cython takes an array of char for a string. Under these names it sees numbers, so that a state
# converts to and from a dict of lists by plain assignment, with every value checked to fit.
cdef extern from "<stdint.h>" nogil:
    ctypedef short Int8 "int8_t"
    ctypedef unsigned short UInt8 "uint8_t"

cdef enum:
    MAX_SEATS = 6
    MAX_MOVES = 1024  # moves or outcomes listed at once
    MAX_HISTORY = 64  # earlier turns that a state remembers
    STATE_WORDS = 128

# Who decides, when no seat does.
cdef enum:
    CHANCE = -1
    NOBODY = -2

# A decision or a chance outcome. It holds board coordinates and never list indices, so it means
# the same in every state and world, and its text follows from it alone.
ctypedef uint32_t Move


# Room for the state of any game, which casts it to its own struct.
cdef struct State:
    uint64_t words[STATE_WORDS]


# What a hand-written evaluator expects. With two sides, one's entries mirror the other's.
cdef struct Evaluation:
    float payoff[MAX_SEATS]  # within the game's range of payoffs
    float margin[MAX_SEATS]  # the lead in points, squashed into [0, 1]: ranks equal payoffs


# What a world is worth to each seat.
cdef struct Value:
    float utility[MAX_SEATS]  # what searches maximise: the payoff in [0, 1], with a little margin
    float payoff[MAX_SEATS]
    # Only a network foresees these two.
    float points[MAX_SEATS]  # at the end
    float draw  # the chance that first place is shared


cdef struct Features:
    int version  # from 1; set by the caller
    float temperature  # the lead in points that makes a seat e times as likely to win as a rival
    SeatFeatures seats[MAX_SEATS]


cdef class Engine:
    # Set once by the game's __init__. An engine never changes after that, so threads share it.
    cdef readonly int players
    cdef readonly int state_size  # bytes in use, rounded up to whole words
    cdef readonly int side_count
    cdef int side[MAX_SEATS]  # from 0; team-mates have the same side and the same payoff
    cdef readonly double min_payoff
    cdef readonly double max_payoff
    cdef readonly double swing  # how far apart a good and a bad payoff lie in ordinary play
    cdef bint has_reserves
    cdef readonly int feature_counts[FEATURE_VERSIONS]  # in each version; 0 if the game has none
    cdef readonly int move_feature_count  # 0 if the game describes no moves

    # ---- Rules. Every game has these. They also take a state with unknowns.

    # Writes the state before the first chance event, into zeroed bytes.
    cdef void start(self, State* state) noexcept nogil
    # The seat that decides, CHANCE, or NOBODY once the game is over. Never a secret.
    cdef int player(self, const State* state) noexcept nogil
    # Lists the deciding seat's moves, at least one; with unknowns, those legal in some world.
    cdef int moves(self, const State* state, Move* moves) noexcept nogil
    # Plays a listed move or outcome, or its mask.
    cdef void apply(self, State* state, Move move) noexcept nogil
    # Each seat's points, as they would stand if the game ended here.
    cdef void scores(self, const State* state, int* scores) noexcept nogil
    # Each seat's payoff in a finished game.
    cdef void payoffs(self, const State* state, float* payoffs) noexcept nogil
    # Whether a finished game was cut short by a turn cap. By default it never is.
    cdef bint capped(self, const State* state) noexcept nogil

    # ---- Chance. By default there is none.

    # Lists the outcomes, with weights above zero; with unknowns, those possible in some world.
    cdef int outcomes(self, const State* state, Move* moves, uint32_t* weights) noexcept nogil
    # A number for the deck or dice in use. A seeded game has one stream of luck for each.
    cdef int source(self, const State* state) noexcept nogil
    # Picks an outcome by weight. Worth overriding only for speed.
    cdef Move roll(self, const State* world, Random* random) noexcept nogil

    # ---- Secrets. By default there are none.

    # Whether any seat is now in doubt about what another knows, or yet may be. Never a secret.
    cdef bint has_secrets(self, const State* state) noexcept nogil
    # A bit for each seat that sees the whole of a move about to be played.
    cdef uint32_t witnesses(self, const State* state, Move move) noexcept nogil
    # What the other seats see of it.
    cdef Move mask(self, const State* state, Move move) noexcept nogil
    # Erases all that a seat cannot know, which turns any state into that seat's view.
    cdef void conceal(self, State* state, int seat) noexcept nogil
    # Fills in a view's unknowns at random, which turns it into a world that fits it.
    cdef void determinise(self, State* view, Random* random) noexcept nogil

    # ---- Aids to search. These take only worlds.

    # The hand-written evaluator. It takes any state: mid-turn, at chance, or finished.
    cdef void evaluate(self, const State* world, Evaluation* evaluation) noexcept nogil
    # All that a learned evaluator is told of any world. It reads nothing hidden from the viewer.
    cdef void extract_features(
        self, const State* world, int viewer, Features* features
    ) noexcept nogil
    # All that a policy is told of the mover's moves. It reads nothing hidden from him.
    cdef void describe_moves(
        self, const State* world, const Move* moves, int count, MoveFeatures* shared,
        MoveFeatures* each,
    ) noexcept nogil
    # The moves less those that another listed move equals or beats, judged only by what the
    # mover knows. While the game has secrets nothing is proved, so it may then also drop moves
    # that are merely unpromising. By default all of them.
    cdef int search_moves(self, const State* world, Move* moves) noexcept nogil
    # The moves less only those that provably add nothing. By default `search_moves` where that
    # is a proof, and otherwise all of them.
    cdef int distinct_moves(self, const State* world, Move* moves) noexcept nogil
    # False only if what comes next is alike in every world and seen by all: a seat's moves,
    # chance's outcomes, or the payoffs.
    cdef bint chooses_by_secret(self, const State* world) noexcept nogil
    # True only at chance that one seat alone sees, that is alike in all of that seat's worlds, and
    # that changes nothing until others have moved, as a card drawn for later. By default false.
    cdef bint draws_for_later(self, const State* world) noexcept nogil
    # At the start of a turn in a game that can go round in circles, a hash of the position without
    # its count of turns. Otherwise 0, as by default.
    cdef uint64_t repetition_key(self, const State* world) noexcept nogil
    # In such a game, lists the repetition keys of the earlier turns that could come about again.
    cdef int history(self, const State* state, uint64_t* keys) noexcept nogil
    # With `has_reserves`, a count of all that a seat has yet to spend or reveal.
    cdef int reserves(self, const State* world, int seat) noexcept nogil
    # False only if the game cannot end before chance or another seat acts. By default true.
    cdef bint may_end_this_turn(self, const State* world) noexcept nogil
    # True only if nothing in the rest of the turn changes what `evaluate` says. By default false.
    cdef bint is_quiet(self, const State* world) noexcept nogil
    # Plays those next moves of the turn that hold little or no choice, so that a network judges
    # their result and need not foresee it. They depend on no secret. By default there are none.
    cdef void quiesce(self, State* world) noexcept nogil
    # Plays to the end, uniformly among `moves`. Worth overriding only for speed.
    cdef void playout(self, State* world, Random* random) noexcept nogil
    # Equal for worlds that play alike. By default, of all the bytes in use.
    cdef uint64_t hash(self, const State* world) noexcept nogil

    # ---- For games and searches to call.

    # Sets the attributes for a game in which each seat is a side and payoffs run from 0 to 1.
    cdef void declare(self, int players, size_t state_size) noexcept
    # Gives 1 to each member of the side that ranks highest; tied sides split it.
    cdef void share_victory(self, const long* rank, float* payoffs) noexcept nogil
    # Fills an evaluation from each seat's expected final points. A lead of `temperature` points
    # makes a side e times as likely to win as its rival.
    cdef void forecast(
        self, const float* points, float temperature, Evaluation* evaluation
    ) noexcept nogil
    cdef int load(self, bytes data, State* state) except -1
    cdef bytes dump(self, const State* state)


cdef uint64_t hash_bytes(const void* data, size_t size) noexcept nogil


cdef inline float margin_of(float lead) noexcept nogil:
    """A lead of 20 points is a margin of 0.75."""
    return (1 + lead / (fabsf(lead) + <float>20)) / 2


cdef inline void copy_state(Engine engine, State* copy, const State* state) noexcept nogil:
    memcpy(copy, state, engine.state_size)


cdef inline Move observed(Engine engine, const State* state, Move move, int seat) noexcept nogil:
    """A move as one seat sees it."""
    if engine.witnesses(state, move) >> seat & 1:
        return move
    return engine.mask(state, move)
