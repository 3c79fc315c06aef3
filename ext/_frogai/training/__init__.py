"""The parts of training that must be quick: luck, returns, and features of stored games."""
