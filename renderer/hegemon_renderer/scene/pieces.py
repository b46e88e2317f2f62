"""The pieces of a scene: nations' colours, cities and banners."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import get_args

from hegemon_engine.core.grid import Tile
from hegemon_engine.model.armies import Army, ArmySighting
from hegemon_engine.model.base import FREE, NOBODY, NationId
from hegemon_engine.model.diplomacy import Stance
from hegemon_engine.rules.diplomacy import stance
from hegemon_engine.rules.sieges import is_camped
from hegemon_engine.ruleset.warfare import Domain, Troop
from hegemon_engine.view import View
from hegemon_renderer.scene.model import Arm, Banner, Notice, Power, Quarter, Town

_LINEN, _SLATE = (226, 212, 178), (112, 108, 124)
_ARMS: dict[Domain, Arm] = {Domain.LAND: "soldiers", Domain.SEA: "sailors", Domain.AIR: "aircraft"}


def powers_of(view: View) -> dict[NationId, Power]:
    powers = {}
    for nation, standing in view.standings.items():
        red, green, blue = bytes.fromhex(view.rules.civilizations[standing.civilization].colour.removeprefix("#"))
        hostile = stance(view, nation) is Stance.WAR
        bond = standing.subjection
        overlord = bond.overlord if bond and not bond.rebelled else NOBODY
        colour = red, green, blue
        powers[nation] = Power(standing.name, colour, standing.score, standing.fallen, hostile, overlord=overlord)
    if view.rules.free_cities:
        return powers | {FREE: Power("Free cities", _LINEN, faint=True)}
    return powers | {FREE: Power(view.rules.contest.free_peoples, _SLATE, hostile=True)}


def towns_of(view: View) -> Iterator[Town]:
    walls, grows = view.rules.defences, bool(view.rules.growth.food_box or view.rules.growth.rate)
    for tile, city in view.cities.items():
        walled, capital = not walls.isdisjoint(city.buildings), tile == view.nation.capital
        state = city.revolt > 0, city.siege, grows, _style(view, city.culture)
        yield Town(tile, city.name, city.owner, city.size, capital, walled, True, *state)
    for tile, seen in view.foreign_cities.items():
        walled, siege = not walls.isdisjoint(seen.defences), seen.siege * view.visible[tile]
        state = False, siege, grows, _style(view, seen.culture)
        yield Town(tile, seen.name, seen.owner, seen.size, seen.capital, walled, False, *state)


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
    for regiment in (regiment for army in stack for regiment in army.regiments):
        if _arm(troops[regiment.troop]) == arm:
            soldiers[regiment.troop] += regiment.soldiers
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
    )
