"""The outbox, direct messages and reminders."""
