"""Choosing where a solo game on a drawn map begins."""

from discord import ButtonStyle

from hegemon_bot.campaigns.errors import CampaignError
from hegemon_bot.chat import worker_jobs
from hegemon_bot.chat.client import Interaction
from hegemon_bot.chat.council.steps import OUTDATED
from hegemon_bot.chat.limits import medium_for
from hegemon_bot.chat.markdown import escape
from hegemon_bot.chat.pages import MOST_OPTIONS, button, fit_lines, menu, option, page, row
from hegemon_bot.chat.replies import acknowledge, show
from hegemon_bot.chat.routes import Route, chosen
from hegemon_engine.ruleset.loading import load_ruleset
from hegemon_engine.ruleset.maps import DrawnMap
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_renderer.words.names import counted

OFFER = Route[str]("starts")
MAP = Route[str, int]("start-map")
CITY = Route[str, int, str]("start-city")
BEGIN = Route[str, int, str, str]("start-here")
"""The ruleset, the last turn or 0 for the map's own, the map and the city."""


def is_drawn(rules: Ruleset) -> bool:
    """It cannot generate land, so every game of it is on one of its maps."""
    return bool(rules.maps and not rules.biomes)


async def offer_starts(interaction: Interaction, ruleset: str, turns: int = 0, key: str = "", city: str = "") -> None:
    """With no map or city, the first is on show."""
    await acknowledge(interaction)
    rules = load_ruleset(ruleset)
    key = key or next(iter(rules.maps), "")
    if not (drawn := rules.maps.get(key)) or (city and city not in drawn.cities):
        raise CampaignError(OUTDATED)
    city = city or next(iter(drawn.cities))
    medium = await medium_for(interaction)
    picture, marches = await interaction.client.campaigns.workers.run(worker_jobs.survey, ruleset, key, city, medium)
    held = {each: _defenders(rules, drawn, each) for each in drawn.cities}

    def facing(start: str) -> str:
        nearest, away = next(iter(marches[start].items()))
        first = f"{drawn.cities[nearest].name}, {counted(away, 'turn')} away, has {held[nearest]:,}"
        return f"Faces {sum(held.values()) - held[start]:,} defenders. {first}"

    maps = [
        option(each.name, name, f"{turns or each.turns} turns · {each.summary}", default=name == key)
        for name, each in rules.maps.items()
    ]
    cities = [option(each.name, name, facing(name), default=name == city) for name, each in drawn.cities.items()]
    foes = (
        f"**{escape(drawn.cities[each].name)}** · {counted(away, 'turn')} away · {held[each]:,} defenders"
        for each, away in marches[city].items()
    )
    home = drawn.cities[city].name
    await show(
        interaction,
        page(
            f"## {escape(rules.name)}\n{escape(rules.summary)}",
            menu("Choose a map", MAP.id(ruleset, turns), maps[:MOST_OPTIONS]),
            picture,
            menu("Choose your city", CITY.id(ruleset, turns, key), cities[:MOST_OPTIONS]),
            f"From **{escape(home)}** you have {counted(turns or drawn.turns, 'turn')} to take:",
            fit_lines(foes, 2000),
            row(button(f"Start in {home}", BEGIN.id(ruleset, turns, key, city), ButtonStyle.success)),
        ),
    )


def _defenders(rules: Ruleset, drawn: DrawnMap, city: str) -> int:
    return sum(rules.troops[troop].size * units for troop, units in drawn.cities[city].garrison.items())


@OFFER.handler
async def _offer(interaction: Interaction, ruleset: str) -> None:
    await offer_starts(interaction, ruleset)


@MAP.handler
async def _choose_map(interaction: Interaction, ruleset: str, turns: int) -> None:
    await offer_starts(interaction, ruleset, turns, chosen(interaction)[0])


@CITY.handler
async def _choose_city(interaction: Interaction, ruleset: str, turns: int, key: str) -> None:
    await offer_starts(interaction, ruleset, turns, key, chosen(interaction)[0])
