"""The rules and the hand-written evaluator of each game."""
