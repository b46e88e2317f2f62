"""Articles on what cities make: buildings, wonders and spaceship parts."""

from hegemon_engine.core.numbers import listing
from hegemon_engine.ruleset.buildings import Building, Part
from hegemon_engine.ruleset.effects import Stat
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.ruleset.warfare import Troop
from hegemon_renderer.words.encyclopedia.effects import effects_text
from hegemon_renderer.words.encyclopedia.gear import gear_needing
from hegemon_renderer.words.encyclopedia.page import Page
from hegemon_renderer.words.encyclopedia.troops import abilities, values

LONGEST_SUMMARY = 100
"""What a menu has room for."""


def summary(rules: Ruleset, item_key: str) -> str:
    """What an item is for, without its cost, as one line of plain text."""
    item = rules.items[item_key]
    if isinstance(item, Troop):
        facts = [] if item.settles or item.strike_range else [values(rules, item)]
        facts += abilities(item)
    elif isinstance(item, Building):
        allows = listing(rules.items[key].name for key in _allowed_by(rules, item_key))
        facts = ["makes its city the capital" * item.capital, effects_text(rules, item.effects)]
        facts.append(f"trains {taught}" if (taught := _taught_by(rules, item_key)) else "")
        facts.append(f"allows {allows}" if allows and not item.effects else "")
    else:
        facts = [f"a spaceship takes {item.count}"] if isinstance(item, Part) else []
    line = "; ".join(filter(None, facts)) or item.name
    if len(line) > LONGEST_SUMMARY:
        line = line[: LONGEST_SUMMARY - 1].rsplit(" ", 1)[0].rstrip(",;") + "…"
    return line[0].upper() + line[1:]


def _allowed_by(rules: Ruleset, key: str) -> list[str]:
    return [other for other, item in rules.items.items() if key in (*item.needs, item.wonder)]


def _taught_by(rules: Ruleset, key: str) -> str:
    return listing(f"{tier.name.lower()} soldiers" for tier in rules.tiers if key in tier.schools)


def building(page: Page, key: str) -> None:
    rules, built = page.rules, page.rules.structures[key]
    page.fact("Gives", effects_text(rules, built.effects))
    page.fact("Allows", page.items(_allowed_by(rules, key)))
    page.fact("Trains", _taught_by(rules, key))
    page.fact("Lets the armoury issue", listing(gear_needing(page, key)))
    page.price(built)
    page.fact("Takes the place of", page.items([built.upgrades]))
    page.fact("Next level", page.items(other for other, each in rules.buildings.items() if each.upgrades == key))
    page.fact("Upkeep", f"{built.upkeep} gold a turn", built.upkeep)
    page.say("It makes its city the capital. A nation has one at most.", built.capital)
    page.say("The world has only one. Those who lose the race keep their work.", key in rules.wonders)
    rivals = [other for other, each in rules.structures.items() if each.group == built.group != "" and other != key]
    page.fact("Of no use beside", page.items(rivals))
    givers = [
        other
        for other, each in rules.structures.items()
        if any(effect.stat is Stat.GRANTS and effect.of == key for effect in each.effects)
    ]
    page.fact("Free with", page.items(givers))
    page.items(effect.of for effect in built.effects if effect.stat is Stat.GRANTS)
    page.see("building", "actions", "buying", *["training"] * bool(_taught_by(rules, key)))


def part(page: Page, key: str) -> None:
    page.say(f"{summary(page.rules, key)}.")
    page.price(page.rules.items[key])
    page.see("victory")
