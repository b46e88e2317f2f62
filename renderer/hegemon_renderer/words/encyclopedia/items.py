"""Articles on what cities make: buildings, wonders, spaceship parts and troops."""

from hegemon_engine.core.numbers import listing
from hegemon_engine.rules.soldiers import defence_value
from hegemon_engine.ruleset.building import Building, Item, Part
from hegemon_engine.ruleset.effects import Stat
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.ruleset.warfare import Domain, Troop
from hegemon_renderer.words.encyclopedia.effects import effects_text
from hegemon_renderer.words.encyclopedia.page import Page, amounts

LONGEST_SUMMARY = 100
"""What a menu has room for."""


def summary(rules: Ruleset, item_key: str) -> str:
    """What an item is for, without its cost, as one line of plain text."""
    item = rules.items[item_key]
    if isinstance(item, Troop):
        facts = [] if item.settles or item.strike_range else [_values(rules, item)]
        facts += _abilities(item)
    elif isinstance(item, Building):
        allows = listing(rules.items[key].name for key in _allowed_by(rules, item_key))
        facts = ["makes its city the capital" * item.capital, effects_text(rules, item.effects)]
        facts.append(f"allows {allows}" if allows and not item.effects else "")
    else:
        facts = [f"a spaceship takes {item.count}"] if isinstance(item, Part) else []
    line = "; ".join(filter(None, facts)) or item.name
    if len(line) > LONGEST_SUMMARY:
        line = line[: LONGEST_SUMMARY - 1].rsplit(" ", 1)[0].rstrip(",;") + "…"
    return line[0].upper() + line[1:]


def _allowed_by(rules: Ruleset, key: str) -> list[str]:
    return [other for other, item in rules.items.items() if key in (*item.needs, item.wonder)]


def _values(rules: Ruleset, troop: Troop) -> str:
    afloat = " by sea" if troop.domain is Domain.SEA else ""
    return f"attack {troop.attack}, defence {defence_value(rules, troop)}, move {troop.move}{afloat}"


def _abilities(troop: Troop) -> list[str]:
    abilities = (
        (troop.settles, "founds cities, improves land and carries people"),
        (troop.strike_range, f"is spent in one nuclear strike within {troop.strike_range} tiles"),
        (troop.volley, f"volleys for {troop.volley}% of its attack before the melee"),
        (troop.ignores_walls, "ignores walls"),
        (troop.sea_risk, f"{troop.sea_risk}% chance to sink away from the coast"),
    )
    return [words for has, words in abilities if has]


def _price(page: Page, item: Item, buys: str = "") -> None:
    page.fact("Cost", amounts(item.cost) + buys)
    needs = (
        page.named("technology", item.tech),
        item.needs and f"{page.items(item.needs)} in the city",
        item.wonder and f"{page.named('wonder', item.wonder)}, built by any nation",
        item.site and {"coast": "a city on the coast", "river": "a city on a river"}[item.site],
    )
    page.fact("Needs", "; ".join(need for need in needs if need))


def building(page: Page, key: str) -> None:
    rules, built = page.rules, page.rules.structures[key]
    page.fact("Gives", effects_text(rules, built.effects))
    page.fact("Allows", page.items(_allowed_by(rules, key)))
    _price(page, built)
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
    page.see("building", "buying")


def part(page: Page, key: str) -> None:
    page.say(f"{summary(page.rules, key)}.")
    _price(page, page.rules.items[key])
    page.see("victory")


def troop(page: Page, key: str) -> None:
    rules, kind = page.rules, page.rules.troops[key]
    page.fact("Values", _values(rules, kind), not kind.strike_range)
    page.fact("Special", "; ".join(_abilities(kind)))
    page.fact(
        "Marches", f"up to {kind.move * rules.movement.factor} tiles a turn in the open", kind.domain is Domain.LAND
    )
    page.fact("Sails", f"up to {kind.move * rules.movement.factor} tiles a turn", kind.domain is Domain.SEA)
    _price(page, kind, f", and {kind.size:,} of the city's people")
    page.fact("Replaces", page.named("troop", *(old for old, each in rules.troops.items() if each.replaced_by == key)))
    page.fact("Replaced by", page.named("troop", kind.replaced_by))
    page.see("settlers" if kind.settles else "battle", "marching", "support")
