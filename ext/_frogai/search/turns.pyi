from _frogai.search.evaluator import Evaluator

def finish_turn(
    evaluator: Evaluator, data: bytes, start: list[int]
) -> tuple[list[int], int, bytes]:
    """Plays `start`, then the step that the evaluator likes best until the turn is over.

    Returns the whole turn, how many of its decisions held a choice, and the world after it.
    """

def sample_turns(
    evaluator: Evaluator, data: bytes, count: int, seed: int
) -> list[tuple[float, float, list[int]]]:
    """Turns of uniformly random moves, each after its utility and expected payoff."""
