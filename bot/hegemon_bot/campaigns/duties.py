"""What the clock attends to besides deadlines and posts."""

import contextlib
import logging
from collections.abc import Callable, Iterator
from datetime import datetime
from typing import Protocol

from sqlalchemy.exc import OperationalError

from hegemon_bot.campaigns.log_context import IN_HAND

Serves = Callable[[int], bool]
"""Whether this process can reach a guild now."""


log = logging.getLogger(__name__)


class Duty(Protocol):
    async def attend(self, serves: Serves) -> datetime | None:
        """Does what is due, and says when more will be. It is called at every waking, so finding nothing is quick."""


@contextlib.contextmanager
def on_its_own(what: str) -> Iterator[None]:
    """A fault in one campaign or duty holds up no other, and is met again at the next waking.

    A database that is busy or full concerns them all, so that is raised.
    """
    before = IN_HAND.set(None)
    try:
        yield
    except OperationalError:
        raise
    except Exception:
        log.exception("%s could not be attended to.", what)
    finally:
        IN_HAND.reset(before)
