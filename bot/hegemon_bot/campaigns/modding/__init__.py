"""Checking a host's ruleset, map and mods, and making one ruleset of them."""
