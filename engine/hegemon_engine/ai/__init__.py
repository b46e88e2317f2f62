"""The planner: it plays rivals and advises players, from a view alone."""
