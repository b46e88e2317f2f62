"""Articles on troops."""

from hegemon_engine.core.numbers import listing
from hegemon_engine.rules.soldiers import defence_value, tiers_of
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.ruleset.warfare import Domain, Troop
from hegemon_renderer.words.encyclopedia.battles import blows, kill_rates
from hegemon_renderer.words.encyclopedia.gear import kit_text
from hegemon_renderer.words.encyclopedia.page import Page
from hegemon_renderer.words.encyclopedia.soldiers import rations_text
from hegemon_renderer.words.names import counted


def values(rules: Ruleset, troop: Troop) -> str:
    if rules.duel:
        return f"a strike by 100 kills {kill_rates(rules, troop)}"
    move = {Domain.LAND: "move {}", Domain.SEA: "move {} by sea", Domain.AIR: "range {}"}[troop.domain]
    return f"attack {troop.attack}, defence {defence_value(rules, troop)}, {move.format(troop.move)}"


def abilities(troop: Troop) -> dict[str, str]:
    """Each in words, with the concept that explains it."""
    cargo = "aircraft" if troop.cargo is Domain.AIR else "troops"
    every = (
        (troop.settles, "founds cities, improves land and carries people", "settlers"),
        (troop.strike_range, f"is spent in one nuclear strike within {troop.strike_range} tiles", "strikes"),
        (troop.company, "bears whatever its city's armoury issues", "kits"),
        (troop.volley, f"volleys for {troop.volley}% of its attack before the melee", "volleys"),
        (troop.ignores_walls, "ignores walls", "sieges"),
        (troop.breach, f"cuts {troop.breach}% of the walls' bonus, and again each turn of siege", "sieges"),
        (troop.scouts, "100 see a tile further, 1,000 two and 10,000 three", "fog"),
        (troop.saves, f"every 100 save {troop.saves} of the fallen", "battle"),
        (troop.wards, f"each shields {troop.wards} soldiers from volleys", "volleys"),
        (troop.enchants, f"each adds {troop.enchants} to the value of one other soldier", "ratings"),
        (troop.carries, f"carries {counted(troop.carries, 'unit')} of {cargo}", "ships"),
        (troop.intercepts, "intercepts enemy sorties in its range", "aircraft"),
        (troop.hidden, "is seen only from the tile beside it", "fog"),
        (troop.sea_risk, f"{troop.sea_risk}% chance to sink away from the coast", "ships"),
    )
    return {words: concept for has, words, concept in every if has}


def troop(page: Page, key: str) -> None:
    rules, kind = page.rules, page.rules.troops[key]
    page.fact("Values", values(rules, kind), not kind.strike_range)
    page.fact("Special", "; ".join(abilities(kind)))
    page.fact("Volleys carried", str(kind.shots), kind.shots)
    page.see(*abilities(kind).values())
    if kind.role and not kind.company and not rules.duel:
        _counters(page, kind.role)
    _reach(page, kind)
    if kind.kit and rules.kits:
        page.fact("Standard kit", kit_text(page, kind.kit))
    if 0 < len(tiers := tiers_of(rules, kind)) < len(rules.tiers):
        page.fact("Trained as", listing((rules.tiers[tier].name for tier in tiers), "or"))
    page.price(kind, f", and {kind.size:,} of the city's people" if rules.cities.levies else f" for {kind.size:,}")
    if kind.rations:
        page.fact("Food for 1,000", rations_text(kind.rations))
    page.fact("Replaces", page.named("troop", *(old for old, each in rules.troops.items() if each.replaced_by == key)))
    page.fact("Replaced by", page.named("troop", kind.replaced_by))
    page.see(*(() if kind.settles else ("battle", "duels", "training")), "supply", "support")


def _counters(page: Page, role: str) -> None:
    roles = page.rules.roles
    page.fact("Fights as", roles[role].name.lower())
    page.fact("Blows", blows(page.rules, roles[role].against))
    banes = ((each.against.get(role, 100), each.name.lower()) for each in roles.values())
    page.fact("Suffers", listing(f"{rate}% from {name}" for rate, name in banes if rate != 100))
    page.see("counters")


def _reach(page: Page, kind: Troop) -> None:
    tiles = kind.move * page.rules.movement.factor
    if kind.domain is Domain.LAND:
        page.fact("Marches", f"up to {tiles} tiles a turn in the open")
        page.see("marching")
    elif kind.domain is Domain.SEA:
        page.fact("Sails", f"up to {tiles} tiles a turn")
        page.see("ships")
    elif not kind.strike_range:
        page.fact("Flies", f"sorties of {kind.move} tiles, or {2 * kind.move} to another base")
        page.see("aircraft")
