"""The adviser for rulesets whose cities act outright, and whose aim is to take every city."""
