"""What makes no sense in a well-shaped ruleset. Each module lists its `CHECKS`."""
