"""Makes a new world from a ruleset, a set-up and a secret."""
