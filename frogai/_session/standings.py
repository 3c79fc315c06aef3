"""Who finished where."""

from frogai._model.state import Snapshot


def places(moment: Snapshot, resigned: int | None) -> list[int]:
    """For each seat, how many sides are ahead.

    Tie-breaks count, a draw is shared whatever the scores, and who resigned comes last.
    """
    sides = moment.game.sides
    payoffs = moment.payoffs() if moment.is_over else [0] * len(sides)
    merits = {
        side: (resigned is None or side != sides[resigned], payoff, 0 if payoff else score)
        for side, payoff, score in zip(sides, payoffs, moment.scores(), strict=True)
    }
    return [sum(merit > merits[side] for merit in merits.values()) for side in sides]
