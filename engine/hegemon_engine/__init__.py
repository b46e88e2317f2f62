"""The rules of Hegemon: pure, deterministic, and ignorant of Discord."""
