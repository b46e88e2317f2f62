"""What a ruleset may say, and how it is read."""
