"""The cities that can be won over, and the page of each."""

import asyncio

from hegemon_bot.chat.council.courting import common
from hegemon_bot.chat.council.domestic.common import rows
from hegemon_bot.chat.council.domestic.rules import rules_on
from hegemon_bot.chat.council.session import Council, Entry
from hegemon_bot.chat.council.steps import go, screen
from hegemon_bot.chat.markdown import escape, markdown
from hegemon_bot.chat.pages import Page, Part, divider, fit_lines, row, section
from hegemon_engine.core.numbers import figure
from hegemon_engine.model.base import FREE
from hegemon_engine.model.cities import City, CitySighting
from hegemon_engine.model.loyalty import Aid
from hegemon_engine.rules.changes import RefusedError
from hegemon_engine.rules.diplomacy import nation_name
from hegemon_engine.rules.loyalty import loyalty_in
from hegemon_engine.rules.winning_cities import Suit, obstacle_to, suit_of, suits
from hegemon_engine.view import View
from hegemon_renderer.words.loyalty import loyalty_text, quest_line
from hegemon_renderer.words.names import points

_ON_A_LEAF = 8


def has_suits(view: View) -> bool:
    law = view.rules.loyalty
    return bool(law and any(not obstacle_to(view, law, tile) for tile in view.foreign_cities))


def whose(view: View, city: CitySighting) -> str:
    role = "Capital" if city.capital else "City"
    return "Free city" if city.owner == FREE else f"{role} of the {nation_name(view, city.owner)}"


def chances(view: View, suit: Suit) -> str:
    if suit.unaided:
        return f"yours {_when(view, suit.unaided.turn)}"
    if suit.keen:
        return f"{figure(suit.keen.gold)} gold could win it {_when(view, suit.keen.turn)}"
    return "never changes sides" if suit.city.capital else "gold alone will not win it"


@screen("courting")
async def courting(council: Council) -> Page:
    view, law = council.view, common.law_of(council.view)
    help_button = council.button("Rules", rules_on("concept:courting"), emoji="📖")
    if not (found := await asyncio.to_thread(suits, view)):
        return council.page(
            "## Win cities over\nNo city is within reach yet. You can court any that your people have seen, "
            f"within {law.reach} tiles of one of your cities or armies. Send an army to explore.",
            row(council.button("Armies", go("armies")), council.button("Map", go("map"))),
            beside=[help_button],
        )
    shown, leaves = council.paged(found, _ON_A_LEAF)
    entries = [_entry(view, each) for each in shown]
    lines = (f"{each.emoji} **{escape(each.label)}**\n-# {escape(each.description)}" for each in entries)
    return council.page(
        "## Win cities over\n-# A city joins the nation it is most loyal to, with no battle. Best prospects first.",
        fit_lines(lines, 2800),
        council.menu("Court a city…", entries),
        leaves,
        back=go("cities"),
        beside=[help_button],
    )


@screen("suit")
async def suit(council: Council, tile: int) -> Page:
    view, law, city = council.view, common.law_of(council.view), common.known_city(council.view, tile)
    if isinstance(city, City):
        raise RefusedError(f"{city.name} is already yours.")
    facts = [whose(view, city), *[f"Size {city.size}"] * bool(city.seen), view.grid.label(tile)]
    head = f"## {escape(city.name)}\n-# {escape(' · '.join(facts))}"
    doors = _doors(council, city)
    beside = [council.button("Map", go("look", tile), emoji="🗺️")]
    if obstacle := obstacle_to(view, law, tile):
        return council.page(head, escape(obstacle), *_quest(council, city), *doors, back=courting(), beside=beside)
    return council.page(
        head,
        common.standing(council, city),
        _prospect(view, suit_of(view, law, city)),
        *_quest(council, city),
        *common.payments(council, city),
        *doors,
        back=courting(),
        beside=beside,
    )


def _doors(council: Council, city: CitySighting) -> list[Part]:
    view, ruled, spies = council.view, city.owner != FREE, council.view.rules.spies
    spying = spies and city.seen and (not spies.tech or spies.tech in view.nation.technologies)
    doors = (
        ("Its rulers", "🤝", go("dealings", city.owner), ruled),
        ("Buy it", "💰", go("covet", city.tile), ruled and not city.capital and view.rules.deals),
        ("Spy", "🕵️", go("spy", city.tile), spying),
    )
    buttons = (council.button(label, step, emoji=emoji) for label, emoji, step, matters in doors if matters)
    return rows([common.march_button(council, city), *buttons])


def _entry(view: View, found: Suit) -> Entry:
    city = found.city
    emoji = "💛" if found.unaided else "📜" if city.tile in view.quests else "🏘️" if city.owner == FREE else "🏰"
    facts = [f"{whose(view, city)}, size {city.size}", chances(view, found)]
    facts += ["quest"] * (city.tile in view.quests)
    return Entry(f"{city.name} · {loyalty_text(view, city)}", suit(city.tile), " · ".join(facts), emoji)


def _when(view: View, turn: int) -> str:
    return "at this deadline" if turn == view.turn else f"by turn {turn + 1}"


def _prospect(view: View, found: Suit) -> str:
    city = found.city
    if city.capital:
        return "A capital never changes sides. Loyalty here only makes it easier to hold once it is taken."
    contested = city.owner != FREE or any(each.hint != "behind" for each in view.suitors.get(city.tile, ()))
    aim = f"It takes {'about ' * contested}**{points(found.needed)}** at two deadlines running"
    if loyalty_in(view, city) >= found.needed:
        aim = f"It leans your way, and must stay at **{points(found.needed)}** or more"
    if found.unaided:
        plan = f"As things stand, it is **yours {_when(view, found.unaided.turn)}**."
    elif found.keen:
        plan = (
            f"With propaganda and a bribe each turn it is **yours {_when(view, found.keen.turn)}**, "
            f"for about {figure(found.keen.gold)} gold more."
        )
    else:
        plan = "Bribes and propaganda alone will not get there in time."
    doubts = ["Others' standing is a guess, and they may court it too."] * contested
    doubts += ["A strong garrison keeps it whatever it feels."] * (city.owner != FREE)
    return f"🎯 {aim}. {plan}" + f"\n-# {' '.join(doubts)}" * bool(doubts)


def _quest(council: Council, city: CitySighting) -> list[Part]:
    view, tile = council.view, city.tile
    if not (quest := view.quests.get(tile)):
        return []
    plea = f"📜 {markdown(quest_line(view, tile, quest))}"
    if quest.task == "goods":
        return [divider(), common.offer(council, Aid(tile), "Send aid", plea)]
    return [divider(), section(plea, council.button("Answer", common.sending(tile)))]
