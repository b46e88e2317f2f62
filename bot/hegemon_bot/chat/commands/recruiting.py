"""/city armoury and /city rally: what a city's new soldiers bear, and where they go."""

from typing import Any

from discord import app_commands
from msgspec.structs import replace

from hegemon_bot.chat.client import Interaction
from hegemon_bot.chat.commands.city import group as city_group
from hegemon_bot.chat.commands.common import Autocomplete, Suggestions, Typed, give, open_screen, own_cities, suggesting
from hegemon_bot.chat.commands.suggestions import PLACE, own_places
from hegemon_bot.chat.council.military import armoury as pages
from hegemon_bot.chat.council.military import rallying
from hegemon_engine.model.recruiting import Rally, SetArmoury
from hegemon_engine.notation import names
from hegemon_engine.rules.kits import gear_obstacle
from hegemon_engine.ruleset.kits import Kit
from hegemon_engine.view import View
from hegemon_renderer.words.armoury import gear_facts
from hegemon_renderer.words.forces import armoury_words

__all__ = ["city_group"]

_STANDARD = "standard"


@suggesting
def _presets(view: View, options: Any) -> Suggestions:
    city = view.cities[names.city(view, options.city or "")]
    for key, preset in view.rules.presets.items():
        if not pages.kit_obstacle(view, city, preset.kit):
            yield armoury_words(view.rules, preset.kit), key
    if view.rules.kits:
        yield "Standard kits", _STANDARD


def _gear(part: str) -> Autocomplete:
    def made(view: View, options: Any) -> Suggestions:
        city = view.cities[names.city(view, options.city or "")]
        for key, gear in view.rules.gear[part].items():
            if not gear_obstacle(view, city, key, gear.name):
                yield " · ".join(filter(None, (gear.name, gear_facts(view.rules, part, key)))), key

    return suggesting(made)


@suggesting
def _looks(view: View, _: object) -> Suggestions:
    return ((f"{look} · {shield.name}", look) for shield in view.rules.shields.values() for look in shield.looks)


@city_group.command()
@app_commands.describe(
    city="One of your cities",
    preset="A whole kit. Any part that you also name changes it",
    weapon="For companies only",
    armour="For all troops that have a kit",
    headgear="For all troops that have a kit",
    shield="For all troops with a hand free",
    mount="For companies only",
    look="The shield's shape",
)
@app_commands.autocomplete(
    city=own_cities,
    preset=_presets,
    look=_looks,
    **{part: _gear(part) for part in ("weapon", "armour", "headgear", "shield", "mount")},
)
async def armoury(
    interaction: Interaction,
    city: Typed,
    *,
    preset: Typed | None = None,
    weapon: Typed | None = None,
    armour: Typed | None = None,
    headgear: Typed | None = None,
    shield: Typed | None = None,
    mount: Typed | None = None,
    look: Typed | None = None,
) -> None:
    """See or choose what a city's new soldiers bear."""
    typed = {"weapon": weapon, "armour": armour, "headgear": headgear, "shield": shield, "mount": mount}

    def read(view: View) -> SetArmoury:
        rules, town = view.rules, view.cities[names.city(view, city)]
        pages.company_key(rules)
        kits = {name: each.kit for key, each in rules.presets.items() for name in (each.name, key)}
        kit = names.choice(preset, "preset", {_STANDARD: Kit(), **kits}) if preset else town.armoury
        parts = {part: names.entry(name, part, rules.gear[part]) for part, name in typed.items() if name}
        return SetArmoury(town.tile, replace(kit, **parts, look=names.bare(look or ("" if shield else kit.look))))

    if preset or look or any(typed.values()):
        await give(interaction, read)
    else:
        await open_screen(interaction, lambda view: pages.armoury(names.city(view, city)))


@city_group.command()
@app_commands.describe(city="One of your cities", at=f"{PLACE}. Leave it out to point on the map, or to clear it")
@app_commands.autocomplete(city=own_cities, at=own_places)
async def rally(interaction: Interaction, city: Typed, at: Typed | None = None) -> None:
    """Set where a city's new soldiers march."""
    if at:
        await give(interaction, lambda view: Rally(names.city(view, city), names.tile(view, at)))
    else:
        await open_screen(interaction, lambda view: rallying.rally(names.city(view, city)))
