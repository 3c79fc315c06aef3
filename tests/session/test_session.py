import random

import pytest

import frogai
from frogai._model.internals import find_move
from frogai._model.pictures import draw_draft
from frogai._players.player import make_player
from frogai._session.draft import Draft
from frogai._session.journal import at_table, on_screen
from frogai._session.saving import SaveFile
from frogai._session.seating import AtTable, OnScreen
from frogai._session.session import Session
from frogai._session.standings import places
from tests import kits


def against_bots(state):
    game = state.game
    bots = {
        seat: make_player(game, "random") for seat in range(game.players) if seat != state.player
    }
    journal = on_screen(frogai.Record(state), 1)
    return Session(journal, OnScreen(bots, [state.player]), SaveFile(game.name, None))


def following(state):
    return Session(at_table(frogai.Record(state), 0, 1), AtTable({}, 0), SaveFile("", None))


def test_a_correction_keeps_both_parts_and_the_rivals_secrets_and_can_be_taken_back():
    state = kits.example_state("cosmic-frog")
    session = against_bots(state)
    draft = Draft(session.view)
    draft.add("set red oomph 1")
    session.correct(draft)
    record = session.journal.record
    assert record.earlier[0].end().to_position() == state.to_position()
    wanted = state.to_position()
    wanted.frogs[0].oomph = 1
    assert record.to_position() == wanted
    session.undo()
    assert session.journal.now == state
    assert not session.journal.record.earlier


def test_a_draft_with_a_fault_changes_nothing():
    session = against_bots(kits.example_state("froggy-bottom"))
    draft = Draft(session.view)
    for choice in draw_draft(draft.game, draft.position).choices:
        if not draft.fault:
            draft.add(choice.text)
    with pytest.raises(frogai.InvalidInputError):
        session.correct(draft)
    assert not session.journal.steps


def test_a_bot_takes_a_draw_only_once_a_position_has_come_up_three_times():
    state = kits.example_state("froggy-bottom")
    session = against_bots(state)
    cycle = round_trip(state)
    for _ in range(2):
        assert not session.offers_draw
        with pytest.raises(frogai.InvalidInputError, match="three times"):
            session.agree_draw()
        session.choose(*cycle)
    assert session.offers_draw
    session.agree_draw()
    assert (session.is_over, session.journal.record.agreed_draw) == (True, True)


def round_trip(state):
    """Two turns of each seat that leave the pond as it was."""

    def pond(moment):
        position = moment.to_position()
        position.ClearField("turns")
        position.ClearField("history")
        return position

    def search(moment, moves):
        if len(moves) == 8:
            return moves if pond(moment) == pond(state) else None
        legal = moment.legal_moves()
        for move in [move for move in legal if move.text == "skip"] or legal:
            after = moment.copy()
            after.apply(move)
            if after.player >= 0 and (found := search(after, [*moves, move])):
                return found
        return None

    return search(state, [])


def test_undo_takes_back_the_passes_that_a_move_implied():
    state = next(
        state
        for state, _ in kits.history("cosmic-frog", 0)
        if state.player > 0 and following(state).prospects()[1:] and following(state).waits
        if following(state).prospects()[-1].moment.player == frogai.CHANCE
    )
    session = following(state)
    implied, moment = session.prospects()[-1]
    session.choose(*implied, session.seating.options(moment)[0])
    session.undo()
    assert session.journal.now == state.view(0)


def test_a_draw_is_offered_once_thirty_turns_have_brought_no_progress():
    session = following(kits.example_state("froggy-bottom"))
    chooser, journal, turns = random.Random(1), session.journal, 0
    scores = journal.now.scores()
    while not session.offers_draw:
        mover, after = journal.now.player, journal.now.copy()
        after.apply(move := chooser.choice(after.legal_moves()))
        if after.player >= 0:
            journal.play(move)
            turns += journal.now.player != mover
    assert (turns, journal.now.scores()) == (30, scores)


def test_a_card_that_is_drawn_and_taken_back_is_not_the_next_rivals():
    """At the Flux one frog mutates, takes that back, and resists. The next mutates."""

    def card_after(journal, *texts):
        for text in texts:
            journal.play(find_move(journal.now, text))
        return journal.next_outcome()

    def fits(state):
        if not {"mutate", "resist"} <= set(map(str, state.legal_moves())):
            return False
        after = state.copy()
        after.apply("resist")
        return "mutate" in map(str, after.legal_moves())

    state = next(state for state, _ in kits.history("cosmic-frog", 0) if fits(state))
    repeats = 0
    for seed in range(40):
        journal = on_screen(frogai.Record(state), seed)
        seen = card_after(journal, "mutate")
        journal.rewind(0)
        assert card_after(journal, "mutate") == seen
        journal.rewind(0)
        repeats += card_after(journal, "resist", "mutate") == seen
    assert repeats < 10


def test_a_drawn_game_has_no_second_place_whatever_the_scores():
    game = frogai.load_game("froggy-bottom", turn_cap=20)
    ends = (list(kits.play(game, seed))[-1][0] for seed in range(20))
    end = next(end for end in ends if len(set(end.scores())) == 2)
    assert (end.payoffs(), places(end, None)) == ([0.5, 0.5], [0, 0])
