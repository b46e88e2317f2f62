"""What a nation's breakthroughs open, counted together."""

from hegemon_engine.ruleset.schema import Ruleset


def opened_by(rules: Ruleset, breakthroughs: int) -> list[str]:
    """The names of all that a nation can make once it has made just so many."""
    gated = rules.kits.breakthroughs if rules.kits else {}
    gear = (each for table in rules.gear.values() for key, each in table.items() if gated.get(key) == breakthroughs)
    items = (each.name for each in rules.items.values() if each.breakthroughs == breakthroughs)
    return [*items, *(f"the {each.name.lower()} for armouries" for each in gear)]
