"""Articles on raising and keeping soldiers: training, supply, militia, captives and commanders."""

from hegemon_engine.core.numbers import listing
from hegemon_engine.ruleset.effects import Stat
from hegemon_renderer.words.encyclopedia.effects import effects_text
from hegemon_renderer.words.encyclopedia.page import Page, amounts, is_paced, number

ACTIVITIES = ("idle", "marching", "besieging")


def rations_text(rations: tuple[float, float, float]) -> str:
    return listing(f"{number(food)} {activity}" for food, activity in zip(rations, ACTIVITIES, strict=True))


def training(page: Page) -> None:
    rules = page.rules
    page.say("A city raises the best soldiers that it can. A besieged city raises none.")
    page.see("ratings", "supply", "kits", "militia")
    for tier in rules.tiers:
        needs = listing((page.items([school]) for school in tier.schools), "or")
        needs += f"{', and ' * bool(needs)}{tier.staff:,} militia" * bool(tier.staff)
        facts = (
            f"needs {needs or 'nothing'}",
            f"{tier.rating - 100:+}% rating" * (tier.rating != 100),
            f"breaks at {rules.battle.morale + tier.morale}% lost",
            f"{tier.wage}% of the wage",
            f"{tier.work}% of the {rules.cities.work}" * (tier.work != 100),
            f"{tier.tactics}% of a commander's tactics" * (tier.tactics != 100),
        )
        page.fact(tier.name, "; ".join(filter(None, facts)))
    page.say("A company's rating at each tier is set by its weapon instead.", rules.kits)
    page.fact("New troops start as veterans with", page.sources(Stat.VETERANS))


def supply(page: Page) -> None:
    rules, law = page.rules, page.rules.supply
    assert law
    page.say(
        f"Soldiers eat from the national store and are paid each turn.{' Pace multiplies both.' * is_paced(rules)}"
    )
    own = [troop.rations is not None for troop in rules.troops.values()]
    page.fact("Food for 1,000", rations_text(law.rations), not all(own))
    page.say(
        f"{'All' if all(own) else 'Some'} troops have rations of their own, more on the march or at a siege.", any(own)
    )
    page.fact("Wages for 1,000", f"{number(law.wage)} gold{', more or less by training' * bool(rules.tiers)}")
    page.fact(
        "Crowding",
        f"outside a city a tile supports {law.crowd:,} soldiers. Each of the rest eats {law.crowding}% more.",
        law.crowd,
    )
    page.fact("Starvation", f"with no food at all, {law.starvation}% of every army die each turn.")
    page.fact("Desertion", f"with no wages at all, {law.desertion}% leave each turn.")
    page.say("A partial want takes its share of those. You are warned before either.")
    page.see("training", "support", "sieges", "actions")
    page.fact("Made cheaper by", page.sources(Stat.QUARTERS))
    page.named("troop", *(key for key, troop in rules.troops.items() if troop.rations))


def refit(page: Page) -> None:
    rules, law = page.rules, page.rules.refit
    assert law
    work = rules.cities.work
    square = f", plus a whole unit's {work} squared ÷ {law.square}, in proportion" if law.square else ""
    page.fact(
        "Refill",
        "brings each regiment up to whole units, from a city's people. It costs its share of any materials, and "
        f"{number(law.refill)} gold for each unit of {work} that they would have taken{square}.",
    )
    page.fact(
        "Upgrade",
        f"turns outdated troops into the newest known, keeping experience and training. It costs {number(law.upgrade)} "
        f"gold for each unit of {work} by which the new troop is dearer, counting at least a quarter of its cost.",
        any(troop.replaced_by for troop in rules.troops.values()),
    )
    page.say("The army must be in a city of yours that is neither besieged nor in revolt.")
    page.say("To refill a troop, the city needs whatever it would need to raise it, such as its buildings.")
    camps = page.named("improvement", *(key for key, each in rules.improvements.items() if each.heals), last="or")
    page.fact("It can also refill, from the nearest city, at", camps)
    page.say("Veterans keep their edge only if they outnumber the newcomers, unless the city raises veterans.")
    page.see("training", "orders")


def militia(page: Page) -> None:
    law = page.rules.militia
    assert law
    page.say("Your doctrine policy sets who turns out when a city is attacked, and sallies to a battle beside it.")
    for each in law.doctrines.values():
        costs = (
            f"{number(each.wage)} gold for every 1,000 of them" * bool(each.wage),
            f"{each.drill}% of every city's {page.rules.cities.work}" * bool(each.drill),
        )
        price = listing(filter(None, costs)) or "nothing"
        page.fact(each.name, f"{number(each.trained)}% of the people, at defence {number(each.skill)}. Costs {price}.")
    page.say(f"Those who held the {page.named('job', law.job)} job last turn join in, at defence {number(law.skill)}.")
    page.say(
        f"Only these trained people die in an assault, and {law.replaced}% of the fallen are replaced each turn. A new "
        "doctrine fights from the next turn. Nobody turns out in a revolt."
    )
    page.see("policies", "battle", "training", "captives")


def captives(page: Page) -> None:
    rules, law = page.rules, page.rules.captives
    assert law
    page.say(
        f"With the captives policy on, an army that storms a city carries off {law.share}% of its untrained people, "
        f"and {law.most:,} at most. From the next turn they labour in your capital."
    )
    page.fact("Every 1,000 give", f"{number(law.work)} {rules.cities.work}, and eat {number(law.rations)} food")
    harms = (f"{number(law.unrest * 1000)} unhappy people" * bool(law.unrest), f"{law.harm} health" * bool(law.harm))
    page.fact("Every 1,000 cost the capital", listing(filter(None, harms)))
    page.fact("Release", "ends their work and their harm at once.")
    page.fact("Ransom", f"their own nation pays {law.ransom} gold for every 1,000, and the captor cannot refuse.")
    page.see("policies", "militia", "mood", "health")


def commanders(page: Page) -> None:
    rules, law = page.rules, page.rules.commanders
    assert law
    loyal = f" whose loyalty is {rules.loyalty.commanders} or more" if rules.loyalty else ""
    page.say(
        f"A commander joins an army for {law.cost} gold, in a city of yours{loyal}, unless it is besieged or in "
        "revolt. You may have one for each city. He dies with his army."
    )
    page.say("He bears the name of one of the city's noble families.", rules.nobles)
    page.say("A city that is loyal to nobody obeys the ranking commander in its land.", rules.loyalty)
    page.fact("Tactics", f"1 for each battle, up to {law.most_tactics}. Each point adds {law.tactics}% to ratings.")
    page.fact(
        "Reputation",
        f"{law.fame} for a victory, and a defeat halves it. Every {law.awe} gives his side a point of morale and takes "
        f"one from the enemy, up to {law.most_awe}.",
    )
    page.fact(
        "Administration",
        f"1 for each turn at rest in a city, up to {law.most_administration}. Each point adds {law.administration}% "
        f"to that city's {rules.cities.work}.",
    )
    page.fact("Ranks, by reputation", ", ".join(f"{rank.name} {rank.reputation}" for rank in law.ranks))
    page.say("A nation's armies in one battle fight under its highest. An overrun teaches nothing.")
    page.say("A commander left over by a merger waits in the reserve, and is appointed again for nothing.")
    page.fact("In a city's land he raises, one a turn", page.named("fortification", *rules.fortifications))
    page.see("ratings", "plans", "supply", "control", "nobles")


def fortification(page: Page, key: str) -> None:
    rules, work = page.rules, page.rules.fortifications[key]
    page.say("A commander anywhere in a city's land raises it. It is paid for at once, and stays with the city.")
    page.fact("Gives", effects_text(rules, work.effects))
    page.fact("Trains", listing(f"{tier.name.lower()} soldiers" for tier in rules.tiers if key in tier.schools))
    page.fact("Cost", amounts(work.cost))
    page.fact("Takes the place of", page.named("fortification", work.upgrades))
    page.see("commanders", "supply")
    page.named("fortification", *rules.fortifications)
