"""Dealing with other nations: offers and answers, allies, subjects and spies."""
