"""Hegemon on Discord, at the local table and on the command line."""
