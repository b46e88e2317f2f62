"""Checks on cultures, free cities, loyalty, noble families and quests."""

from typing import get_args

from hegemon_engine.ruleset.checks.common import Faults, known, unless
from hegemon_engine.ruleset.loyalty import Setting
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.ruleset.schema_check import Fault
from hegemon_engine.ruleset.warfare import Domain

_NEEDS = (
    ("nobles", "loyalty", "Families sway their city's loyalty"),
    ("razing", "loyalty", "Only a city that is not yet loyal can be razed"),
    ("quests", "loyalty", "A quest is rewarded with loyalty"),
    ("quests", "free_cities", "Only free cities ask for help"),
)


def _sections(rules: Ruleset) -> Faults:
    for section, needed, why in _NEEDS:
        if getattr(rules, section) and not getattr(rules, needed):
            yield Fault((section,), f"{why}. Add [{needed}], or leave this out.")
    if not rules.cultures and (rules.commanders or rules.nobles or rules.free_cities):
        yield Fault(
            ("cultures",), 'Commanders, families and free cities take their names from them. Include "cultures".'
        )


def _cultures(rules: Ruleset) -> Faults:
    houses = rules.nobles.families if rules.nobles else 1
    for name, culture in rules.cultures.items():
        key = ("cultures", name)
        for field in ("cities", "given"):
            yield from unless(getattr(culture, field), (*key, field), "List at least one name.")
        if len(set(culture.families)) < len(culture.families):
            yield Fault((*key, "families"), "A name is listed twice. Give each family its own.")
        elif len(culture.families) < houses:
            yield Fault((*key, "families"), f"There are too few for one city. List at least {houses}.")
    for name, civilization in rules.civilizations.items() if rules.cultures else ():
        yield from known(("civilizations", name, "culture"), civilization.culture, "culture", rules.cultures)


def _free_cities(rules: Ruleset) -> Faults:
    if not (law := rules.free_cities):
        return
    key = ("free_cities", "troops")
    yield from known(key, law.troops, "troop", rules.troops)
    yield from unless(law.troops, key, "List at least one troop.")
    for name in law.troops:
        if (troop := rules.troops.get(name)) and (troop.domain is not Domain.LAND or troop.settles):
            yield Fault(key, f'"{name}" cannot guard a city. Choose soldiers who fight on land.')
    yield from known(("free_cities", "settlements"), law.settlements, "setting", get_args(Setting))
    for name, settlement in law.settlements.items():
        least, most = settlement.people
        yield from unless(least <= most, ("free_cities", "settlements", name, "people"), "Put the lesser figure first.")
    within = law.radius <= rules.cities.radius
    yield from unless(within, ("free_cities", "radius"), f"It must be at most any city's, {rules.cities.radius}.")


def _loyalty(rules: Ruleset) -> Faults:
    if law := rules.loyalty:
        yield from unless(law.price > 0, ("loyalty", "price"), "It must be above 0.")
        yield from unless(law.devoted <= 100, ("loyalty", "devoted"), "Loyalty stops at 100. Set it no higher.")
        yield from unless(
            law.resistance <= 100, ("loyalty", "resistance"), "Resistance stops at 100. Set it no higher."
        )
        yield from unless(law.seething < law.founded, ("loyalty", "seething"), "Every new city would rise. Lower it.")
    if rules.quests:
        yield from known(("quests", "goods"), rules.quests.goods, "stock", rules.stocks)


def _wishes(rules: Ruleset) -> Faults:
    if (law := rules.nobles) and len(rules.wishes) < law.families:
        yield Fault(("wishes",), f"Each of a city's families has a wish of its own. List at least {law.families}.")
    for name, wish in rules.wishes.items():
        key = ("wishes", name, "building")
        if wish.want != "building":
            yield from unless(not wish.building, key, 'Only want = "building" takes one. Remove it.')
        elif wish.building:
            yield from known(key, wish.building, "building", rules.structures)
        else:
            yield Fault(key, "It is missing. Name the building that is wished for.")
        if wish.want == "commander" and not rules.commanders:
            yield Fault(("wishes", name), "It could never be met. Add [commanders], or remove it.")


CHECKS = (_sections, _cultures, _free_cities, _loyalty, _wishes)
