"""The ways in. Each hands its calls to the one dispatcher."""
