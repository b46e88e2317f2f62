"""What the clock attends to besides deadlines and posts."""

from collections.abc import Callable
from datetime import datetime
from typing import Protocol

Serves = Callable[[int], bool]
"""Whether this process can reach a guild now."""


class Duty(Protocol):
    async def attend(self, serves: Serves) -> datetime | None:
        """Does what is due, and says when more will be. It is called at every waking, so finding nothing is quick."""
