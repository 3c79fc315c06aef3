"""Games, states, views and records, over the compiled rules."""
