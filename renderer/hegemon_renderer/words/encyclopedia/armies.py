"""Articles on armies in the field: marches, standing orders, sieges, ships and aircraft."""

from hegemon_engine.core.numbers import listing
from hegemon_engine.rules.diplomacy import points_for
from hegemon_engine.ruleset.effects import Stat
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.ruleset.warfare import Domain, Troop
from hegemon_renderer.words.encyclopedia.page import Page, number
from hegemon_renderer.words.names import counted


def troops_of(rules: Ruleset, domain: Domain) -> dict[str, Troop]:
    """Without missiles."""
    return {key: troop for key, troop in rules.troops.items() if troop.domain is domain and not troop.strike_range}


def marching(page: Page) -> None:
    rules = page.rules
    page.say(
        f"Each turn an army has {rules.movement.factor} times the move of its slowest troops, and pays the move cost "
        "of each tile that it enters. A march goes on, turn after turn, until it is done."
    )
    page.see("orders", "battle", "duels", "supply", "diplomacy", "fog")
    ways = (key for key, kind in rules.terrains.items() if not kind.is_water or troops_of(rules, Domain.SEA))
    page.fact("Move costs", ", ".join(f"{page.named('terrain', key)} {rules.terrains[key].move_cost}" for key in ways))
    roads = ((key, work.move_cost) for key, work in rules.improvements.items())
    page.fact("Along", ", ".join(f"{page.named('improvement', k)} {number(c)}" for k, c in roads if c is not None))
    if has_rivals(rules):
        page.say(
            f"All armies move together, in {rules.movement.ticks} ticks, one step a tick at most. It never matters who "
            "gave orders first. Enemies who meet fight, even if they meant to swap tiles."
        )
        page.say("A nation's land is closed to those at peace with it. On nobody's land, armies at peace pass by.")


def has_rivals(rules: Ruleset) -> bool:
    return rules.nation_counts[-1] > 1


def orders(page: Page) -> None:
    rules, roaming = page.rules, has_rivals(page.rules)
    page.say("An army keeps its order, turn after turn, until it is done or given another.")
    page.fact("March", "go to a tile, attacking any enemy there or in the way.")
    page.fact("Besiege", "camp beside an enemy city and starve its garrison.", rules.siege)
    page.fact("Pursue", "follow an enemy in sight, until you fight or reach where it was last seen.", roaming)
    page.fact(
        "Fortify",
        f"+{rules.battle.fortified}% defence after a turn of standing still, until the army moves.",
        rules.battle.fortified,
    )
    page.fact("Sentry", "rest until a stranger's army comes in sight.", roaming)
    page.fact("Patrol", "go to and fro, and fall on any enemy nearby that the army would surely beat.", roaming)
    page.fact("Explore", "make for the edge of the known, until nothing is left in reach.", rules.contest.fog)
    page.fact(
        "Pillage",
        f"destroy one improvement a turn, on an enemy's land or nobody's. An enemy's pays {rules.battle.pillage} gold.",
        rules.improvements,
    )
    page.fact("Split", "send some soldiers off as a new army, which can march that turn.")
    page.fact("Merge", "join another army on the same tile.")
    page.fact(
        "Rally point",
        "once a city has a garrison, its new soldiers march there and join the largest army at rest. Set one for a "
        "city or for the nation.",
    )
    page.see("marching", "sieges", "plans", "refit", "ships", "aircraft")


def razing(page: Page) -> None:
    rules, law = page.rules, page.rules.razing
    assert law
    assert rules.loyalty
    page.say(
        f"A city that you hold by arms can be destroyed, until its loyalty has reached {rules.loyalty.near_zero}. It "
        "burns as the turn ends, so its enemies have that turn to take it back."
    )
    page.fact("Takes", f"{law.soldiers} of your soldiers in the city for every 1,000 people")
    page.fact("Gives", f"{law.loot} gold for every 1,000 people", law.loot)
    page.fact("Costs", f"{-points_for(rules, 'razing')} reputation", points_for(rules, "razing") < 0)
    page.say("Its people and buildings are lost. Its land is nobody's, and keeps its improvements.")
    page.say("Your capital cannot be razed, nor a city that is besieged, has a wonder, or harbours ships or aircraft.")
    page.see("control", "reputation", "sieges")


def sieges(page: Page) -> None:
    rules, law = page.rules, page.rules.siege
    assert law
    page.say(
        f"Besiegers camp beside an enemy city. For {counted(law.turns, 'turn')} its garrison loses {law.starvation}% a "
        "turn, and the city can neither recruit nor buy. Then all who are camped there assault"
        + (
            ". They may march away during the siege, but not once it is over."
            if law.binding
            else ", unless ordered away."
        )
    )
    page.say(f"They must number {law.least}% of the garrison, counting everybody in the camps.", law.least)
    page.say(f"They must also be {law.ring} for every 1,000 people of the city.", law.ring)
    page.say(f"A second siege starves no more until the city has had {law.restocking} quiet turns.", law.restocking)
    page.say("To assault sooner, march into the city. A turn that ends with nobody besieging starts the count again.")
    page.say("Relief fights before any assault, and a garrison at rest sallies to help it.", has_rivals(rules))
    page.say("A siege wears down loyalty and resistance too, until a city may open its gates.", rules.loyalty)
    page.see("battle", "duels", "supply", "militia", "control")
    if machines := [f"{page.named('troop', key)} {each.breach}%" for key, each in rules.troops.items() if each.breach]:
        page.say(
            "Each unit of war machines cuts a share of the walls' bonus in an assault, and as much again for each turn "
            f"of siege, up to {law.most_breach}% in all. Hills and fortifying are not cut."
        )
        page.fact("Machines", ", ".join(machines))
    page.fact("Walls are ignored by", page.named("troop", *(k for k, t in rules.troops.items() if t.ignores_walls)))
    page.sources(Stat.DEFENCE)


def ships(page: Page) -> None:
    fleet = troops_of(page.rules, Domain.SEA)
    page.say("Ships sail on water and into your own ports. They fight other ships, and never attack the land.")
    page.see("marching", "battle", "aircraft")
    rooms = (
        f"{page.named('troop', key)} {ship.carries}{' of aircraft' * (ship.cargo is Domain.AIR)}"
        for key, ship in fleet.items()
        if ship.carries
    )
    page.fact("Room, in units", ", ".join(rooms))
    page.fact("Board", "at once if the fleet lies alongside. Otherwise the army marches to the shore and waits.")
    page.fact("Land", "the fleet sails to a shore, where its troops step off together and fight if they must.")
    page.fact("Cargo", "is never seen and never fights. If its ship sinks at sea and no other has room, it drowns.")
    for key, ship in fleet.items():
        if ship.sea_risk:
            spared = f", unless you have {safe}" if (safe := page.sources(Stat.SAFE_SEAS)) else ""
            risk = f"has a {ship.sea_risk}% chance to sink when it ends a turn with no land beside it{spared}."
            page.fact(page.named("troop", key), risk)
        if ship.hidden:
            page.fact(page.named("troop", key), "under fog it is seen only from the tile beside it.")
    page.named("troop", *fleet)


def aircraft(page: Page) -> None:
    war, wings = page.rules.battle, troops_of(page.rules, Domain.AIR)
    page.say("Aircraft stay in your cities or on carriers. To change base, march them there, up to twice their range.")
    page.fact("Range", ", ".join(f"{page.named('troop', key)} {wing.move} tiles" for key, wing in wings.items()))
    page.fact(
        "Sortie",
        f"one exchange of blows before anybody marches, which takes no ground. The wings deal {war.sortie}% of their "
        f"attack rating, and the target deals back {war.flak}% of its defence.",
    )
    if guards := listing((wing.name for wing in wings.values() if wing.intercepts), "or"):
        page.fact(
            "Interception",
            f"every enemy {guards} wing at rest within its range deals {war.interception}% of its attack, and draws "
            "part of the raid on itself.",
        )
    page.say("Aircraft on the ground are lost with their city.")
    page.see("ships", "strikes", "battle")


def strikes(page: Page) -> None:
    for key, troop in page.rules.troops.items():
        if troop.strike_range:
            page.fact(page.named("troop", key), f"flies {troop.strike_range} tiles, and is spent.")
    page.say(
        "On its target and the tiles beside it, enemy armies die, enemy cities lose half their people, and each tile "
        f"of land is fouled with a {page.rules.battle.fallout}% chance. Nations not at war with you are unharmed."
    )
    page.fact("Stopped, from a city on or beside the target, by", page.sources(Stat.NUCLEAR_SHIELD))
    page.see("pollution", "diplomacy")
