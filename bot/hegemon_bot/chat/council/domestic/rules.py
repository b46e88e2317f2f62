"""The encyclopedia: in a council, or on its own for somebody whose game has not begun or who has none."""

from contextlib import suppress
from typing import NamedTuple

from hegemon_bot.campaigns.errors import CampaignError
from hegemon_bot.campaigns.lobby.options import Options
from hegemon_bot.chat import pages
from hegemon_bot.chat.client import Interaction
from hegemon_bot.chat.council.session import PAGE_TEXT, Council, Entry
from hegemon_bot.chat.council.steps import HOME, Step, screen
from hegemon_bot.chat.markdown import escape, markdown
from hegemon_bot.chat.pages import MOST_OPTIONS, Page
from hegemon_bot.chat.replies import show
from hegemon_bot.chat.routes import Route, chosen
from hegemon_bot.storage.rows.campaigns import Phase
from hegemon_engine.ruleset.loading import load_ruleset
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_renderer.words.encyclopedia import CHAPTERS, Topic, article, topics

NO_CAMPAIGN = 0
_READ = Route[int, int, str]("rules")
"""The campaign whose rules they are, a serial number and the step. A menu's step is its chosen value."""
_SHELVES = {
    "concept": "How the game works",
    "part": "Spaceship parts",
    "technology": "Technologies",
    "focus": "Focuses",
    "headgear": "Headgear",
    "armour": "Armour",
    "preset": "Preset kits",
}
_MOST_MENUS = 10


class _Leaf(NamedTuple):
    text: str
    menus: list[tuple[str, list[Entry]]]
    back: Step | None


@screen("rules")
async def rules(council: Council, kind: str = "", key: str = "") -> Page:
    leaf = _leaf(council.view.rules, kind, key)
    return council.page(leaf.text, *(council.menu(*menu) for menu in leaf.menus), back=leaf.back or HOME)


def rules_on(topic: str) -> Step:
    """Given a topic's key, such as "concept:growth"."""
    return rules(*topic.split(":", 1))


async def game_to_read(interaction: Interaction) -> tuple[int, bool]:
    """Whose rules are meant, and whether the person has a council in it.

    Somebody who has opened no game in a campaign's channel means that campaign, which they may be thinking of joining.
    """
    ledger, user_id, channel_id = interaction.client.campaigns.ledger, interaction.user.id, interaction.channel_id
    own = local = None
    with suppress(CampaignError):
        own = await ledger.meant_by(user_id, channel_id)
    with suppress(CampaignError):
        local = await ledger.in_channel(channel_id or 0)
    is_here = own and (seat := own.seat_of(user_id)) and channel_id in (own.channel_id, seat.visited_in)
    if local and local.phase is not Phase.ENDED and not is_here:
        return local.id, False
    return (own.id, bool(own.revision)) if own else (NO_CAMPAIGN, False)


async def rules_of(interaction: Interaction, campaign_id: int) -> Ruleset:
    if campaign_id == NO_CAMPAIGN:
        return load_ruleset(Options().ruleset)
    campaigns = interaction.client.campaigns
    return await campaigns.archive.rules(await campaigns.ledger.get(campaign_id))


async def show_alone(interaction: Interaction, campaign_id: int, step: Step) -> None:
    """The same pages, with no council behind them."""
    leaf = _leaf(await rules_of(interaction, campaign_id), *step.arguments[:2])
    menus = (
        pages.menu(
            placeholder,
            _READ.id(campaign_id, serial, ""),
            (pages.option(each.label, str(each.step), each.description) for each in entries),
        )
        for serial, (placeholder, entries) in enumerate(leaf.menus)
    )
    back = pages.button("Back", _READ.id(campaign_id, 0, str(leaf.back)), emoji="◀️") if leaf.back else None
    await show(interaction, pages.page(leaf.text, *menus, pages.row(back)))


@_READ.handler
async def _turn_to(interaction: Interaction, campaign_id: int, _: int, step: str) -> None:
    await show_alone(interaction, campaign_id, Step.read(step or chosen(interaction)[0]))


def _leaf(book: Ruleset, kind: str = "", key: str = "") -> _Leaf:
    """An article, or failing that its shelf, or failing that the contents."""
    shelf = [topic for topic in topics(book) if topic.kind == kind]
    if any(topic.key == f"{kind}:{key}" for topic in shelf):
        return _article(book, kind, key)
    return _shelf(book, kind, shelf) if shelf else _contents(book)


def _contents(book: Ruleset) -> _Leaf:
    shelves: dict[str, list[Topic]] = {}
    for topic in topics(book):
        shelves.setdefault(topic.kind, []).append(topic)
    concepts = shelves.pop("concept")
    chapters = [(title, [_link(each) for each in concepts if each.key in keys]) for title, keys in CHAPTERS.items()]
    things = [
        Entry(_shelf_name(kind), rules(kind), ", ".join(topic.title for topic in shelf))
        for kind, shelf in shelves.items()
    ]
    text = (
        f"## The rules of {escape(book.name)}\n{escape(pages.clip(book.summary, 1000))}\n"
        "-# Choose below, or type /rules and any name."
    )
    return _Leaf(text, [*(chapter for chapter in chapters if chapter[1]), ("Look something up", things)], None)


def _shelf(book: Ruleset, kind: str, shelf: list[Topic]) -> _Leaf:
    ordered = sorted(shelf, key=lambda topic: topic.title.casefold())
    names = pages.clip(", ".join(topic.title for topic in ordered), 1000) if len(shelf) <= MOST_OPTIONS else ""
    text = f"## {_shelf_name(kind)}\n-# {len(shelf)} in {escape(book.name)}\n{escape(names)}".strip()
    return _Leaf(text, _menus("Read about", [_link(topic) for topic in ordered]), rules())


def _article(book: Ruleset, kind: str, key: str) -> _Leaf:
    found = article(book, f"{kind}:{key}")
    head = f"## {escape(found.title)}\n-# {_shelf_name(kind)} · {escape(book.name)}\n"
    text = head + pages.fit_lines(map(markdown, found.lines), PAGE_TEXT - len(head))
    related = [_link(topic, _shelf_name(topic.kind)) for topic in found.related]
    return _Leaf(text, [("See also", related)], rules() if kind == "concept" else rules(kind))


def _menus(placeholder: str, entries: list[Entry]) -> list[tuple[str, list[Entry]]]:
    """A long list is divided like the volumes of a dictionary. What ten menus cannot hold, /rules still finds."""
    if len(entries) <= MOST_OPTIONS:
        return [(placeholder, entries)]
    volumes = [entries[start : start + MOST_OPTIONS] for start in range(0, len(entries), MOST_OPTIONS)]
    return [(f"{volume[0].label} – {volume[-1].label}", volume) for volume in volumes[:_MOST_MENUS]]


def _link(topic: Topic, description: str = "") -> Entry:
    return Entry(topic.title, rules_on(topic.key), description)


def _shelf_name(kind: str) -> str:
    return _SHELVES.get(kind, f"{kind.capitalize()}s")
