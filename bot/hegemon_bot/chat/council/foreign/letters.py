"""Letters between players."""

import re
from functools import partial

from discord import ButtonStyle, ui

from hegemon_bot.campaigns.errors import CampaignError
from hegemon_bot.campaigns.orders.letters import LONGEST_LETTER
from hegemon_bot.chat import forms
from hegemon_bot.chat.client import Interaction
from hegemon_bot.chat.council.foreign.common import aside, page_of, player_of, the
from hegemon_bot.chat.council.foreign.offers import block
from hegemon_bot.chat.council.presses import perform
from hegemon_bot.chat.council.session import PAGE_TEXT, Council
from hegemon_bot.chat.council.steps import Step, deed, screen
from hegemon_bot.chat.markdown import escape
from hegemon_bot.chat.pages import Page, row
from hegemon_bot.chat.routes import Route
from hegemon_bot.storage.rows.dealings import Letter
from hegemon_engine.model.base import NationId
from hegemon_engine.rules.changes import RefusedError
from hegemon_engine.rules.diplomacy import nation_name

LETTER = Route[int, int, int]("letter")
"""The form, with its campaign and receiver. It holds no revision: a letter begun before a deadline is not lost."""

ON_A_LEAF = 5
_LONG_WORD = re.compile(r"[\x21-\x7e\w]{24}(?=[\x21-\x7e\w])")


def quoted(letter: str) -> str:
    """Every line is inside the quotation, so none can pass for the bot's own. A long word may wrap."""
    lines = (escape(_LONG_WORD.sub("\\g<0>\N{ZERO WIDTH SPACE}", line)) for line in letter.split("\n"))
    return "\n".join(f"> {line}" for line in lines)


def letters(nation: NationId) -> Step:
    return _leaf_from(nation, 0)


@screen("letters")
async def _leaf_from(council: Council, nation: NationId, newer: int) -> Page:
    """`newer` is how many of the newest letters to pass over."""
    view, sitting, correspondence = council.view, council.sitting, council.campaigns.correspondence
    _correspondent(council, nation)
    found = await correspondence.letters(sitting, nation, range(newer, newer + ON_A_LEAF + 1))
    leaf = _leaf(council, found)
    await correspondence.look(sitting, leaf)
    blocked, played = nation in sitting.mail.blocked, player_of(council, nation) is not None
    label = "Reply" if leaf and not newer and next(iter(leaf)).sender == nation else "Write"
    return council.page(
        f"## Letters with {the(view, nation)}",
        *(reversed(leaf.values()) if leaf else ["None has passed between you yet."]),
        row(
            council.button("Older", _leaf_from(nation, newer + len(leaf)), emoji="⏪") if found[len(leaf) :] else None,
            council.button("Newest", letters(nation), emoji="⏩") if newer else None,
        ),
        aside("You have blocked their letters and offers." * blocked),
        row(
            council.button(label, write(nation), ButtonStyle.primary) if played else None,
            council.button("Unblock" if blocked else "Block", block(nation, not blocked)) if played else None,
        ),
        back=page_of(nation),
    )


def _leaf(council: Council, newest_first: list[Letter]) -> dict[Letter, str]:
    """As many as fit on a page."""
    view = council.view
    leaf: dict[Letter, str] = {}
    for letter in newest_first[:ON_A_LEAF]:
        ours = letter.sender == view.nation.id
        writer = "You" if ours else f"The {escape(nation_name(view, letter.sender))}"
        new = " · 🔔 new" * (letter.unread and not ours)
        shown = f"**{writer}** · turn {letter.turn}{new}\n{quoted(letter.text)}"
        if sum(map(len, leaf.values())) + len(shown) > PAGE_TEXT - 200:
            break
        leaf[letter] = shown
    return leaf


def _correspondent(council: Council, nation: NationId) -> str:
    """The fallen can still be written to."""
    if nation == council.view.nation.id or nation not in council.view.standings:
        raise RefusedError("Letters go to another nation. Name one.")
    return nation_name(council.view, nation)


@deed("pen")
async def write(council: Council, nation: NationId) -> ui.Modal:
    name = _correspondent(council, nation)
    if player_of(council, nation) is None:
        raise RefusedError(f"No person plays the {name}, so a letter would go unread. Offer them a deal.")
    most = council.campaigns.ledger.limits.ceilings.limit_turn_letters
    hint = "Only they see it." + f" You can send them {most} a turn." * bool(most)
    field = forms.text_field("Letter", "letter", hint=hint, longest=LONGEST_LETTER)
    return forms.form(
        f"To the {name}", LETTER.id(council.sitting.campaign.id, council.sitting.seat.nation, nation), field
    )


async def send(council: Council, nation: NationId, text: str) -> Step:
    _correspondent(council, nation)
    try:
        await council.campaigns.correspondence.write(council.sitting, nation, text)
    except CampaignError as refused:
        council.refuse(str(refused))
    else:
        council.tell("✅ Your letter is sent.")
    return letters(nation)


@LETTER.handler
async def _submit(interaction: Interaction, campaign_id: int, seat: int, nation: int) -> None:
    sitting = await interaction.client.campaigns.desk.sit(campaign_id, interaction.user.id, seat)
    text = forms.Answers(interaction).text("letter")
    await perform(Council(interaction, sitting, letters(nation)), partial(send, nation=nation, text=text))
