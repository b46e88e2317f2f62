"""Articles on kits, and on each piece of gear."""

from collections.abc import Mapping

from hegemon_engine.core.numbers import UNIT, Milli, listing
from hegemon_engine.rules.kits import company_of, gear_outlay, outlay_of
from hegemon_engine.rules.soldiers import Kind, worn
from hegemon_engine.ruleset.kits import NONE, Gear, Kit, Protection
from hegemon_renderer.words.armoury import match_lines
from hegemon_renderer.words.encyclopedia.battles import blows
from hegemon_renderer.words.encyclopedia.page import Page, amounts, number
from hegemon_renderer.words.names import counted

_GRIPS = {"one hand": "one hand", "pike": "both hands, but a formation shield fits", "two hands": "both hands"}


def kits(page: Page) -> None:
    rules, law = page.rules, page.rules.kits
    assert law
    companies = page.named("troop", *(key for key, troop in rules.troops.items() if troop.company))
    page.say(
        f"Each city's armoury sets what its new soldiers bear. A {companies} takes its whole kit from there. Other "
        "troops keep their weapon and mount, may change the rest, and pay only for what differs."
    )
    page.say("Gear costs resources and training, and its weight slows the march. No weapon is best against everything.")
    drills = listing(f"{tier.name} {tier.drill}%" for tier in rules.tiers)
    page.fact("Share of the training paid for", drills)
    page.say(
        f"Companies that shoot draw {law.skirmishers}% of their share of the melee, and have as much of the morale."
    )
    page.see("counters", "training")
    page.fact("Presets", page.named("preset", *rules.presets))
    for part, table in rules.gear.items():
        page.fact(part.capitalize(), page.named(part, *(key for key in table if key != NONE), last="or"))


def kit_text(page: Page, kit: Kit) -> str:
    return listing(page.named(part, key) for part in page.rules.gear if (key := getattr(kit, part)) not in ("", NONE))


def gear_needing(page: Page, need: str) -> list[str]:
    """The names of the gear that takes this technology or building."""
    requires = page.rules.kits.requires if page.rules.kits else {}
    tables = page.rules.gear.items()
    return [page.named(part, key) for part, table in tables for key in table if requires.get(key) == need]


def _price(page: Page, cost: Mapping[str, Milli], training: int) -> None:
    law = page.rules.kits
    assert law
    page.fact("Gear for a unit", amounts({resource: amount / UNIT for resource, amount in cost.items()}))
    page.fact("Training", f"{number(training * law.training_work)} {page.rules.cities.work}", training)


def _needs(page: Page, *keys: str) -> None:
    rules = page.rules
    needs = dict.fromkeys(rules.kits.requires.get(key, "") for key in keys) if rules.kits else {}
    names = (page.named("technology", n) if n in rules.technologies else page.items([n]) for n in needs if n)
    learning = max(rules.kits.breakthroughs.get(key, 0) for key in keys) if rules.kits else 0
    page.fact("Needs", listing([*names, *[f"any {counted(learning, 'breakthrough')}"] * bool(learning)]))


def _open(page: Page, gear: Gear) -> None:
    page.say(gear.summary, gear.summary)
    page.see("kits")
    if isinstance(gear, Protection):
        page.fact("Rating", f"+{gear.rating}%", gear.rating)


def _close(page: Page, part: str, key: str) -> None:
    gear = page.rules.gear[part][key]
    page.fact("Weight", f"slows the march by {gear.weight}%", gear.weight)
    _price(page, *gear_outlay(page.rules, part, key))
    _needs(page, key)
    presets = (name for name, each in page.rules.presets.items() if getattr(each.kit, part) == key)
    page.fact("Presets", page.named("preset", *presets))
    page.named(part, *(other for other in page.rules.gear[part] if other != NONE))


def weapon(page: Page, key: str) -> None:
    rules, arm = page.rules, page.rules.weapons[key]
    _open(page, arm)
    page.fact("A company's values", f"attack {arm.attack}%, defence {arm.defence}%")
    page.fact("By training", ", ".join(f"{t.name} {s}%" for t, s in zip(rules.tiers, arm.skill, strict=False)))
    page.fact("From a commander's tactics", f"{arm.tactics}% of the usual", arm.tactics != 100 and rules.commanders)
    page.fact("Volley", f"{arm.volley}% of its attack; carries {arm.shots}", arm.volley)
    own = rules.roles[arm.role].against
    page.fact("Fights as", rules.roles[arm.role].name.lower())
    page.fact("Blows", blows(rules, {r: own.get(r, 100) * arm.against.get(r, 100) // 100 for r in rules.roles}))
    page.fact("Against", ", ".join(f"{each.name} {arm.armour.get(k, 100)}%" for k, each in rules.armours.items()))
    page.fact("Cleaves", f"+{arm.cleaves}% on a shield, and again on a helmet", arm.cleaves)
    hewn = (f"{rules.roles[role].name.lower()} strike it {rate}% less" for role, rate in arm.disarms.items())
    page.fact("Disarms", listing(hewn))
    page.fact("Suffers", f"{arm.exposed}% of a volley", arm.exposed != 100)
    page.fact("Takes", _GRIPS[arm.grip])
    page.fact("Wages", f"{arm.wage}%", arm.wage != 100)
    _close(page, "weapon", key)


def armour(page: Page, key: str) -> None:
    rules, coat = page.rules, page.rules.armours[key]
    _open(page, coat)
    tells = sorted(((arm.armour.get(key, 100), arm.name) for arm in rules.weapons.values()), reverse=True)
    page.fact("Blows that tell on it", ", ".join(f"{name} {rate}%" for rate, name in tells))
    if coat.untrained_weight and rules.tiers:
        page.fact(rules.tiers[0].name, f"slowed by {coat.untrained_weight}% more")
    _close(page, "armour", key)


def headgear(page: Page, key: str) -> None:
    hat = page.rules.headgear[key]
    _open(page, hat)
    page.fact("Aim", f"its wearers keep {hat.aim}% of their volley", hat.aim != 100)
    page.fact("Sight", f"{counted(hat.blinkers, 'tile')} less", hat.blinkers)
    _close(page, "headgear", key)


def shield(page: Page, key: str) -> None:
    board, law = page.rules.shields[key], page.rules.kits
    assert law
    _open(page, board)
    page.fact("Stops", f"{board.stops}% of a volley", board.stops)
    page.say(
        "It gives a third of both in any hands, a third more to the best trained, and the last third under a commander "
        f"with tactics {law.formation_tactics}.",
        board.formation,
    )
    page.fact("Looks", listing(board.looks, "or"))
    _close(page, "shield", key)


def mount(page: Page, key: str) -> None:
    steed = page.rules.mounts[key]
    _open(page, steed)
    page.fact("Move", f"+{steed.move}", steed.move)
    if steed.role:
        page.fact("Fights as", page.rules.roles[steed.role].name.lower())
    page.fact("Wages", f"{steed.wage}%", steed.wage != 100)
    page.say("Riders take neither a pike nor a formation shield.")
    _close(page, "mount", key)


def preset(page: Page, key: str) -> None:
    rules, company = page.rules, company_of(page.rules)
    assert company
    troop = next(name for name, each in rules.troops.items() if each is company)
    kit = worn(company, rules.presets[key].kit)
    page.say(f"A ready kit for a {page.named('troop', troop)}. Choose it in a city's armoury.")
    page.fact("Kit", kit_text(page, kit))
    for line in match_lines(rules, Kind(troop, kit=kit)):
        page.say(f"{line}.")
    _price(page, *outlay_of(rules, kit))
    _needs(page, *(getattr(kit, part) for part in rules.gear))
    page.see("kits")
    page.named("preset", *rules.presets)
