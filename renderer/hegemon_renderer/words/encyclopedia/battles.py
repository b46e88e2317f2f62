"""Articles on how a fight is decided: in rounds, or as a duel."""

from hegemon_engine.core.numbers import listing
from hegemon_engine.rules.marching import WITHDRAWALS
from hegemon_engine.ruleset.effects import Stat
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.ruleset.warfare import Troop
from hegemon_renderer.words.encyclopedia.page import Page, number


def battle(page: Page) -> None:
    rules, war = page.rules, page.rules.battle
    page.say("Before any attack you are shown its odds, from what you can see. Try a battle of your own with /odds.")
    page.fact("Overrun", f"at {war.overrun} to 1 the weaker side is destroyed, and the stronger marches on.")
    page.fact(
        "Rounds",
        f"{'after any volleys, ' * any(troop.volley for troop in rules.troops.values())}both sides strike at once for "
        f"{war.melee}% of their rating, up to {war.rounds} times. Luck, rolled once a side, is up to {war.luck}% "
        "either way.",
    )
    page.fact(
        "Frontage",
        f"{war.frontage:,} soldiers fight at once, divided by the tile's move cost, or twice the enemy's number if "
        "that is more. The rest only absorb blows.",
        war.frontage,
    )
    page.fact(
        "Morale",
        f"a side that has lost {war.morale}% of its rating retreats a tile, or surrenders if it has nowhere to go. If "
        "neither breaks, the attacker falls back.",
    )
    page.fact(
        "After",
        f"winners become veterans, unless it was an overrun. {number(page.base(Stat.RECOVERY))}% of the fallen are "
        "only wounded, and return after a quiet turn in one of your cities. Until then they do not fight, and are lost "
        f"if their regiment is. No care saves more than {war.most_saved}%.",
    )
    page.fact("Cities", "the enemy left standing in one takes it, and its people's share of the treasury.")
    page.see("ratings", "counters", "volleys", "plans", "sieges", "militia", "marching")
    page.sources(Stat.RECOVERY)


def ratings(page: Page) -> None:
    rules, war = page.rules, page.rules.battle
    page.say(
        "A regiment's rating is its soldiers × their attack, or × their defence if they hold the tile. Dividing an "
        "army differently changes nothing. A battle's report lists all that was added."
    )
    page.see("battle", "training", "kits", "commanders", "counters")
    page.fact("Veterans", f"+{war.veteran}%", war.veteran)
    page.fact("Fortified defenders", f"+{war.fortified}%, after a turn of standing still", war.fortified)
    for kind, table in (("terrain", rules.terrains), ("improvement", rules.improvements)):
        covers = (f"{page.named(kind, key)} +{each.defence}%" for key, each in table.items() if each.defence)
        page.fact(f"Defenders, by {kind}", ", ".join(covers))
    page.fact("Training", listing(f"{t.name} {t.rating - 100:+}%" for t in rules.tiers if t.rating != 100))
    if led := rules.commanders:
        page.fact("A commander", f"+{led.tactics}% for each point of tactics")
    page.fact("Cities are defended by", page.sources(Stat.DEFENCE))
    page.fact("Attack is raised by", page.sources(Stat.ATTACK))


def blows(rules: Ruleset, against: dict[str, int]) -> str:
    """As in "150% on horse"; empty if there are no counters."""
    rates = sorted({rate for rate in against.values() if rate != 100}, reverse=True)
    return "; ".join(
        f"{rate}% on {listing(rules.roles[role].name.lower() for role, each in against.items() if each == rate)}"
        for rate in rates
    )


def counters(page: Page) -> None:
    rules = page.rules
    page.say("Troops fight in a role, and their blows tell more on some roles than on others. Any not listed is 100%.")
    page.see("battle", "plans", "kits")
    for key, role in rules.roles.items():
        troops = page.named("troop", *(name for name, t in rules.troops.items() if t.role == key and not t.company))
        page.fact(role.name, (blows(rules, role.against) or "no counters") + (f" ({troops})" if troops else ""))
    page.say("A weapon adds counters of its own, chiefly against armour.", rules.kits)


def volleys(page: Page) -> None:
    rules = page.rules
    page.say("Before the melee, ranged troops deal a share of their attack rating, even when they defend.")
    page.say("A battle spends one volley, and quivers fill again in your own land.")
    page.see("battle", "counters")
    for kind, table in (("troop", rules.troops), ("weapon", rules.weapons)):
        shares = (
            f"{page.named(kind, key)} {each.volley}%" + (f" (carries {each.shots})" if each.shots else "")
            for key, each in table.items()
            if each.volley
        )
        page.fact(f"{kind.capitalize()}s", ", ".join(shares))
    stops = (f"{page.named('shield', key)} up to {each.stops}%" for key, each in rules.shields.items() if each.stops)
    page.fact("Stopped by", ", ".join(stops))
    for key, troop in rules.troops.items():
        if troop.wards:
            page.fact(page.named("troop", key), f"each shields {troop.wards} soldiers from {rules.battle.warded}%")


def plans(page: Page) -> None:
    rules = page.rules
    page.say("An army keeps its plan until you change it. Armies in one battle follow that of their nation's largest.")
    roles = listing((role.name.lower() for role in rules.roles.values()), "or")
    page.fact("Strike first", f"up to {rules.battle.aimed}% of your blows are aimed at one role: {roles}.", roles)
    page.fact(
        "Withdraw",
        f"give ground on losing a share of your rating, from {WITHDRAWALS[0]}% up. It saves soldiers and loses the "
        f"battle. With no such plan an army fights until its morale breaks, at about {rules.battle.morale}%.",
    )
    page.fact(
        "By hand",
        "in a solo game, the turn stops before your volley and before each round. You choose whom to strike first, "
        "may withdraw once a round has been fought, or let the plan finish the battle. Each choice is final. An "
        "overrun and an air raid are over at once.",
    )
    page.see("battle", "counters")


def kill_rates(rules: Ruleset, troop: Troop) -> str:
    return listing((f"{rate} {rules.roles[role].name.lower()}" for role, rate in troop.kills.items()), "or")


def duels(page: Page) -> None:
    rules, law = page.rules, page.rules.duel
    assert law
    page.say(
        "The sides take turns, the attackers first: one regiment strikes one enemy regiment. It goes on until a side "
        "is destroyed. Nobody retreats, and the land and walls give nothing."
    )
    page.fact("By hand", "you choose the striker and the target of each of your strikes, and may hand over at any one.")
    page.fact("Automatically", "both are drawn by lot, as the enemy's always are.")
    page.say(f"An army holds {law.regiments} regiments at most. A strike kills at least one. 100 soldiers kill:")
    page.see("sieges", "supply")
    for key, troop in rules.troops.items():
        page.fact(page.named("troop", key), kill_rates(rules, troop))
