"""/diplomacy spy."""

from typing import Any

from discord import app_commands

from hegemon_bot.chat.client import Interaction
from hegemon_bot.chat.commands.common import Suggestions, Typed, give, open_screen, suggesting
from hegemon_bot.chat.commands.diplomacy import group
from hegemon_bot.chat.council.foreign import spies
from hegemon_bot.chat.council.foreign.common import obstacle
from hegemon_engine.core.numbers import figure
from hegemon_engine.model.spies import Spy
from hegemon_engine.notation import names
from hegemon_engine.rules.changes import RefusedError
from hegemon_engine.rules.diplomacy import nation_name
from hegemon_engine.rules.spies import chance_of, price_of
from hegemon_engine.ruleset.statecraft import Mission
from hegemon_engine.view import View
from hegemon_renderer.words.spies import MISSIONS


@suggesting
def _targets(view: View, _: object) -> Suggestions:
    return (
        (f"{each.name} · {nation_name(view, each.owner)}", view.grid.label(each.tile)) for each in spies.targets(view)
    )


@suggesting
def _missions(view: View, given: Any) -> Suggestions:
    city, law = view.foreign_cities.get(names.tile(view, given.city or "")), view.rules.spies
    for mission in law.missions if law else ():
        if law and city and not obstacle(view, Spy(mission, city.tile)):
            chance, price = chance_of(view, law, mission, city).total, figure(price_of(view, law, mission))
            yield f"{MISSIONS[mission].capitalize()} · {price} gold · {chance}%", mission.value


@group.command()
@app_commands.describe(city="A foreign city", mission="What to do there. Without it, you see them all")
@app_commands.autocomplete(city=_targets, mission=_missions)
async def spy(interaction: Interaction, city: Typed | None = None, mission: Typed | None = None) -> None:
    """Send a spy, or read what one found."""

    def read(view: View) -> Spy:
        if not city:
            raise RefusedError("Say where: give /diplomacy spy its city option too.")
        known = {name: each for each in Mission for name in (each.value, MISSIONS[each])}
        return Spy(names.choice(mission or "", "mission", known), names.tile(view, city))

    if mission:
        await give(interaction, read)
    else:
        await open_screen(interaction, lambda view: spies.missions(names.tile(view, city)) if city else spies.spies())
