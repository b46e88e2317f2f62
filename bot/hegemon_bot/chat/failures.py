"""The ways in which a request to Discord fails, and which of them are worth another try."""

from enum import IntEnum
from http import HTTPStatus

import aiohttp
import discord

FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)
"""discord.py passes on the network's errors as they are. A timeout is an `OSError`."""


class Code(IntEnum):
    """Discord's JSON error codes."""

    UNKNOWN_CHANNEL = 10003
    UNKNOWN_GUILD = 10004
    UNKNOWN_MEMBER = 10007
    UNKNOWN_MESSAGE = 10008
    UNKNOWN_ROLE = 10011
    UNKNOWN_WEBHOOK = 10015
    UNKNOWN_INTERACTION = 10062
    TOO_MANY_ROLES = 30005
    TOO_MANY_NEW_DMS = 40003
    SENDING_SUSPENDED = 40004
    ALREADY_ACKNOWLEDGED = 40060
    BLOCKED_BY_CLOUDFLARE = 40333
    MISSING_ACCESS = 50001
    DMS_CLOSED = 50007
    TOKEN_EXPIRED = 50027
    THREAD_ARCHIVED = 50083
    NO_SHARED_GUILD = 50278
    TWO_FACTOR_REQUIRED = 60003
    THREAD_LOCKED = 160005


def is_final(error: BaseException) -> bool:
    """Discord refused the request itself, and would again."""
    if not isinstance(error, discord.HTTPException) or error.status >= HTTPStatus.INTERNAL_SERVER_ERROR:
        return False
    if error.status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.TOO_MANY_REQUESTS):
        return False
    return error.code not in (Code.TOO_MANY_NEW_DMS, Code.SENDING_SUSPENDED, Code.BLOCKED_BY_CLOUDFLARE)


def refuses_dms(error: BaseException) -> bool:
    """The person takes none from the bot."""
    return isinstance(error, discord.HTTPException) and error.code in (Code.DMS_CLOSED, Code.NO_SHARED_GUILD)


def has_lapsed(error: BaseException) -> bool:
    """The interaction's 3 seconds or 15 minutes are over. Discord counts each further try against the bot."""
    lapses = (Code.UNKNOWN_INTERACTION, Code.UNKNOWN_WEBHOOK, Code.TOKEN_EXPIRED)
    return isinstance(error, discord.HTTPException) and error.code in lapses
