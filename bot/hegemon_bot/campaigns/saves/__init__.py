"""Exports, imports, rollbacks and a solo game's saves."""
