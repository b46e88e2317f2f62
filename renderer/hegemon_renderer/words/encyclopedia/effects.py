"""An effect in words."""

from collections.abc import Iterable

from hegemon_engine.core.numbers import listing
from hegemon_engine.ruleset.effects import Effect, Stat
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_renderer.words.encyclopedia.page import number

# What each stat is called. A stat that is itself a percentage takes its amount in points.
_NOUNS = {
    Stat.YIELD: "{of}",
    Stat.TILE_YIELD: "{of}",
    Stat.TOWNSFOLK: "{of} for every 1,000 people",
    Stat.SIZE_LIMIT: "size limit",
    Stat.FOOD_BOX: "food needed to grow",
    Stat.GROWTH: "growth",
    Stat.FIREWOOD: "wood burned in winter",
    Stat.CONTENT: "content people",
    Stat.HAPPY: "happy people",
    Stat.MARTIAL_LAW: "content people for each unit of the garrison",
    Stat.MARTIAL_LIMIT: "units that may enforce martial law",
    Stat.WAR_WEARINESS: "unhappy people for each unit abroad",
    Stat.SPRAWL: "cities before sprawl begins",
    Stat.CORRUPTION: "corruption",
    Stat.DISTANCE_CORRUPTION: "corruption for each tile from the capital",
    Stat.SUPPORT: "{work} to support each unit",
    Stat.FREE_SUPPORT: "free units a city, but no more than its size",
    Stat.INDUSTRY_POLLUTION: "chance of pollution for each unit of {work}",
    Stat.PEOPLE_POLLUTION: "chance of pollution for every 1,000 people",
    Stat.FREE_TECHNOLOGIES: "technologies at once",
    Stat.SENATE: "chance that the senate forbids a war",
    Stat.ATTACK: "attack",
    Stat.DEFENCE: "defence for those who hold the city",
    Stat.BARBARIAN_DEFENCE: "defence against barbarians",
    Stat.RECOVERY: "of the fallen only wounded",
    Stat.COMMAND: "people kept in order by a commander in the city",
    Stat.QUARTERS: "saved on the food and wages of troops in the city's land",
    Stat.SIGHT: "sight from the city",
    Stat.MOVE: "move for {of} troops",
    Stat.LOYALTY: "level of loyalty",
    Stat.ESPIONAGE: "chance for your spies",
}
# What a rate is called when it is only multiplied.
_WHOLES = {Stat.INDUSTRY_POLLUTION: "pollution from industry", Stat.PEOPLE_POLLUTION: "pollution from people"}
_IN_THOUSANDS = (Stat.CONTENT, Stat.HAPPY, Stat.MARTIAL_LAW, Stat.WAR_WEARINESS, Stat.COMMAND)
_IN_POINTS = (
    *(Stat.CORRUPTION, Stat.DISTANCE_CORRUPTION, Stat.INDUSTRY_POLLUTION, Stat.PEOPLE_POLLUTION),
    *(Stat.SENATE, Stat.RECOVERY, Stat.QUARTERS, Stat.ESPIONAGE),
)
_GIFTS = {
    Stat.GRANTS: "a free {building}",
    Stat.CLEAN_WATER: "clean water",
    Stat.SHARED_LEARNING: "you learn whatever {amount} other nations know",
    Stat.NO_ANARCHY: "changes of government without anarchy",
    Stat.VETERANS: "new land troops start as veterans",
    Stat.RIVER_BOATS: "armies follow rivers by boat, three tiles for one move",
    Stat.SAFE_SEAS: "no ship sinks in the open sea",
    Stat.NUCLEAR_SHIELD: "nuclear missiles are shot down",
}
_NOT_BY_CITY = (
    *(Stat.SHARED_LEARNING, Stat.NO_ANARCHY, Stat.RIVER_BOATS, Stat.SAFE_SEAS, Stat.SENATE, Stat.SPRAWL),
    *(Stat.ATTACK, Stat.BARBARIAN_DEFENCE, Stat.MOVE, Stat.ESPIONAGE),
)


def effect_text(rules: Ruleset, effect: Effect) -> str:
    """A phrase in plain text, as in "+50% science in every city"."""
    return _change(rules, effect) + _tiles(rules, effect) + _cities(rules, effect)


def effects_text(rules: Ruleset, effects: Iterable[Effect]) -> str:
    return "; ".join(effect_text(rules, effect) for effect in effects)


def _change(rules: Ruleset, effect: Effect) -> str:
    stat = effect.stat
    if stat in _GIFTS:
        building = rules.structures[effect.of].name if stat is Stat.GRANTS else ""
        gift = _GIFTS[stat].format(building=building, amount=number(effect.amount))
        return gift if effect.amount >= 0 and effect.times else f"takes away: {gift}"
    steps = []
    if effect.amount:
        amount = effect.amount * 1000 if stat in _IN_THOUSANDS else effect.amount
        steps.append(number(amount, signed=True) + ("%" if stat in _IN_POINTS else ""))
    if effect.percent:
        steps.append(f"{number(effect.percent, signed=True)}%")
    if effect.times != 1:
        steps.append(f"×{number(effect.times)}" if effect.times or steps else "no")
    noun = _NOUNS[stat] if effect.amount else _WHOLES.get(stat, _NOUNS[stat])
    return f"{', then '.join(steps)} {noun.format(of=effect.of, work=rules.cities.work)}"


def _tiles(rules: Ruleset, effect: Effect) -> str:
    if effect.stat is not Stat.TILE_YIELD:
        return ""
    terrains = listing((rules.terrains[key].name for key in effect.terrains), "or")
    return f" on {terrains or 'each tile'}" + (" that already gives some" if effect.where_some else "")


def _cities(rules: Ruleset, effect: Effect) -> str:
    everywhere = " in every city" if effect.nationwide and effect.stat not in _NOT_BY_CITY else ""
    conditions = (("with", effect.building), ("without", effect.unless))
    return everywhere + "".join(f" {word} {rules.structures[key].name}" for word, key in conditions if key)
