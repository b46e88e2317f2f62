"""One file for each change to the tables, numbered in order."""
