"""A city's armoury: the presets, and behind them the parts."""

from collections.abc import Iterator

from discord import ButtonStyle
from msgspec.structs import replace

from hegemon_bot.chat.council.session import Council, Entry
from hegemon_bot.chat.council.steps import deed, go, screen
from hegemon_bot.chat.markdown import escape
from hegemon_bot.chat.pages import Page, divider, fit_lines, row
from hegemon_engine.model.cities import City
from hegemon_engine.model.recruiting import SetArmoury
from hegemon_engine.rules.changes import RefusedError, entry, own_city
from hegemon_engine.rules.kits import check_kit, cost_of, gear_obstacle, recruit_of
from hegemon_engine.rules.production import modern_form, obstacle, standing_in
from hegemon_engine.rules.soldiers import tier_of, worn
from hegemon_engine.ruleset.gear_fit import misfit
from hegemon_engine.ruleset.kits import NONE, Kit
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.view import View
from hegemon_renderer.words import armoury as words
from hegemon_renderer.words.forces import kit_words
from hegemon_renderer.words.names import goods, soldiers


def company_key(rules: Ruleset) -> str:
    if not rules.kits or not (key := next((key for key, troop in rules.troops.items() if troop.company), None)):
        raise RefusedError(f"{rules.name} has no armouries.")
    return key


def equipped_troops(view: View, city: City) -> list[str]:
    """Those that the city can raise and its armoury fit out."""
    standing = standing_in(view, city)
    return [
        key
        for key, troop in view.rules.troops.items()
        if view.rules.kits and troop.kit and modern_form(view, key) == key and not obstacle(view, city, key, standing)
    ]


def kit_obstacle(view: View, city: City, kit: Kit) -> str:
    try:
        check_kit(view, city, kit)
    except RefusedError as refused:
        return str(refused)
    return ""


@screen("armoury")
async def armoury(council: Council, tile: int) -> Page:
    view, city = council.view, own_city(council.view, tile)
    rules, company, raised = view.rules, company_key(view.rules), equipped_troops(view, city)
    named = (
        f"-# **{escape(rules.troops[key].name)}**: {escape(words.worth(rules, recruit_of(rules, city, key)))}"
        for key in raised
        if key != company
    )
    locked = sum(bool(kit_obstacle(view, city, each.kit)) for each in rules.presets.values())
    return council.page(
        f"## 🗡️ Armoury of {escape(city.name)}\n-# A company bears the whole kit. Other troops take its armour, "
        "headgear and shield. Soldiers already raised keep what they have.",
        _company(view, city),
        council.menu("Choose a preset…", _presets(view, city)),
        f"-# {locked} more presets need gear that {escape(city.name)} cannot make yet." if locked else None,
        fit_lines(named, 1200),
        row(
            council.button("Parts", parts(tile), emoji="🔧"),
            council.button("Queue a company", go("queue-add", tile, company), ButtonStyle.primary)
            if company in raised
            else None,
        ),
        back=go("troops", tile),
    )


@screen("kit")
async def parts(council: Council, tile: int) -> Page:
    view, city = council.view, own_city(council.view, tile)
    rules = view.rules
    kit = worn(rules.troops[company_key(rules)], city.armoury)
    looks = (
        Entry(f"Look: {look}", _fit(tile, "look", look), "It changes no figure", chosen=look == kit.look)
        for look in rules.shields[kit.shield].looks
    )
    lacking = [
        gear.name
        for table in rules.gear.values()
        for key, gear in table.items()
        if gear_obstacle(view, city, key, gear.name)
    ]
    notes = (table[getattr(kit, part)] for part, table in rules.gear.items())
    # The menus come first, so that they stay under the player's thumb as the text changes.
    return council.page(
        f"## 🔧 Kit of {escape(city.name)}",
        *(council.menu(part.capitalize(), _gear(view, city, kit, part)) for part in rules.gear),
        council.menu("The shield's look…", looks),
        _company(view, city),
        divider(),
        "\n".join(f"-# **{escape(gear.name)}.** {escape(gear.summary)}" for gear in notes if gear.summary),
        f"-# Not made here yet: {escape(', '.join(lacking))}." if lacking else None,
        back=armoury(tile),
    )


@deed("preset")
async def _issue(council: Council, tile: int, key: str) -> None:
    """With no key, every troop goes back to its standard kit."""
    await council.give(SetArmoury(tile, entry(council.view.rules.presets, key, "preset").kit if key else Kit()))


@deed("fit")
async def _fit(council: Council, tile: int, part: str, key: str) -> None:
    def refitted(view: View) -> tuple[Kit, list[str]]:
        return _making_way(view.rules, own_city(view, tile).armoury, part, key)

    _, dropped = refitted(council.view)
    if await council.give_from(lambda view: SetArmoury(tile, refitted(view)[0])) and dropped:
        council.tell(f"⚠️ {escape(' and '.join(dropped))} had to go: not everything can be borne together.")


def _making_way(rules: Ruleset, kit: Kit, part: str, key: str) -> tuple[Kit, list[str]]:
    """The kit with a new part, and the names of the shield or mount given up for it."""
    company, wanted = rules.troops[company_key(rules)], replace(kit, **{part: key})
    if part == "shield":
        wanted = replace(wanted, look="")
    for given_up in ((), ("shield",), ("mount",), ("shield", "mount")):
        tried = replace(wanted, **dict.fromkeys(given_up, NONE), look="" if "shield" in given_up else wanted.look)
        if part not in given_up and not misfit(rules, worn(company, tried)):
            return tried, [rules.gear[each][getattr(worn(company, kit), each)].name for each in given_up]
    return wanted, []


def _company(view: View, city: City) -> str:
    rules, key = view.rules, company_key(view.rules)
    troop, kind = rules.troops[key], recruit_of(rules, city, key)
    unit = f"{soldiers(rules, key, troop.size)}, {tier_of(rules, troop, kind.tier).name.lower()}"
    lines = [words.worth(rules, kind), *words.match_lines(rules, kind), words.burden(rules, kind)]
    return "\n".join(
        [
            f"### {escape(words.kit_name(rules, city.armoury))}",
            f"**{escape(unit)}**: {escape(kit_words(rules, worn(troop, city.armoury)))}",
            *(f"- {escape(line)}" for line in lines),
        ]
    )


def _presets(view: View, city: City) -> Iterator[Entry]:
    rules, now = view.rules, words.kit_name(view.rules, city.armoury)
    for key, preset in rules.presets.items():
        if not kit_obstacle(view, city, preset.kit):
            kind = words.recruit_with(rules, city, company_key(rules), preset.kit)
            about = " · ".join([goods(cost_of(rules, kind)), *words.match_lines(rules, kind)[:1]])
            yield Entry(preset.name, _issue(city.tile, key), about, chosen=preset.name == now)
    if city.armoury != Kit():
        yield Entry("Standard kits", _issue(city.tile, ""), "Every troop as it is printed")


def _gear(view: View, city: City, kit: Kit, part: str) -> Iterator[Entry]:
    """A part with nothing to choose has no menu."""
    rules = view.rules
    made = {key: gear for key, gear in rules.gear[part].items() if not gear_obstacle(view, city, key, gear.name)}
    for key, gear in made.items() if len(made) > 1 else ():
        tried, dropped = _making_way(rules, kit, part, key)
        facts = [words.gear_facts(rules, part, key), *(f"drops the {name.lower()}" for name in dropped)]
        about = misfit(rules, tried) or " · ".join(filter(None, facts))
        yield Entry(gear.name, _fit(city.tile, part, key), about, chosen=key == getattr(kit, part))
