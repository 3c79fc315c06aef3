"""The face of `Encoding` to Python. A game's encoding is handed nothing but views."""

from libc.stdlib cimport abort

from _frogai.game cimport MAX_MOVES, Engine, Move, State


cdef class Encoding:
    """encoding.pxd states what a game must add, and encoding.pyi documents the rest."""

    cdef int action(self, const State* view, int seat, Move move) noexcept nogil:
        abort()

    cdef void observe(self, const State* view, int seat, void* tensor) noexcept nogil:
        abort()

    cdef void declare(self, Engine engine, size_t action_bytes, size_t tensor_bytes) noexcept:
        self.engine = engine
        self.action_count = action_bytes
        self.tensor_size = tensor_bytes // sizeof(float)

    cdef int list_actions(self, bytes data, Move* moves, int* actions) except -1:
        cdef State view
        self.engine.load(data, &view)
        cdef int seat = self.engine.player(&view)
        if seat < 0:
            return 0
        self.engine.conceal(&view, seat)
        cdef int count = self.engine.moves(&view, moves)
        for index in range(count):
            actions[index] = self.action(&view, seat, moves[index])
        return count

    def moves_by_action(self, bytes data):
        cdef Move moves[MAX_MOVES]
        cdef int actions[MAX_MOVES]
        cdef int count = self.list_actions(data, moves, actions)
        return {actions[index]: moves[index] for index in range(count)}

    def mask_of(self, bytes data, int seat):
        cdef Move moves[MAX_MOVES]
        cdef int actions[MAX_MOVES]
        cdef bytearray mask = bytearray(self.action_count)
        if self.engine.player_of(data) == seat:
            for index in range(self.list_actions(data, moves, actions)):
                mask[actions[index]] = 1
        return mask

    def tensor_of(self, bytes data, int seat):
        cdef State view
        cdef bytearray tensor = bytearray(self.tensor_size * sizeof(float))
        self.engine.load(data, &view)
        self.engine.conceal(&view, seat)
        self.observe(&view, seat, <char*>tensor)
        return tensor
