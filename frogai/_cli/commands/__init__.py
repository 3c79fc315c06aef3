"""The subcommands. Each imports anything slow only when it runs."""
