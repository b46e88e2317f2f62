"""The gazette's writers. Each makes one story of the events of a thread, and says how much it matters."""
