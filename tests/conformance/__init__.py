"""What must hold for every registered game. tests/kits.py says how a game joins."""
