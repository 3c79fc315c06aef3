"""Inference in integers, on any processor. vector.pyx gives the same bits faster."""

import numpy as np

from libc.math cimport expf
from libc.stdint cimport uintptr_t

from _frogai.features cimport FEATURE_VERSIONS, MoveFeatures
from _frogai.game cimport MAX_MOVES
from _frogai.nn.policy cimport BITS_OF_A_MOVE, LANES_OF_A_MOVE, weigh_moves

include "portable.pxi"

cdef extern from "processor.h":
    const char* processor_extension()

cdef enum:
    CACHE_LINE = 64

POLICY_WIDTH = LANES_OF_A_MOVE
POLICY_BITS = BITS_OF_A_MOVE


def vector_extension():
    return processor_extension().decode()


cdef class Network:
    def __init__(self, dict arrays, int feature_version):
        features, width = arrays["embedding"].shape
        outputs, hidden = arrays["output"].shape
        shapes = [(width,), (width, hidden, 2), (hidden,), (outputs,)]
        names = ["trait_bias", "mixing", "hidden_bias", "output_bias"]
        if (
            [arrays[name].shape for name in names] != shapes
            or width not in range(WIDTH_STEP, MAX_WIDTH + 1, WIDTH_STEP)
            or hidden not in range(HIDDEN_STEP, MAX_HIDDEN + 1, HIDDEN_STEP)
            or outputs not in (DRAW, OUTPUTS)
            or not 1 <= feature_version <= FEATURE_VERSIONS
        ):
            raise ValueError("the layers do not make a network")
        self.feature_count = features
        self.feature_version = feature_version
        self.arrays = []
        binary = ((arrays["embedding"] >> EMBEDDING_BITS - ACCUMULATOR_BITS - 1) + 1) >> 1
        unused = 0, OUTPUTS - outputs
        self.layers = Layers(
            width=width,
            hidden=hidden,
            outputs=outputs,
            embedding=<const int16_t*>self.keep(arrays["embedding"], np.int16),
            binary_embedding=<const int16_t*>self.keep(binary, np.int16),
            accumulator_bias=<const int16_t*>self.keep(arrays["trait_bias"], np.int16),
            mixing=<const int16_t*>self.keep(self.arranged(arrays["mixing"]), np.int16),
            hidden_bias=<const int32_t*>self.keep(arrays["hidden_bias"], np.int32),
            output=<const int32_t*>self.keep(np.pad(arrays["output"], [unused, (0, 0)]), np.int32),
            output_bias=<const int32_t*>self.keep(np.pad(arrays["output_bias"], unused), np.int32),
        )
        if "policy_output" in arrays:
            self.move_feature_count, width = arrays["policy_embedding"].shape
            if arrays["policy_output"].shape != (width,) or width != POLICY_WIDTH:
                raise ValueError("the layers do not make a policy")
            self.policy.embedding = <const int16_t*>self.keep(arrays["policy_embedding"], np.int16)
            self.policy.output = <const int16_t*>self.keep(arrays["policy_output"], np.int16)

    cdef arranged(self, mixing):
        """By hidden unit, then whose lanes they are, and lane."""
        return mixing.transpose(1, 2, 0)

    cdef const void* keep(self, array, dtype) except NULL:
        """A copy that starts on a cache line."""
        storage = np.empty(array.size * np.dtype(dtype).itemsize + CACHE_LINE, np.uint8)
        cdef uintptr_t address = storage.ctypes.data
        cdef uintptr_t skip = -address % <uintptr_t>CACHE_LINE
        np.ndarray(array.shape, dtype, storage, skip)[...] = array
        self.arrays.append(storage)
        return <const void*>(address + skip)

    def predictions_of(self, Engine engine, list batch, int viewer):
        cdef State worlds[BATCH]
        cdef const State* places[BATCH]
        cdef Value values[BATCH]
        self.check_fit(engine)
        if len(batch) > BATCH:
            raise ValueError(f"a batch holds at most {BATCH} positions")
        for index, data in enumerate(batch):
            engine.load(data, &worlds[index])
            places[index] = &worlds[index]
        self.predict(engine, places, len(batch), viewer, values)
        return [prediction(&values[index], engine.players) for index in range(len(batch))]

    def prediction_of(self, Engine engine, bytes data, int viewer):
        return self.predictions_of(engine, [data], viewer)[0]

    def policy_of(self, Engine engine, bytes data):
        cdef State world
        cdef Move moves[MAX_MOVES]
        cdef float shares[MAX_MOVES]
        self.check_fit(engine)
        engine.load(data, &world)
        cdef int count = engine.distinct_moves(&world, moves) if engine.player(&world) >= 0 else 0
        if not (count and self.weigh(engine, &world, moves, count, shares)):
            return {}
        total = sum([shares[index] for index in range(count)])
        return {moves[index]: shares[index] / total for index in range(count)}

    cdef int check_fit(self, Engine engine) except -1:
        cdef int expected = engine.feature_counts[self.feature_version - 1]
        cdef bint knows_moves = self.move_feature_count in (0, engine.move_feature_count)
        if not (expected and expected == self.feature_count and knows_moves):
            raise ValueError("the network was not made for this game's features")
        return 0

    cdef void propagate(
        self, Engine engine, const Features* features, int count, Outputs* outputs
    ) noexcept nogil:
        cdef int index
        for index in range(count):
            forward(&self.layers, &features[index], engine.side, engine.players, &outputs[index])

    cdef void predict(
        self, Engine engine, const State** worlds, int count, int viewer, Value* values
    ) noexcept nogil:
        cdef Features features[BATCH]
        cdef Outputs outputs[BATCH]
        cdef int index
        for index in range(BATCH):
            features[index].version = self.feature_version
        for index in range(count):
            engine.extract_features(worlds[index], viewer, &features[index])
        self.propagate(engine, features, count, outputs)
        for index in range(count):
            interpret(engine, &self.layers, &features[index], &outputs[index], &values[index])

    cdef bint weigh(
        self, Engine engine, const State* world, const Move* moves, int count, float* shares
    ) noexcept nogil:
        cdef MoveFeatures each[MAX_MOVES]
        cdef MoveFeatures shared
        if not self.policy.embedding:
            return False
        engine.describe_moves(world, moves, count, &shared, each)
        weigh_moves(&self.policy, &shared, each, count, shares)
        return True


cdef tuple prediction(const Value* value, int players):
    return [(value.points[seat], value.payoff[seat]) for seat in range(players)], value.draw


cdef inline void interpret(
    Engine engine, const Layers* layers, const Features* features, const Outputs* outputs,
    Value* value,
) noexcept nogil:
    cdef float lead[MAX_SEATS]  # these two are by side
    cdef float odds[MAX_SEATS]
    cdef float draw = 0
    cdef float level = 0
    cdef int seat, side
    for seat in range(engine.players):
        lead[engine.side[seat]] = features.seats[seat].points / features.temperature
        odds[engine.side[seat]] = 0
    for seat in range(engine.players):
        lead[engine.side[seat]] += outputs.of[seat][<int>LEAD]
        odds[engine.side[seat]] += outputs.of[seat][<int>WIN]
    if engine.players == 1:
        value.points[0] = lead[0] * features.temperature
        value.payoff[0] = min(max(value.points[0], engine.min_payoff), engine.max_payoff)
        value.draw = 0
        return
    if layers.outputs == OUTPUTS:
        for seat in range(engine.players):
            draw += outputs.of[seat][<int>DRAW]
            level += outputs.of[seat][<int>LEVEL]
        draw = 1 / (1 + expf(-draw / engine.players))
        level *= <float>LEVEL_POINTS / engine.players

    for side in range(engine.side_count):
        odds[side] += lead[side]
    softmax(odds, engine.side_count)
    value.draw = draw
    for seat in range(engine.players):
        side = engine.side[seat]
        value.points[seat] = lead[side] * features.temperature + level
        value.payoff[seat] = odds[side]
        # Among more sides, a shared win is already part of each one's share.
        if engine.side_count == 2:
            value.payoff[seat] += draw * (<float>0.5 - odds[side])


cdef inline void softmax(float* odds, int count) noexcept nogil:
    cdef float highest = odds[0]
    cdef float total = 0
    cdef int index
    for index in range(count):
        highest = max(highest, odds[index])
    for index in range(count):
        odds[index] = 1 if odds[index] == highest else expf(odds[index] - highest)
        total += odds[index]
    for index in range(count):
        odds[index] /= total
