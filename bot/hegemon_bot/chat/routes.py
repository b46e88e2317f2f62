"""One router for buttons, menus and forms. All that a handler needs is in the custom id, so they outlive restarts.

    READY = Route[int, int]("ready")
    button("Ready", READY.id(campaign.id, campaign.revision))

    @READY.handler
    async def ready(interaction: Interaction, campaign_id: int, revision: int) -> None: ...

An id says what was pressed, never who may press it. If a handler's first field is called `campaign_id`, the router
turns away whoever may not know of that campaign. The handler checks the rest, as `Desk.sit` does.
"""

import inspect
from collections.abc import Awaitable, Callable
from typing import Any, Generic, TypeVarTuple, cast, get_type_hints
from urllib.parse import quote, unquote

import msgspec

from hegemon_bot.campaigns.errors import CampaignError
from hegemon_bot.chat.access import require_reach
from hegemon_bot.chat.client import Interaction

Fields = TypeVarTuple("Fields")

LONGEST_ID = 100

_handlers: dict[str, tuple[Callable[..., Awaitable[None]], Any, bool]] = {}


class Route(Generic[*Fields]):
    """Fields are whole numbers, booleans, strings or enums, read back by the handler's annotations."""

    def __init__(self, name: str) -> None:
        self.name = name

    def id(self, *fields: *Fields) -> str:
        custom_id = ":".join([self.name, *(quote(str(msgspec.to_builtins(field)), safe=" ,") for field in fields)])
        if len(custom_id) > LONGEST_ID:
            raise ValueError(f"The custom id {custom_id!r} is longer than Discord allows.")
        return custom_id

    def handler(
        self, function: Callable[[Interaction, *Fields], Awaitable[None]]
    ) -> Callable[[Interaction, *Fields], Awaitable[None]]:
        """It takes effect when its module is imported."""
        if self.name in _handlers:
            raise ValueError(f"The route {self.name!r} already has a handler.")
        hints = get_type_hints(function)
        _, *names = inspect.signature(function).parameters
        shape = cast(Any, tuple)[tuple(hints[name] for name in names)]
        _handlers[self.name] = function, shape, names[:1] == ["campaign_id"]
        return function


async def dispatch(interaction: Interaction) -> None:
    name, *fields = _data(interaction)["custom_id"].split(":")
    try:
        function, shape, names_campaign = _handlers[name]
        arguments = msgspec.convert([unquote(field) for field in fields], shape, strict=False)
    except (KeyError, msgspec.ValidationError):
        raise CampaignError("That button is from another version of Hegemon. /play opens a fresh council.") from None
    if names_campaign and arguments[0]:
        await require_reach(interaction, await interaction.client.campaigns.ledger.get(arguments[0]))
    await function(interaction, *arguments)


def chosen(interaction: Interaction) -> list[str]:
    """The values picked in the menu that was used."""
    return list(_data(interaction).get("values", ()))


def _data(interaction: Interaction) -> dict[str, Any]:
    return cast(dict[str, Any], interaction.data)


COUNCIL = Route[int]("council")
"""The Council button of a campaign's card and gazettes, with the campaign's id. It opens whatever turn is current."""
COUNCIL_BESIDE = Route[int]("council-beside")
"""The same in a new message, from a private one that must stay."""
WATCH = Route[int]("watch")
SUBSTITUTE = Route[int]("substitute")
PING_ME = Route[int]("ping-me")
REMATCH = Route[int]("rematch")
CHRONICLE = Route[int]("chronicle")
FORGET_ME = Route[()]("forget-me")
"""Each of these is offered on one page and handled beside another."""
