"""The same game with something changed that must not matter: the nations' numbers, or what a player cannot know."""

from msgspec import Struct
from msgspec.structs import replace

from hegemon_engine.model.armies import Army, Commander, Plan, Regiment, Task
from hegemon_engine.model.base import FREE, NOBODY
from hegemon_engine.model.cities import City
from hegemon_engine.model.deals import Deal, Proposal
from hegemon_engine.model.diplomacy import Stance
from hegemon_engine.model.game import Fog
from hegemon_engine.model.nations import Nation, Rates
from hegemon_engine.rules.diplomacy import stance
from hegemon_engine.ruleset.kits import Kit
from hegemon_engine.systems.fog import view_for

NATION_FIELDS = {"owner", "nation", "nations", "to", "on", "sender", "receiver", "taker", "loser", "winner", "winners"}
NATION_FIELDS |= {"memories", "standings", "captor", "host", "captives", "held", "freed", "ransomed", "besiegers"}
"""The fields that hold a nation's number, a layer or tuple of them, or a table keyed by them."""
UNORDERED = {"relations", "proposals", "sides"}
"""Tuples whose order means nothing."""


def renumbered(value, numbers):
    """Any state, order or event with the nations renumbered, in a standard order so that two can be compared."""
    if isinstance(value, Struct):
        return replace(value, **{name: _field(value, name, numbers) for name in value.__struct_fields__})
    if isinstance(value, dict):
        return {key: renumbered(each, numbers) for key, each in value.items()}
    return tuple(renumbered(each, numbers) for each in value) if isinstance(value, tuple) else value


def _field(struct, name, numbers):
    value = renumbered(getattr(struct, name), numbers)
    if name in UNORDERED:
        return tuple(sorted(value, key=repr))
    if name == "starved":
        return tuple((numbers.get(nation, nation), dead) for nation, dead in value)
    if isinstance(value, str) or (name not in NATION_FIELDS and not (isinstance(struct, Nation) and name == "id")):
        return value
    if isinstance(value, dict):
        return dict(sorted((numbers.get(key, key), each) for key, each in value.items()))
    if isinstance(value, tuple):
        return tuple(sorted(numbers.get(each, each) for each in value))
    if isinstance(value, bytes | bytearray):
        return value.translate(bytes(numbers.get(each, each) for each in range(256)))
    return numbers.get(value, value)


def with_other_secrets(world, viewer, rules, random):
    """A world that differs in all that the viewer cannot know. Allies and the public standings stay."""
    view, other = view_for(world, viewer, rules), world.copy()
    other.secret = random.randbytes(32)
    strangers = [number for number in world.nations if stance(view, number) is not Stance.ALLIANCE]
    unseen = [tile for tile in range(world.grid.size) if not view.visible[tile]]
    _change_land(other, view.land, rules, unseen, random)
    for number in strangers:
        _change_nation(other, other.nations[number], rules, set(unseen), random)
        _change_soldiery(other.nations[number], viewer, random)
    for city in other.cities.values():
        if city.owner in strangers:
            _change_city(city, rules, random, seen=view.visible[city.tile], dark=world.terms.fog is Fog.DARK)
    if world.terms.fog is Fog.DARK:
        tile = random.choice([tile for tile in unseen if tile not in world.cities])
        other.add_city(City(tile, "Shangri-La", strangers[0], 9000, (tile,)))
    other.proposals += (Proposal(strangers[0], strangers[-1], Deal(Stance.ALLIANCE), world.turn),)
    other.memories = {number: memory for number, memory in other.memories.items() if number == viewer}
    return other


def _change_land(world, remembered, rules, unseen, random):
    land = world.land
    dark, kinds = world.terms.fog is Fog.DARK, rules.terrain_list
    for tile in unseen:
        water = kinds[land.terrain[tile]].is_water
        land.terrain[tile] = random.choice([at for at, kind in enumerate(kinds) if dark or kind.is_water == water])
        land.works[tile] ^= 1
        if dark:
            land.owner[tile] = NOBODY
        if not remembered.explored(tile):
            land.river[tile] ^= 1
            land.special[tile] = not land.special[tile]
            land.climate[tile] = not land.climate[tile]


def _change_nation(world, nation, rules, unseen, random):
    nation.stocks = {key: random.randrange(10**6) for key in nation.stocks}
    nation.technologies = tuple(rules.technologies)[: random.randint(0, len(rules.technologies))]
    nation.rates, nation.goal, nation.science = Rates(0, 0, 100), "", nation.science + 1
    watched = [army for army in nation.armies.values() if army.tile not in unseen and army.aboard is None]
    for army in watched:
        army.task, army.target, army.route = Task.MARCH, 0, world.grid.neighbours[army.tile][:1]
        army.regiments = tuple(
            replace(each, home=0, wounded=each.wounded + 7, loosed=1) for each in reversed(army.regiments)
        )
    host = (Regiment(random.choice(list(rules.troops)), 5000),)
    lurking = [Army(0, nation.id, tile, host) for tile in random.sample(sorted(unseen), 20)]
    nation.armies = {number: replace(army, id=number) for number, army in enumerate(lurking + watched[::-1], start=1)}


def _change_soldiery(nation, viewer, random):
    """Cargo is hidden, and so are plans, the reserve, and any captives but the viewer's own people."""
    nation.rally, nation.reserve, nation.appointed = 0, (Commander("Nemo", "Outis", 9),), nation.appointed + 3
    nation.policies = replace(nation.policies, captives=random.choice(["on", "off"]))
    nation.captives = {kin: held for kin, held in nation.captives.items() if kin == viewer} | {FREE: 1234}
    for army in list(nation.armies.values()):
        army.plan, army.post = Plan(withdraw=random.randrange(5, 50)), 0
        army.commander = army.commander and replace(army.commander, administration=random.randrange(20))
        stowaway = replace(army, id=army.id + 1000, aboard=army.id)
        nation.armies[stowaway.id] = stowaway


def _change_city(city, rules, random, *, seen, dark):
    city.queue, city.progress, city.health = (random.choice(list(rules.items)),), city.progress + 1, 50
    city.armoury, city.rally = Kit(armour=random.choice(list(rules.armours))), 0
    plain = [key for key in rules.buildings if not seen or key not in rules.defences]
    city.buildings = (*city.buildings, random.choice(plain))
    if not seen:
        city.people, city.militia, city.siege = city.people + 7000, city.militia + 500, city.siege + 1
        city.name = "Elsewhere" if dark else city.name
