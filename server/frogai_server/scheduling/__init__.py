"""Who may use the cores, and for how long."""
