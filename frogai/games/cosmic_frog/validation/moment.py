"""Checks that a table fits its phase."""

from __future__ import annotations

from typing import TYPE_CHECKING

from frogai._base.errors import InvalidInputError, require
from frogai._base.faults import Faults
from frogai.games.cosmic_frog.phases import (
    ACTORS_PHASES,
    CARDLESS_PHASES,
    CHOOSING_PHASES,
    RAID_PHASES,
    RETURNING_PHASES,
    Phase,
    span,
)
from frogai.games.cosmic_frog.setup import (
    DOMAINS,
    FATAL_FRACTURES,
    HEXES,
    MAX_OFFER,
    MAX_OOMPH,
    NO_FROG,
    Box,
    terrain_of,
)
from frogai.games.cosmic_frog.validation.pieces import lands
from frogai.v1.cosmic_frog_pb2 import CosmicFrogAction as Action
from frogai.v1.cosmic_frog_pb2 import CosmicFrogFrog as Frog
from frogai.v1.cosmic_frog_pb2 import CosmicFrogOptions as Options
from frogai.v1.cosmic_frog_pb2 import CosmicFrogPower as Power

if TYPE_CHECKING:
    from _frogai.games.cosmic_frog.engine import Combat, Table

_IN_PLAY = (Frog.PLACE_SHARD, Frog.PLACE_AETHER)
_LATE_SLOTS = (Action.SLOT_EXTRA, Action.SLOT_CLOSING)
_TRYING_TO_RETURN = span(Phase.DRIFT, Phase.RETURN_ROLL)


def check_moment(box: Box, table: Table, faults: Faults) -> None:
    _Moment(box, table, faults).check()


class _Moment:
    def __init__(self, box: Box, table: Table, faults: Faults) -> None:
        self.box = box
        self.table = table
        self.faults = faults
        self.phase = Phase(table["phase"])
        self.frogs = table["frogs"][: box.players]
        self.places = [frog["place"] for frog in self.frogs]
        self.turn = table["turn"]
        self.subject = table["subject"]
        self.actor = table["action"]["actor"]
        self.queue = table["queue"][: table["queue_size"]]

    def check(self) -> None:
        table = self.table
        for seat, waived in enumerate(table["waived"]):
            if waived and not table["action"]["slot"]:
                self.faults.add(f"frogs[{seat}].waived", "belongs only in an action")
        if self._is_setup():
            self._check_setup()
            return
        for applies, check in (
            (True, self._check_ending),
            (True, self._check_frogs),
            (table["action"]["slot"], self._check_action),
            (table["combat"]["active"], self._check_combat),
            (self.phase in RAID_PHASES, self._check_raid),
            (self.subject != NO_FROG, self._check_subject),
            (table["aim"]["power"], self._check_aim),
            (self.phase in CHOOSING_PHASES, self._check_offer),
        ):
            if applies:
                self.faults.attempt(check)

    def _expect(self, condition: object, field: str, what: str) -> None:
        if not condition:
            raise InvalidInputError(field, f"in PHASE_{self.phase.name} it must be {what}")

    # ---- Before and after play

    def _is_setup(self) -> bool:
        if self.phase in CHOOSING_PHASES:
            return self.places[self.subject] == Frog.PLACE_WAITING
        backs_come_first = self.box.options.land_backs == Options.LAND_BACKS_OPEN
        return self.phase == Phase.PLACE or (self.phase == Phase.BACKS and backs_come_first)

    def _check_setup(self) -> None:
        table, box = self.table, self.box
        require(self.turn == NO_FROG, "turn", "does not belong in the setup")
        require(not table["rounds"], "rounds", "starts at 0")
        require(table["shard"].bit_count() == HEXES, "shard", f"starts with all {HEXES} hexes")
        for field, _ in lands(table):
            require(field == "shard", field, "is empty during the setup")
        order = [seat for team in box.teams for seat in team]
        dealt = order[: order.index(self.subject)] if self.subject != NO_FROG else []
        for seat, frog in enumerate(self.frogs):
            field = f"frogs[{seat}]"
            require(frog["place"] == Frog.PLACE_WAITING, f"{field}.place", "starts as waiting")
            cause = f"starts at {box.action_cards}"
            require(frog["action_cards"] == box.action_cards, f"{field}.action_cards", cause)
            self._check_holding(seat, seat in dealt)
        if self.phase == Phase.PLACE:
            self._check_laying()
        elif self.phase in CHOOSING_PHASES:
            team = box.teams[box.sides[self.subject]]
            self._expect(
                self.phase == Phase.KEEP or self.subject == team[0], "subject", "first in its team"
            )
            cards = len(team) - team.index(self.subject) + 1
            cause = f"with `draws` it must come to {cards} cards at this point of the deal"
            require(table["offer_size"] + table["draws"] == cards, "offer", cause)

    def _check_laying(self) -> None:
        laid = sorted(terrain_of(tile) for _, tile in lands(self.table))
        order = [land for land in range(1, 2 * DOMAINS + 1) for _ in range(self.box.supply(land))]
        require(len(laid) < len(order), "phase", "every Land has been laid")
        cause = "in PHASE_PLACE the types of Land are laid in the order of their numbers"
        require(laid == order[: len(laid)], "shard", cause)

    def _check_ending(self) -> None:
        table = self.table
        deck = table["flux_in_deck"] + table["splinter_in_deck"]
        deck += sum(frog["action_cards"] for frog in self.frogs)
        shattered = table["fractures"] == FATAL_FRACTURES
        capped = table["rounds"] == self.box.options.round_cap
        if self.phase in (Phase.BACKS, Phase.OVER):
            cause = (
                "the game is not over: the Shard is neither shattered nor stripped and played out"
            )
            require(shattered or capped or not (deck or any(table["lowland"])), "phase", cause)
            return
        require(not capped, "rounds", "options.round_cap ends the game, so the phase is wrong")
        require(not shattered, "fractures", "the sixth ends the game, so the phase is wrong")
        cause = "the Action Deck is empty: give the frogs' action_cards after the reshuffle"
        require(deck or self.phase != Phase.CARD, "phase", cause)

    # ---- During play

    def _check_holding(self, seat: int, holds: bool) -> None:
        if bool(self.frogs[seat]["card"]["ability"]) != holds:
            needed = "is required, as ABILITY_UNKNOWN if need be"
            self.faults.add(f"frogs[{seat}].card", needed if holds else "cannot be held just now")

    def _check_offer(self) -> None:
        cards = self.table["offer_size"] + self.table["draws"]
        fewest = 2 if self.phase == Phase.KEEP else 1
        cause = f"with `draws` it must come to {fewest} to {MAX_OFFER} cards, not {cards}"
        require(fewest <= cards <= MAX_OFFER, "offer", cause)

    def _check_frogs(self) -> None:
        between_cards = self.subject if self.phase in CARDLESS_PHASES else NO_FROG
        for seat, frog in enumerate(self.frogs):
            is_out = frog["place"] == Frog.PLACE_OUTER_DIMENSION
            self._check_holding(seat, not is_out and seat != between_cards)
            has_played = frog["held"] or frog["set_aside"] or seat == self.turn
            if has_played and frog["place"] == Frog.PLACE_WAITING:
                cause = "a frog with tiles, set-aside cards or the turn is no longer waiting"
                self.faults.add(f"frogs[{seat}].place", cause)
        for index, seat in enumerate(self.queue):
            is_ready = self.places[seat] in _IN_PLAY and self.frogs[seat]["set_aside"]
            require(is_ready, f"queue[{index}]", "must be in play with a card set aside")
        if self.phase == Phase.LOOK:
            self._expect(self.places[self.turn] in _IN_PLAY, "turn", "a frog in play")

    def _check_subject(self) -> None:
        phase, subject, place = self.phase, self.subject, self.places[self.subject]
        is_returning = phase in RETURNING_PHASES and self.turn != NO_FROG
        if phase in ACTORS_PHASES:
            self._expect(subject == self.actor, "subject", "the frog that is acting")
        elif phase in (Phase.ARRIVE, Phase.SYMBIOSIS):
            self._expect(subject == self.turn, "subject", "the frog whose turn it is")
        if is_returning or phase in (Phase.ARRIVE, Phase.VORTEX):
            self._expect(place == Frog.PLACE_AETHER, "subject", "a frog in the Aether")
        elif phase in CHOOSING_PHASES | {Phase.SYMBIOSIS, Phase.FLUX, Phase.LOOK}:
            self._expect(place in _IN_PLAY, "subject", "a frog in play")
        if is_returning:
            require(subject not in self.queue, "queue", "a frog joins it once it has returned")

    def _check_aim(self) -> None:
        aim, action = self.table["aim"], self.table["action"]
        is_in_play = self.places[aim["target"]] in _IN_PLAY
        require(
            is_in_play and aim["target"] != self.subject,
            "aim.target",
            "must be another frog in play",
        )
        require(not self.table["combat"]["shift"], "aim", "comes before any change to knockback")
        if aim["power"] != Power.NAME_DRAIN:
            self._expect(self.phase == Phase.ACTION, "aim.power", "drain")
            is_swap = aim["power"] == Power.NAME_SWAP
            slots = (
                _LATE_SLOTS
                if is_swap
                else (Action.SLOT_FIRST, Action.SLOT_EXTRA, Action.SLOT_SET_ASIDE)
            )
            require(action["slot"] in slots, "aim.power", "cannot be used in this action.slot")

    def _check_action(self) -> None:
        action = self.table["action"]
        slot, frog = action["slot"], action["frog"]
        cause = "must be the frog whose turn it is, unless the slot is SLOT_SET_ASIDE"
        require(frog == self.turn or slot == Action.SLOT_SET_ASIDE, "action.frog", cause)
        if self.phase in _TRYING_TO_RETURN:
            is_out = self.places[frog] == Frog.PLACE_OUTER_DIMENSION
            self._expect(is_out and frog == self.actor, "action.frog", "in an Outer Dimension")
            self._expect(slot == Action.SLOT_FIRST, "action.slot", "SLOT_FIRST")
            return
        field = "action.frog" if frog == self.actor else "action.puppet"
        require(self.places[self.actor] in _IN_PLAY, field, "must be in play")
        require(self.places[frog] != Frog.PLACE_WAITING, "action.frog", "has not yet arrived")
        if self.phase == Phase.LOOK:
            self._expect(slot in _LATE_SLOTS, "action.slot", "SLOT_EXTRA or SLOT_CLOSING")
        elif slot == Action.SLOT_CLOSING:
            is_idle = self.phase == Phase.ACTION and frog == self.actor
            require(is_idle, "action.slot", "no action is taken in SLOT_CLOSING")
        upheaval = self.table["upheaval"]
        cause = "must be 1 for a harvested Barren"
        require(not upheaval["harvested"] or upheaval["barrens"] == 1, "upheaval.barrens", cause)

    def _check_combat(self) -> None:
        combat = self.table["combat"]
        defender = combat["defender"]
        require(defender != self.actor, "combat.defender", "cannot be the attacker")
        if self.phase > Phase.KNOCKBACK:
            self._expect(combat["margin"], "combat.margin", "at least 1")
            cause = "is more than the defender's gullet holds"
            require(combat["picks"] <= self.frogs[defender]["held"], "combat.picks", cause)
            return
        require(self.places[defender] in _IN_PLAY, "combat.defender", "must be in play")
        on_shard = self.places[defender] == Frog.PLACE_SHARD
        cause = "must be given exactly when the defender is on the Shard"
        require(bool(combat["direction"]) == on_shard, "combat.direction", cause)
        cause = "is in the Aether, and cannot be attacked from the Shard"
        require(on_shard or self.places[self.actor] == Frog.PLACE_AETHER, "combat.defender", cause)
        cause = "is more than the defender can have paid for"
        paid_for = abs(combat["shift"]) + self.frogs[defender]["oomph"] <= MAX_OOMPH
        require(paid_for, "combat.shift", cause)
        is_fighting = self.subject in (self.actor, defender)
        if self.phase in (Phase.TARGETED, Phase.KNOCKBACK):
            self._expect(self.subject == defender, "subject", "the defender")
        elif self.phase == Phase.BYSTANDER:
            self._expect(not is_fighting, "subject", "a frog that is not fighting")
        else:
            self._expect(is_fighting, "subject", "the attacker or the defender")
        if self.phase != Phase.KNOCKBACK:
            self._check_dice(combat)

    def _check_dice(self, combat: Combat) -> None:
        defending = self.subject == combat["defender"]
        fighters = {"attack": combat["attack"], "defence": combat["defence"]}
        attack, defence = (1 + fighter["overpower"] for fighter in fighters.values())
        allowed = {"attack": [0], "defence": [0]}
        if self.phase == Phase.REROLL:
            allowed = {"attack": [attack], "defence": [defence]}
        elif self.phase == Phase.READY and defending:
            allowed["attack"] = [attack]
        elif self.phase == Phase.COMBAT_ROLL and defending:
            allowed = {"attack": [attack], "defence": [*range(defence)]}
        elif self.phase == Phase.COMBAT_ROLL:
            allowed = {"attack": [*range(attack)], "defence": [0, defence]}
        for side, counts in allowed.items():
            what = f"{' or '.join(map(str, counts))} in number"
            self._expect(fighters[side]["rolled"] in counts, f"combat.{side}.dice", what)

    def _check_raid(self) -> None:
        raid = self.table["raid"]
        owners = self.box.teams[raid["vault"]]
        out = [seat for seat in owners if self.places[seat] == Frog.PLACE_OUTER_DIMENSION]
        require(self.actor not in owners, "raid.vault", "is the raider's own")
        require(out, "raid.vault", "is locked, since no owner is in an Outer Dimension")
        farthest = max(self.frogs[seat]["dimension"] for seat in out)
        cause = f"the raid target cannot exceed the owner's dimension, {farthest}"
        require(raid["points"] + raid["taken"] <= farthest, "raid.points", cause)
        height = self.table["vaults"][raid["vault"]]["height"][raid["slot"]]
        require(height or not raid["locked"], "raid.slot", "is empty")
        if self.phase == Phase.PULL:
            self._expect(self.subject == out[0], "subject", "the first owner that is out of play")
