'''Games built from a drawn map, for tests that state one rule each.

    game = scenario(
        """
           a b c d
        1  ^ h f .
        2   . R B C
        3  ~ ~ ~ ~
        """,
        R="red: 100 legion veteran, 50 warrior",
        B="blue: 100 phalanx fortified on hills",
        C="blue: city 3000 city_walls + 100 phalanx + 1000 settler",
        at_war=("red", "blue"),
    )
    turn = game.play(red=[March(1, game.at("C2"))])

Terrain: `.` meadow, `,` steppe, `:` desert, `_` tundra, `f` forest, `h` hills, `^` mountains, `~` sea.
A capital letter is a marker. It stands on meadow, or on sea under a fleet, unless it ends with "on TERRAIN".
`+` parts the cities and armies of one tile, and each may name its own nation; commas part an army's regiments.
A regiment may be `veteran` or `fortified`, and take `home=C2` or `wounded=20`; without `home` nobody supports it.
It may be `professional` or `elite`, take `preset=raiders`, `weapon=axe`, `armour=heavy`, `headgear=`, `shield=` and
`mount=`, and have `loosed=2` volleys. Any of `tactics=5`, `reputation=30` and `administration=3` gives its army a
commander, and `first=bow` or `withdraw=20` a plan. A city takes `militia=300`, and `doctrine="everyone"` is every
nation's (by default there is none, and no militia turn out).
Each nation's armies are numbered from 1, and its first city is its capital, both in reading order.

A city also takes `name=Tyre`, `taken=4`, `culture=northern`, its loyalty toward any nation, as `red=40 blue=-10`, and
noble families, of which it otherwise has none: `house=Thorn/peace` by name and wish, or `house=Thorn/peace/red/50`
with a patron and its favour.

Red and blue are always in the game, and "free" is the free cities and the barbarians. A nation drawn without a city
gets a capital on an island far below the map, so the sea may begin under the last row.
'''

import itertools
from dataclasses import dataclass
from functools import cache

from msgspec.structs import replace

from hegemon_engine.core.dice import Dice
from hegemon_engine.core.numbers import UNIT
from hegemon_engine.model.armies import Army, Commander, Plan, Regiment, Task
from hegemon_engine.model.base import FREE, NOBODY
from hegemon_engine.model.battle import Battle
from hegemon_engine.model.cities import City, Family
from hegemon_engine.model.diplomacy import Relation, Stance
from hegemon_engine.model.game import Fog, OrderFailed, Setup, Skill
from hegemon_engine.model.land import POLLUTED, Land
from hegemon_engine.model.nations import Nation, Policies
from hegemon_engine.model.subjects import Bond, Subjection
from hegemon_engine.rules.diplomacy import stance_between
from hegemon_engine.rules.loyalty import loyalty_in
from hegemon_engine.rules.pace import terms_for
from hegemon_engine.rules.soldiers import tiers_of
from hegemon_engine.ruleset.kits import Kit
from hegemon_engine.ruleset.land import Climate, Landscape
from hegemon_engine.ruleset.loading import load_ruleset
from hegemon_engine.ruleset.warfare import Domain
from hegemon_engine.saves.encoding import digest
from hegemon_engine.systems.ambitions import set_ambitions
from hegemon_engine.systems.ending import publish_standings
from hegemon_engine.systems.fog import remember, view_for
from hegemon_engine.systems.founding import claim_land, culture_at, next_city_name
from hegemon_engine.systems.invariants import check_invariants
from hegemon_engine.turn import resolve
from hegemon_engine.world import World

COLOURS = ("red", "blue", "green", "yellow")
LANDSCAPES = dict(zip("~.,:_fh^", Landscape, strict=True))
_SKILLS = ("tactics", "reputation", "administration")
_MOAT = 7
"""The rows of sea before each island capital: enough to hide it and its land."""


@dataclass(frozen=True)
class Played:
    """What one turn did."""

    events: tuple
    world: World

    def of(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    @property
    def battles(self):
        return self.of(Battle)

    @property
    def failures(self):
        return [event.reason for event in self.of(OrderFailed)]


class Game:
    """A world to play turns on. Between turns a test may change what `nation`, `city` and `army` return."""

    def __init__(self, world, rules, ids):
        self.world, self.rules, self.ids = world, rules, ids

    def at(self, label):
        tile = self.world.grid.find(label)
        assert tile is not None, f"{label} is off the map"
        return tile

    def id(self, colour):
        return self.ids[colour]

    def colour(self, number):
        return next((colour for colour, each in self.ids.items() if each == number), None)

    def nation(self, colour):
        return self.world.nations[self.id(colour)]

    def view(self, colour):
        return view_for(self.world, self.id(colour), self.rules)

    def city(self, label):
        return self.world.cities[self.at(label)]

    def army(self, colour, number=1):
        return self.nation(colour).armies[number]

    def where(self, colour, number=1):
        """The label of an army's tile, or None if it is gone."""
        army = self.nation(colour).armies.get(number)
        return army and self.world.grid.label(army.tile)

    def owner(self, label):
        return self.colour(self.city(label).owner)

    def loyalty(self, colour, label):
        return loyalty_in(self.view(colour), self.city(label))

    def stance(self, a, b):
        return stance_between(self.world.relations, self.world.turn, self.id(a), self.id(b))

    def play(self, *edicts, **sheets):
        """Resolve a turn, check that it repeats and leaves a sound world, and move on to that world."""
        orders = {self.id(colour): sheet for colour, sheet in sheets.items()}
        before = digest(self.world)
        world, events = resolve(self.world, orders, self.rules, edicts=edicts)
        assert digest(self.world) == before, "resolving changed the world it was given"
        again = resolve(self.world, dict(reversed(orders.items())), self.rules, edicts=edicts)
        assert digest((world, events)) == digest(tuple(again)), "the same turn gave two results"
        check_invariants(world, self.rules)
        self.world = world
        return Played(events, world)


@cache
def _rules(name, **sections):
    """Nothing happens by chance unless a test asks for it."""
    return replace(load_ruleset(name), **{section: None for section, on in sections.items() if not on})


def scenario(
    drawing,
    *,
    ruleset="epochs",
    fog="open",
    turn=1,
    last_turn=60,
    pace=None,
    at_war=(),
    allied=(),
    works=None,
    rivers=(),
    teams=(),
    subjects=None,
    victory="tribute",
    barbarians=False,
    chance=False,
    quests=False,
    ages=False,
    difficulty="normal",
    doctrine="",
    order=COLOURS,
    secret=b"scenario",
    **markers,
):
    """Build a game. `ruleset` is a name or a `Ruleset`, and `order` numbers the nations.

    `at_war` and `allied` take a pair of colours or a list of pairs. `works={"road": "A1 B1", "polluted": "C1"}` marks
    tiles, and `rivers=["A1 B1 C1"]` runs a river through each list of neighbours.
    `teams` takes a group of colours or a list of groups, `subjects={"blue": ("red", "vassalage")}` gives each subject's
    overlord and bond, and `victory` is what every nation does with those it defeats.
    `barbarians`, `chance`, `quests` and `ages` switch those on in a ruleset given by name. A `Ruleset` stays as it is.
    """
    switches = {"barbarians": barbarians, "chance": chance, "quests": quests, "ages": ages}
    rules = _rules(ruleset, **switches) if isinstance(ruleset, str) else ruleset
    rows = [line.split()[1:] for line in drawing.splitlines() if line.strip()[:1].isdigit()]
    assert len({len(row) for row in rows}) == 1, "every row needs its number and the same count of tiles"
    width, cells = len(rows[0]), [cell for row in rows for cell in row]
    pieces = [
        piece for tile, cell in enumerate(cells) if cell not in LANDSCAPES for piece in _read(tile, markers[cell])
    ]
    friends = _pairs(allied) + [pair for team in _pairs(teams) for pair in itertools.combinations(team, 2)]
    friends += [(subject, overlord) for subject, (overlord, _) in (subjects or {}).items()]
    stances = [(pair, Stance.WAR) for pair in _pairs(at_war)] + [(pair, Stance.ALLIANCE) for pair in friends]
    named = {"red", "blue", *(colour for _, colour, _ in pieces), *(colour for pair, _ in stances for colour in pair)}
    named |= {colour for *_, text in pieces for colour in COLOURS if f" {colour}=" in text or f"/{colour}/" in text}
    ids = {colour: number for number, colour in enumerate((each for each in order if each in named), start=1)}
    for colour in COLOURS:
        if colour in ids and not any(owner == colour and text.startswith("city") for _, owner, text in pieces):
            cells += ["~"] * width * _MOAT
            pieces.append((len(cells), colour, "city 1000"))
            cells += [".", *["~"] * (width - 1)]

    terms = terms_for(rules, Setup((), last_turn, Fog(fog), difficulty=Skill(difficulty)))
    nations = {number: _nation(rules, number, colour, doctrine, victory) for colour, number in ids.items()}
    nations[FREE] = Nation(FREE)
    land = _land(rules, width, [_terrain(rules, cell, markers) for cell in cells])
    world = World(secret, replace(terms, pace=round(pace * UNIT)) if pace else terms, land, nations, turn=turn)
    game = Game(world, rules, ids | {"free": FREE})
    for tile, colour, text in pieces:
        (_add_city if text.startswith("city") else _add_army)(game, game.nation(colour), tile, text)
    claim_land(world, rules, world.cities.values(), Dice(secret, 0))
    _mark(game, works or {}, rivers)
    long_ago = -rules.diplomacy.truce
    relations = (Relation(tuple(sorted(map(game.id, pair))), stance, long_ago) for pair, stance in stances)
    world.relations = tuple(sorted(relations, key=lambda relation: relation.nations))
    for number, team in enumerate(_pairs(teams), start=1):
        for colour in team:
            game.nation(colour).team = number
    for subject, (overlord, bond) in (subjects or {}).items():
        game.nation(subject).subjection = Subjection(game.id(overlord), Bond(bond), long_ago)
    publish_standings(world, rules)
    set_ambitions(world, rules, Dice(secret, 0), turn)
    remember(world, rules)
    check_invariants(world, rules)
    return game


def _pairs(given):
    return [given] if given and isinstance(given[0], str) else list(given)


def _read(tile, marker):
    colour = None
    for part in marker.partition(" on ")[0].split("+"):
        owner, _, text = part.rpartition(":")
        colour = owner.strip() or colour
        yield tile, colour, text.strip()


def _terrain(rules, cell, markers):
    landscape = LANDSCAPES.get(cell)
    if landscape is None:
        text, _, ground = markers[cell].partition(" on ")
        if ground:
            return rules.terrain_keys.index(ground.strip())
        words = text.replace(",", " ").split()
        fleet = any(rules.troops[word].domain is Domain.SEA for word in words if word in rules.troops)
        landscape = Landscape.SEA if fleet and "city" not in words else Landscape.MEADOW
    return next(position for position, terrain in enumerate(rules.terrain_list) if landscape in terrain.landscapes)


def _land(rules, width, terrain):
    size = len(terrain)
    return Land(
        rules.map.shape,
        width,
        size // width,
        terrain=bytearray(terrain),
        river=bytearray(size),
        special=bytearray(size),
        climate=bytearray([Climate.TEMPERATE] * size),
        works=bytearray(size),
        owner=bytearray([NOBODY] * size),
    )


def _nation(rules, number, colour, doctrine, victory):
    return Nation(
        number,
        civilization=list(rules.civilizations)[COLOURS.index(colour)],
        stocks={key: rules.start.stocks.get(key, 0) * UNIT for key in rules.stocks},
        government=rules.start.government,
        policies=Policies(focus=rules.start.focus, doctrine=doctrine, victory=victory),
    )


def _add_city(game, nation, tile, text):
    _, people, *words = text.split()
    buildings = [word for word in words if "=" not in word]
    assert set(buildings) <= game.rules.structures.keys(), f"no such building among {buildings}"
    name = "Freehold" if nation.id == FREE else next_city_name(game.world, game.rules, nation)
    game.world.add_city(city := City(tile, name, nation.id, int(people), (), tuple(buildings)))
    for key, value in (word.split("=") for word in words if "=" in word):
        if key in COLOURS:
            game.nation(key).loyalty[tile] = int(value)
        elif key == "house":
            house, wish, *bond = value.split("/")
            city.families += (Family(house, wish, game.id(bond[0]), int(bond[1])) if bond else Family(house, wish),)
            city.culture = city.culture or culture_at(game.rules, game.world.grid, tile)
        else:
            setattr(city, key, type(getattr(city, key))(value))
    if nation.capital is None and nation.id != FREE:
        nation.capital = tile


def _add_army(game, nation, tile, text):
    regiments, said = [], {}
    for part in text.split(","):
        soldiers, troop, *words = part.split()
        options = dict(word.partition("=")[::2] for word in words)
        said |= {key: options.pop(key) for key in (*_SKILLS, "fortified", "first", "withdraw") if key in options}
        regiments.append(_regiment(game, troop, int(soldiers), options))
    if game.rules.duel:
        regiments = [replace(each, number=number) for number, each in enumerate(regiments, nation.next_regiment)]
        nation.next_regiment += len(regiments)
    skills, fortified = {key: int(said[key]) for key in _SKILLS if key in said}, "fortified" in said
    nation.armies[nation.next_army] = Army(
        nation.next_army,
        nation.id,
        tile,
        tuple(regiments),
        Task.FORTIFY if fortified or (nation.id == FREE and tile in game.world.cities) else Task.HOLD,
        fortified=fortified,
        commander=Commander("Ragna", "Thornwick", **skills) if skills else None,
        plan=Plan(said.get("first", ""), int(said.get("withdraw", 0))),
    )
    nation.next_army += 1


def _regiment(game, troop, soldiers, options):
    rules = game.rules
    tiers = {tier.name.lower(): at for at, tier in enumerate(rules.tiers)}
    assert troop in rules.troops, f"no troop is called {troop}"
    known = {"veteran", "home", "wounded", "loosed", "preset", *tiers, *rules.gear}
    assert options.keys() <= known, f"cannot read {options.keys() - known}"
    tier = max((at for name, at in tiers.items() if name in options), default=0)
    kit = rules.presets[options["preset"]].kit if "preset" in options else Kit()
    return Regiment(
        troop,
        soldiers,
        game.at(options["home"]) if "home" in options else None,
        "veteran" in options,
        int(options.get("wounded", 0)),
        tier if tier in tiers_of(rules, rules.troops[troop])[1:] else 0,
        replace(kit, **{part: options[part] for part in rules.gear if part in options}),
        int(options.get("loosed", 0)),
    )


def _mark(game, works, rivers):
    land, grid = game.world.land, game.world.grid
    for key, labels in works.items():
        for label in labels.split():
            land.works[game.at(label)] |= POLLUTED if key == "polluted" else game.rules.improvement_bits[key]
    for river in rivers:
        tiles = [game.at(label) for label in river.split()]
        for a, b in [*itertools.pairwise(tiles), *zip(tiles[1:], tiles, strict=False)]:
            if not game.rules.terrain_list[land.terrain[a]].is_water:
                land.river[a] |= 1 << [grid.step(a, way) for way in grid.directions].index(b)
