"""The council's pages for other nations: relations, deals, letters, subjects and spies."""
