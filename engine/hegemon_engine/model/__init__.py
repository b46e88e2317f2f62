"""State, orders and events, one file a system. Data only."""
