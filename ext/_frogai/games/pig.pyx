"""Pig, with OpenSpiel's rules. It is the smallest whole example of a game.

On a turn a player rolls a die as often as they dare, adding up the faces, then holds to bank the
total. A 1 loses the total and ends the turn. A player whose total would reach `target` must hold,
and so wins. After `horizon` decisions the game is drawn.
"""

cimport cython
from libc.math cimport expf, sqrtf
from libc.stdint cimport int16_t, uint32_t, uint64_t

from _frogai.encoding cimport Encoding, ratio
from _frogai.game cimport CHANCE, NOBODY, Engine, Move, Evaluation, State
from _frogai.random cimport Random, random_below, random_bits

# The moves from 1 to FACES are what the die shows.
cpdef enum PigMove:
    FACES = 6
    ROLL = 7
    HOLD = 8

cdef enum:
    DRAWS = 8
    FRACTION_BITS = 60

cdef uint64_t FRACTION = (1ULL << FRACTION_BITS) - 1
cdef float WORTH_RISKING = 20  # the turn total at which one more roll gains nothing on average


cdef struct Race:
    int16_t scores[2]
    int16_t turn_total
    int16_t turn
    int16_t rolling
    int16_t decisions


cdef inline void pass_die(Race* race) noexcept nogil:
    race.turn_total = 0
    race.turn ^= 1


cdef inline float chance_to_gather(float points) noexcept nogil:
    """Of rolling at least so many points before a 1. A good roll brings 4 on average."""
    return expf(-<float>0.0456 * (points + <float>1.7)) if points > 0 else 1


cdef inline float chance_from_rest(float needed, float rival_needs) noexcept nogil:
    """Of winning when about to start a turn, by a normal approximation to the race."""
    cdef float spread = <float>2.2 * sqrtf(needed + rival_needs)
    cdef float in_the_long_run = 1 / (1 + expf((needed - rival_needs - 4) / spread))
    cdef float at_once = chance_to_gather(needed)
    cdef float rival_at_once = (1 - at_once) * chance_to_gather(rival_needs)
    cdef float at_once_by_turns = at_once / (at_once + rival_at_once)
    # The nearer the end, the more it is a contest to go out in one turn.
    cdef float nearness = chance_to_gather(min(needed, rival_needs) - 20)
    return nearness * at_once_by_turns + (1 - nearness) * in_the_long_run


@cython.final
cdef class Pig(Engine):
    cdef int target
    cdef int horizon

    def __init__(self, int target, int horizon):
        self.target = target
        self.horizon = horizon
        self.declare(2, sizeof(Race))

    def unpack(self, bytes data):
        cdef State state
        self.load(data, &state)
        return (<Race*>&state)[0]

    def pack(self, dict fields):
        cdef State state
        self.load(self.initial(), &state)
        (<Race*>&state)[0] = fields
        return self.dump(&state)

    cdef void start(self, State* state) noexcept nogil:
        pass

    cdef int player(self, const State* state) noexcept nogil:
        cdef const Race* race = <const Race*>state
        if max(race.scores[0], race.scores[1]) >= self.target or race.decisions >= self.horizon:
            return NOBODY
        return CHANCE if race.rolling else race.turn

    cdef inline bint has_enough(self, const Race* race) noexcept nogil:
        return race.scores[race.turn] + race.turn_total >= self.target

    cdef int moves(self, const State* state, Move* moves) noexcept nogil:
        moves[0] = HOLD
        moves[1] = ROLL
        return 1 if self.has_enough(<const Race*>state) else 2

    cdef int outcomes(self, const State* state, Move* moves, uint32_t* weights) noexcept nogil:
        cdef int face
        for face in range(<int>FACES):
            moves[face] = face + 1
            weights[face] = 1
        return FACES

    cdef int source(self, const State* state) noexcept nogil:
        return (<const Race*>state).turn

    cdef Move roll(self, const State* world, Random* random) noexcept nogil:
        return 1 + random_below(random, FACES)

    cdef void apply(self, State* state, Move move) noexcept nogil:
        cdef Race* race = <Race*>state
        race.rolling = move == ROLL
        race.decisions += move > FACES
        if move == HOLD:
            race.scores[race.turn] += race.turn_total
            pass_die(race)
        elif move == 1:
            pass_die(race)
        elif move != ROLL:
            race.turn_total += move

    cdef void scores(self, const State* state, int* scores) noexcept nogil:
        scores[0] = (<const Race*>state).scores[0]
        scores[1] = (<const Race*>state).scores[1]

    cdef void payoffs(self, const State* state, float* payoffs) noexcept nogil:
        cdef const Race* race = <const Race*>state
        cdef long rank[2]
        rank[0] = race.scores[0] >= self.target
        rank[1] = race.scores[1] >= self.target
        self.share_victory(rank, payoffs)

    cdef bint capped(self, const State* state) noexcept nogil:
        cdef const Race* race = <const Race*>state
        return max(race.scores[0], race.scores[1]) < self.target

    cdef void evaluate(self, const State* world, Evaluation* evaluation) noexcept nogil:
        cdef const Race* race = <const Race*>world
        if self.player(world) == NOBODY:
            self.payoffs(world, evaluation.payoff)
        else:
            evaluation.payoff[race.turn] = self.movers_chance(race)
            evaluation.payoff[race.turn ^ 1] = 1 - evaluation.payoff[race.turn]
        evaluation.margin[0] = evaluation.payoff[0]
        evaluation.margin[1] = evaluation.payoff[1]

    cdef float movers_chance(self, const Race* race) noexcept nogil:
        """By the best of three plans: hold now, roll up to the usual total, or roll to the end."""
        cdef float needed = self.target - race.scores[race.turn]
        cdef float rival_needs = self.target - race.scores[race.turn ^ 1]
        cdef float total = race.turn_total
        cdef float survival = 1
        if race.rolling:
            survival = <float>5 / 6
            total += 4
        cdef float bust = 1 - chance_from_rest(rival_needs, needed)
        cdef float gain = chance_to_gather(needed - total) * (1 - bust)
        if total < needed:
            gain = max(gain, 1 - chance_from_rest(rival_needs, needed - total) - bust)
        if total < WORTH_RISKING < needed - 2:
            gain = max(gain, chance_to_gather(WORTH_RISKING - total) * (
                1 - chance_from_rest(rival_needs, needed - WORTH_RISKING - 2) - bust
            ))
        return min(bust + survival * gain, 1)

    cdef bint may_end_this_turn(self, const State* world) noexcept nogil:
        cdef const Race* race = <const Race*>world
        return self.has_enough(race) or race.decisions + 1 >= self.horizon

    cdef void playout(self, State* world, Random* random) noexcept nogil:
        # A decision and its roll are one draw from twelve, and the steps are arithmetic, since a
        # branch on a coin toss is mispredicted half of the time. 64 random bits make eight draws.
        cdef Race* race = <Race*>world
        if self.player(world) == CHANCE:
            self.apply(world, self.roll(world, random))
        cdef Random luck = random[0]
        cdef int score = race.scores[race.turn]
        cdef int rival_score = race.scores[race.turn ^ 1]
        cdef int total = race.turn_total
        cdef int turn = race.turn
        cdef int decisions = race.decisions
        cdef int last = self.horizon - 1 if rival_score < self.target else 0
        cdef uint64_t fraction = 0
        cdef int face, holds, passes, swap
        while score + total < self.target and decisions < last:
            if decisions % DRAWS == 0 or not fraction:
                fraction = random_bits(&luck)
            fraction = (fraction & FRACTION) * (2 * <int>FACES)
            face = 1 + (fraction >> FRACTION_BITS)
            holds = face > FACES
            passes = holds | (face == 1)
            score += total & -holds
            total = (total + face) & (passes - 1)
            swap = (score ^ rival_score) & -passes
            score ^= swap
            rival_score ^= swap
            turn ^= passes
            decisions += 1
        race.scores[turn] = score
        race.scores[turn ^ 1] = rival_score
        race.turn_total = total
        race.turn = turn
        race.decisions = decisions
        random[0] = luck
        # What is left is the hold that wins, or the last decision before the horizon.
        Engine.playout(self, world, random)


cdef struct Tensor:
    float scores[2]
    float turn_total
    float turn
    float decisions


@cython.final
cdef class PigEncoding(Encoding):
    def __init__(self, Pig engine):
        self.declare(engine, HOLD - ROLL + 1, sizeof(Tensor))

    cdef int action(self, const State* view, int seat, Move move) noexcept nogil:
        return move - ROLL

    cdef void observe(self, const State* view, int seat, void* tensor) noexcept nogil:
        cdef const Race* race = <const Race*>view
        cdef Tensor* seen = <Tensor*>tensor
        cdef int target = (<Pig>self.engine).target
        seen.scores[0] = ratio(race.scores[seat], target)
        seen.scores[1] = ratio(race.scores[seat ^ 1], target)
        seen.turn_total = ratio(race.turn_total, target)
        seen.turn = race.turn == seat
        seen.decisions = ratio(race.decisions, (<Pig>self.engine).horizon)
