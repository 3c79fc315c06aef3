"""The learned evaluator, in integers."""
