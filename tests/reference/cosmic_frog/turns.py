"""Playing the Game: the Action Deck, a frog's turn, and the two endings."""

from tests.reference.cosmic_frog import abilities, events, outer_dimensions, setup
from tests.reference.cosmic_frog.actions import take_action
from tests.reference.cosmic_frog.questions import PASS, Move, Question, chance, decide
from tests.reference.cosmic_frog.table import Action

CARDS_TO_RETURN = 2


def play_game(table):
    yield from setup.set_up(table)
    try:
        yield from play_round(table)
        while table.shard.has_land():
            table.rounds += 1
            if table.rounds == table.options["round_cap"]:
                break
            reshuffle(table)
            yield from play_round(table)
        table.seen["ending capped" if table.shard.has_land() else "ending stripped"] += 1
    except events.ShatteredError:
        table.seen["ending shattered"] += 1
        clear_turn(table)

    if table.options["land_backs"] == "LAND_BACKS_HIDDEN":
        yield from setup.turn_backs(table, [slot for vault in table.vaults for slot in vault.slots])
    yield Question("over", None, None, [])


def reshuffle(table):
    table.events_in_deck = ["flux", "splinter"]
    for frog in table.frogs:
        frog.action_cards = table.cards_each - frog.set_aside


def play_round(table):
    while table.events_in_deck or any(frog.action_cards for frog in table.frogs):
        cards = {Move("card", frog): frog.action_cards for frog in table.frogs}
        cards |= {Move("card", event): 1 for event in table.events_in_deck}
        card = (yield from chance("card", None, cards)).what
        if card in table.events_in_deck:
            table.events_in_deck.remove(card)
            yield from (events.aether_flux if card == "flux" else events.splinter_strike)(table)
        else:
            card.action_cards -= 1
            yield from take_turn(table, card)
            yield from end_turn(table)
            yield from use_set_aside_cards(table)
        clear_turn(table)


def clear_turn(table):
    table.turn = table.first_action = table.action = table.combat = table.upheaval = None
    table.queue = []
    table.forget_waivers()
    table.forget_spending()


def take_turn(table, frog):
    table.turn = frog
    frog.drained = frog.dormant = False
    if frog.is_out:
        table.action = Action(frog, "first")
        yield from outer_dimensions.try_to_return(table, frog)
    else:
        yield from start_turn(table, frog)
        yield from act(table, frog, "first")

    if table.first_action in ("recover", "defer"):
        if table.corrected and might_swap(table, frog):
            yield from act(table, frog, "closing")
    elif frog.in_play:
        move = yield from act(table, frog, "extra")
        if frog.in_play and move.verb not in ("pass", "swap"):
            yield from act(table, frog, "closing")
    table.action = None
    if frog.is_out or table.first_action == "defer":
        frog.set_aside += 1


def might_swap(table, frog):
    if table.first_action == "defer":
        return abilities.would_act(table, frog, "swap")
    return any("swap" in card and not card["swap"].price for card in table.powers.values())


def act(table, frog, slot):
    table.action = Action(frog, slot)
    move = yield from take_action(table, frog)
    table.forget_waivers()
    return move


def start_turn(table, frog):
    if not frog.in_play:
        frog.go_to_aether()
        yield from events.descend(table, "arrive", frog)

    if table.options["symbiotic_teammates"]:
        swaps = [Move("swap", mate) for mate in frog.teammates() if table.can_target(frog, mate)]
        move = yield from decide(table, "symbiosis", frog, [*swaps, PASS])
        if move != PASS:
            table.seen["variant symbiotic_teammates"] += 1
            abilities.exchange_cards(frog, move.what)
            yield from abilities.look_at_new_cards(table)

    siphons = frog.vault.siphons() - sum(mate.in_play for mate in frog.teammates())
    if siphons > 0:
        table.seen["siphon"] += 1
        frog.regain(siphons)
    if frog.on_shard:
        frog.regain(abilities.gain(table, frog, "shard_siphon"))


def end_turn(table):
    for frog in table.clockwise_from(table.turn):
        yield from answer_end_of_turn(table, frog)


def answer_end_of_turn(table, frog):
    def moves():
        choices = [*abilities.drains(table, frog), PASS]
        just_deferred = frog is table.turn and table.first_action == "defer"
        if frog.is_out and frog.set_aside >= CARDS_TO_RETURN:
            choices.append(Move("return"))
        if frog.in_play and frog.set_aside and frog not in table.queue and not just_deferred:
            choices.append(Move("resume"))
        return choices

    move = yield from abilities.ask(table, "turn_end", frog, moves, table.options["ask_bystanders"])
    if move.verb == "return":
        frog.set_aside -= CARDS_TO_RETURN
        yield from outer_dimensions.return_to_play(table, frog)
    elif move.verb == "resume":
        table.queue.append(frog)


def use_set_aside_cards(table):
    while table.queue:
        frog = table.queue[0]
        frog.set_aside -= 1
        if not frog.set_aside:
            table.queue.pop(0)
        if table.options["fresh_set_aside_actions"]:
            table.forget_spending()
        yield from act(table, frog, "set_aside")
