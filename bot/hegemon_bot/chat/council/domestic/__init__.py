"""The council's pages for home affairs: cities, research, the nation and the rules."""
