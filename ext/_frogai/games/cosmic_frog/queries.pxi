# What the rules work out on the way, for telling what a move did. engine.pyi documents it.


@cython.final
cdef class CosmicFrogQueries:
    cdef CosmicFrog engine

    def __init__(self, CosmicFrog engine not None):
        self.engine = engine

    cdef Table* read(self, bytes data, State* state) except NULL:
        self.engine.load(data, state)
        return <Table*>state

    def steps(self, bytes data, Move move):
        cdef State state
        cdef Table* table = self.read(data, &state)
        take_step(&self.engine.rules, table, move)
        states = [self.engine.dump(&state)]
        while can_only_pass(&self.engine.rules, table):
            move_on(&self.engine.rules, table)
            states.append(self.engine.dump(&state))
        return states

    def combat_totals(self, bytes data):
        cdef State state
        cdef Table* table = self.read(data, &state)
        return (
            combat_roll(&self.engine.rules, table, table.action.actor),
            combat_roll(&self.engine.rules, table, table.combat.defender),
        )

    def knockback(self, bytes data):
        cdef State state
        return knockback(&self.engine.rules, self.read(data, &state))

    def raid_difficulty(self, bytes data):
        cdef State state
        return raid_difficulty(&self.engine.rules, self.read(data, &state))

    def shattering_risk(self, bytes data):
        cdef State state
        cdef Ending ending
        foresee_ending(&self.engine.rules, self.read(data, &state), &ending)
        return ending.risk

    def combat_odds(self, bytes data):
        cdef State state
        cdef Odds odds = odds_in_combat(&self.engine.rules, self.read(data, &state), True)
        return [odds.at_least[margin] for margin in range(1, WIDEST_MARGIN + 1)]

    def vault_points(self, bytes data, int side):
        cdef State state
        cdef Inventory stock
        cdef const Vault* vault = &self.read(data, &state).vaults[side]
        cdef int by_back[VORTEX + 1]
        cdef int slot, level
        cdef Tile land
        memset(by_back, 0, sizeof(by_back))
        take_inventory(&self.engine.rules, vault, &stock)
        for slot in range(VAULT_SLOTS):
            for level in range(vault.height[slot]):
                land = vault.lands[slot][level]
                by_back[back_of(land)] += back_points(&stock, land)
        diversity = self.engine.rules.setup.diversity_points[count_bits(stock.domains)]
        extras = diversity, by_back[<int>ABUNDANT], by_back[<int>HARMONIOUS]
        return stock.points - sum(extras), *extras
