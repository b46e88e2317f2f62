"""The pieces of a scene: nations' colours, cities and banners."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import get_args

from hegemon_engine.core.grid import Tile
from hegemon_engine.model.armies import Army, ArmySighting, Regiment
from hegemon_engine.model.base import FREE, NOBODY, NationId
from hegemon_engine.model.diplomacy import Stance
from hegemon_engine.rules.diplomacy import stance
from hegemon_engine.rules.sieges import is_camped
from hegemon_engine.rules.soldiers import worn
from hegemon_engine.ruleset.warfare import Domain, Troop
from hegemon_engine.view import View
from hegemon_renderer.scene.heraldry import bearings
from hegemon_renderer.scene.look import Colours
from hegemon_renderer.scene.model import Age, Arm, Banner, Notice, Power, Quarter, Town

_LINEN, _SLATE = (226, 212, 178), (112, 108, 124)
_AGES: tuple[Age, ...] = get_args(Age)
_ARMS: dict[Domain, Arm] = {Domain.LAND: "soldiers", Domain.SEA: "sailors", Domain.AIR: "aircraft"}


def powers_of(view: View, colours: Colours = Colours.USUAL) -> dict[NationId, Power]:
    powers = {}
    for nation, colour, emblem, pattern in bearings(view, colours):
        standing, hostile = view.standings[nation], stance(view, nation) is Stance.WAR
        bond = standing.subjection
        overlord = bond.overlord if bond and not bond.rebelled else NOBODY
        state = standing.score, standing.fallen, hostile
        powers[nation] = Power(standing.name, colour, *state, overlord=overlord, emblem=emblem, pattern=pattern)
    if view.rules.free_cities:
        return powers | {FREE: Power("Free cities", _LINEN, faint=True)}
    return powers | {FREE: Power(view.rules.contest.free_peoples, _SLATE, hostile=True, emblem="campfire")}


def towns_of(view: View) -> Iterator[Town]:
    walls, grows = view.rules.defences, bool(view.rules.growth.food_box or view.rules.growth.rate)
    ages = _ages(view)
    for tile, city in view.cities.items():
        walled, capital = not walls.isdisjoint(city.buildings), tile == view.nation.capital
        state = city.revolt > 0, city.siege, grows, _style(view, city.culture), ages[city.owner]
        yield Town(tile, city.name, city.owner, city.size, capital, walled, True, *state)
    for tile, seen in view.foreign_cities.items():
        walled, siege = not walls.isdisjoint(seen.defences), seen.siege * view.visible[tile]
        state = False, siege, grows, _style(view, seen.culture), ages[seen.owner]
        yield Town(tile, seen.name, seen.owner, seen.size, seen.capital, walled, False, *state)


def _ages(view: View) -> dict[NationId, Age]:
    """Each nation builds in its published era, and the free peoples as the most backward nation does.

    An era that is not named after an age takes the one at its place in the list. A game with no eras is medieval.
    """
    eras = list(view.rules.eras)
    known = {str(age): age for age in _AGES}
    ages = {era: known.get(era) or _AGES[at * len(_AGES) // len(eras)] for at, era in enumerate(eras)}
    first = ages[eras[0]] if eras else "medieval"
    reached = {nation: ages.get(standing.era, first) for nation, standing in view.standings.items()}
    living = (age for nation, age in reached.items() if not view.standings[nation].fallen)
    return reached | {FREE: min(living, key=_AGES.index, default=first)}


def _style(view: View, culture: str) -> Quarter:
    return view.rules.cultures[culture].quarter if culture in view.rules.cultures else "west"


def notices_of(view: View) -> Iterator[Notice]:
    yield from (Notice(tile, "wavers", city.name) for tile, city in view.cities.items() if city.leaning is not None)
    for tile, quest in view.quests.items():
        if city := view.foreign_cities.get(tile):
            yield Notice(tile, "quest", city.name)
            if quest.lair is not None:
                yield Notice(quest.lair, "marauders", city.name)


def banners_of(view: View) -> Iterator[Banner]:
    """Cargo has none: it is counted on its fleet's."""
    stacks: defaultdict[tuple[Tile, NationId, Arm], list[Army | ArmySighting]] = defaultdict(list)
    armies: list[Army | ArmySighting] = [army for army in view.armies.values() if army.aboard is None]
    for army in (*armies, *view.foreign_armies):
        for arm in {_arm(view.rules.troops[regiment.troop]) for regiment in army.regiments}:
            stacks[army.tile, army.owner, arm].append(army)
    for tile, owner, arm in sorted(stacks, key=lambda key: (*key[:2], get_args(Arm).index(key[2]))):
        yield _banner(view, arm, stacks[tile, owner, arm])


def _arm(troop: Troop) -> Arm:
    return "settlers" if troop.settles else _ARMS[troop.domain]


def _banner(view: View, arm: Arm, stack: Sequence[Army | ArmySighting]) -> Banner:
    troops = view.rules.troops
    soldiers: Counter[str] = Counter()
    shields: Counter[str] = Counter()
    for regiment in (regiment for army in stack for regiment in army.regiments):
        if _arm(troops[regiment.troop]) == arm:
            soldiers[regiment.troop] += regiment.soldiers
            shields[_shield(view, regiment)] += regiment.soldiers
    [(chief, _)] = soldiers.most_common(1)
    own = {army.id: army for army in stack if isinstance(army, Army)}
    return Banner(
        stack[0].tile,
        stack[0].owner,
        troops[chief].icon,
        soldiers.total(),
        arm,
        fortified=all(army.fortified for army in stack),
        numbers=tuple(sorted(own)),
        led=arm == "soldiers" and any(army.commander for army in stack),
        besieging=any(is_camped(view, army) for army in own.values()),
        cargo=sum(army.soldiers for army in view.armies.values() if army.aboard in own) if arm == "sailors" else 0,
        wild=bool(view.rules.barbarians) and stack[0].owner == FREE and stack[0].tile not in view.foreign_cities,
        shield=shields.most_common(1)[0][0],
    )


def _shield(view: View, regiment: Regiment) -> str:
    troop = view.rules.troops[regiment.troop]
    kit = worn(troop, regiment.kit)
    looks = view.rules.shields[kit.shield].looks if troop.kit and kit.shield in view.rules.shields else ()
    return kit.look if kit.look in looks else next(iter(looks), "")
