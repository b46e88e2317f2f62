"""The council's pages for armies and settlers."""
