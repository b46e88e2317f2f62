"""Every effect in every ruleset changes what a turn does, and every building, wonder and government does something."""

import msgspec
import pytest
from msgspec.structs import replace

from hegemon_engine.core.numbers import UNIT
from hegemon_engine.model.production import Build, Built
from hegemon_engine.model.recruiting import Commission
from hegemon_engine.rules.governor import building_worth
from hegemon_engine.ruleset.effects import Effect, Stat
from hegemon_engine.ruleset.loading import load_ruleset, ruleset_names
from tests.support.peace import by_hand, outlook, stock, teach, told, town, without
from tests.support.probes import PROBES, Trial, direction

RULESETS = [without(load_ruleset(name)) for name in ruleset_names()]


def effects_in(value, path=()):
    """Each effect with the way to it, wherever in a ruleset it stands."""
    if isinstance(value, Effect):
        yield path, value
    elif isinstance(value, msgspec.Struct | dict | tuple):
        parts = msgspec.structs.asdict(value) if isinstance(value, msgspec.Struct) else value
        for key, part in parts.items() if isinstance(parts, dict) else enumerate(parts):
            yield from effects_in(part, (*path, key))


def lacking(value, path):
    """The same without what lies at the end of the path."""
    step, *rest = path
    if isinstance(value, tuple):
        return value[:step] + value[step + 1 :]
    if isinstance(value, dict):
        return value | {step: lacking(value[step], rest)}
    return replace(value, **{step: lacking(getattr(value, step), rest)})


EFFECTS = [
    pytest.param(
        rules, path, effect, id="-".join(filter(None, map(str, (rules.name, *path[:-2], effect.stat, effect.of))))
    )
    for rules in RULESETS
    for path, effect in effects_in(rules)
]


@pytest.mark.parametrize(("rules", "path", "effect"), EFFECTS)
def test_each_effect_moves_an_outcome_the_way_it_says(rules, path, effect):
    outcome, otherwise = (PROBES[effect.stat](Trial(each, *path[:2], effect)) for each in (rules, lacking(rules, path)))
    assert direction(effect) * (outcome - otherwise) > 0


def test_every_stat_is_used_by_a_ruleset_and_has_a_probe():
    assert {effect.stat for rules in RULESETS for _, effect in effects_in(rules)} == set(PROBES) == set(Stat)


@pytest.mark.parametrize("table", ["governments", "biomes", "breakthroughs", "fortunes"])
def test_every_government_biome_skill_breakthrough_and_fortune_has_effects(table):
    assert not [key for rules in RULESETS for key, source in getattr(rules, table).items() if not source.effects]


@pytest.mark.parametrize(
    ("rules", "key"),
    [
        pytest.param(rules, key, id=f"{rules.name}-{key}")
        for rules in RULESETS
        for key, structure in rules.structures.items()
        if not structure.effects and not any(key in tier.schools and tier.staff for tier in rules.tiers)
    ],
)
def test_a_building_or_wonder_with_no_effect_lets_a_city_build_something(rules, key):
    unlocked = [name for name, item in rules.items.items() if key in (*item.needs, item.wonder)]
    assert unlocked, f"{key} does nothing"
    item = rules.items[unlocked[0]]

    def builds(buildings):
        game = town(f"4000 {' '.join(buildings)}", "~", ruleset=rules)
        teach(game, "red", *filter(None, [item.tech]))
        game.city("C3").progress = 100_000 * UNIT
        stock(game, gold=100_000)
        order = Commission(game.at("C3"), unlocked[0]) if rules.actions else Build(game.at("C3"), (unlocked[0],))
        return bool(told(game.play(red=[order]), Built))

    assert (builds({*item.needs, key}), builds({*item.needs} - {key})) == (True, False)


def test_a_local_effect_stays_in_its_city_and_a_wonder_serves_only_its_owner():
    game = by_hand("1 R . . S . . . B", R="red: city 4000 library pyramids", S="red: city 4000", B="blue: city 4000")
    in_use = [outlook(game, label).facts.bonuses.buildings for label in ("A1", "D1", "H1")]
    assert in_use == [{"library", "pyramids", "granary"}, {"granary"}, set()]


def test_a_governor_counts_what_a_building_lets_a_wonder_do():
    def worth(wonder):
        local = outlook(by_hand("1 R h h h S", R="red: city 4000", S=f"red: city 4000 {wonder}"), "A1")
        return building_worth(local.facts, local.output, "factory")

    assert worth("hoover_dam") > worth("")
