"""For each stat, a small game whose outcome rises with it. A new stat needs one entry in `PROBES`."""

from bisect import bisect_left
from dataclasses import dataclass

from msgspec.structs import replace

from hegemon_engine.core.numbers import UNIT
from hegemon_engine.model.armies import LostAtSea, March, Strike, Task
from hegemon_engine.model.battle import Battle, NuclearStrike
from hegemon_engine.model.cities import Disorder, Polluted, Suffered
from hegemon_engine.model.diplomacy import DeclareWar, SenateRefused
from hegemon_engine.model.nations import ChangeGovernment
from hegemon_engine.model.production import Build, Built
from hegemon_engine.model.spies import Spy, SpyCaught
from hegemon_engine.rules.revolts import soldiers_needed
from hegemon_engine.ruleset.effects import Effect, Stat
from hegemon_engine.ruleset.land import Climate
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.ruleset.statecraft import Mission
from hegemon_engine.turn import resolve
from tests.support.peace import ALL_TAX, accounts, amount_of, by_hand, employ, teach, told
from tests.support.scenario import Played

STAGE = """
       a b c d e f g h i j k l m n o p q r s t
    1  K . . . . . . . . . . . . . . . . . . .
    2   . . . . . . . . . . . . . . . . . . . .
    3  . . . . . C X . . . . . . . . . . . . .
    4   . . . . . . . . . . . . . . . . . . . .
    5  . . . . . . . . . . . . . . . . . . . .
"""
CITY = "F3"
SECRETS = [bytes([seed]) for seed in range(12)]


@dataclass(frozen=True)
class Trial:
    """One effect, and the ruleset to try it in, which may lack it."""

    rules: Ruleset
    table: str
    key: str
    effect: Effect

    @property
    def soldier(self):
        return next(key for key, troop in self.rules.troops.items() if troop.attack)

    def stage(self, people=4000, garrison="", beside="", *, drawing=STAGE, keep=(), **options):
        """Red has the effect's source: in the city at F3, or in the capital if it claims to reach the whole nation."""
        off = dict.fromkeys({"mood", "health", "pollution", "infrastructure"} - set(keep))
        pieces = {"K": "red: city 500", "C": f"red: city {people}" + f" + {garrison}" * bool(garrison), "X": beside}
        drawing = drawing if beside else drawing.replace("X", ".")
        game = by_hand(drawing, ruleset=replace(self.rules, **off), **{"turn": 10} | pieces | options)
        nation, city = game.nation("red"), game.city(CITY)
        city.buildings = (self.effect.building,) * bool(self.effect.building)
        match self.table:
            case "buildings" | "wonders" | "fortifications":
                holder = game.world.cities[nation.capital] if self.effect.nationwide else city
                holder.buildings += (self.key,)
            case "governments":
                nation.government = self.key
            case "biomes":
                nation.biome = self.key
            case "technologies":
                nation.technologies = (self.key,)
            case "breakthroughs":
                nation.breakthroughs = (self.key,)
            case "fortunes":
                nation.fortunes = {self.key: 99}
            case "improvements":
                for tile in city.land:
                    game.world.land.works[tile] |= self.rules.improvement_bits[self.key]
            case table:
                assert table == "effects", f"say how a nation comes by something of {table}"
        return game


def glimpse(game, secret=b"scenario", **sheets):
    """Resolve a turn without moving on to it."""
    orders = {game.id(colour): sheet for colour, sheet in sheets.items()}
    world, events = resolve(replace(game.world, secret=secret), orders, game.rules)
    turn = Played(events, world)
    assert not turn.failures, turn.failures
    return turn


def count(kind, game, **sheets):
    return sum(len(glimpse(game, secret, **sheets).of(kind)) for secret in SECRETS)


def lay(game, terrain):
    """The land of the city, but for its own tile."""
    for tile in set(game.city(CITY).land) - {game.at(CITY)}:
        game.world.land.terrain[tile] = game.rules.terrain_keys.index(terrain)


def harvest(trial):
    """What the turn brings of a resource, on the land that gives most of it."""
    rules, game, resource = trial.rules, trial.stage(9000), trial.effect.of
    if not rules.jobs:
        return accounts(glimpse(game)).stocks[resource]
    city, job = game.city(CITY), next((key for key, job in rules.jobs.items() if job.harvests == resource), "workers")
    suited = trial.effect.terrains or (rules.improvements[trial.key].turns if trial.table == "improvements" else ())
    lay(game, max(suited or rules.terrains, key=lambda key: rules.terrains[key].yields.get(resource, 0)))
    for tile in city.land:
        game.world.land.river[tile] = not rules.terrain_list[game.world.land.terrain[tile]].is_water
    employ(game, city, **{job: 9000 if rules.jobs[job].harvests else 1000})
    city.queue = ("settler",) * 5
    turn = glimpse(game)
    if resource == rules.cities.work:
        made = len(told(turn, Built)) * rules.troops["settler"].cost[resource] * UNIT
        return made + turn.world.cities[city.tile].progress
    return accounts(turn).stocks.get(resource, accounts(turn).science)


def granted(trial):
    effect = trial.rules.structures[trial.effect.of].effects[0]
    inner = Trial(trial.rules, trial.table, trial.key, replace(effect, nationwide=trial.effect.nationwide))
    return direction(effect) * PROBES[effect.stat](inner)


def births(trial, people=4000):
    game = trial.stage(people)
    employ(game, game.city(CITY), peasants=people)
    return glimpse(game).world.cities[game.at(CITY)].people - people


def thirst(trial):
    turn = glimpse(trial.stage(2 * trial.rules.health.wells * UNIT, keep=["health"]))
    return sum(each.deaths for each in told(turn, Suffered))


def firewood(trial):
    game = trial.stage(keep=["health"], turn=trial.rules.health.year)
    game.world.land.climate[game.at(CITY)] = Climate.COLD
    return -accounts(glimpse(game)).stocks["wood"]


def peaceable(trial, garrison="", abroad=""):
    """How large the city can be before it riots."""
    drawing = STAGE.replace("5  .", "5  A") if abroad else STAGE
    game = trial.stage(garrison=garrison, drawing=drawing, A=abroad, keep=["mood"])
    game.nation("red").rates = ALL_TAX
    if abroad and trial.table != "governments":
        game.nation("red").government = "democracy"

    def riots(people):
        game.city(CITY).people = people
        return any(riot.city == game.at(CITY) for riot in glimpse(game).of(Disorder))

    return bisect_left(range(500, 32_000, 250), True, key=riots)


def science(trial, **options):
    return accounts(glimpse(trial.stage(**options))).science


def commanded(trial):
    """Where cities have no mood, by the soldiers that it takes to end a revolt."""
    led = f"1 {trial.soldier} tactics=1"
    if trial.rules.mood:
        return peaceable(trial, garrison=led)
    game = trial.stage(garrison=led)
    return -soldiers_needed(game.view("red"), trial.rules.revolt, game.city(CITY))


def keep(trial):
    """What is left of the turn's food and gold once an army in the city's land has had its due."""
    stocks = accounts(glimpse(trial.stage(beside=f"red: 1000 {trial.soldier}"))).stocks
    return stocks["food"] + stocks["gold"]


def sprawl(trial):
    """With no limit at all, nobody pays for having many cities."""
    cities = "\n".join(f"{row} {' .' * 20}" if row % 3 != 2 else f"{row} {' T . . .' * 5}" for row in range(6, 18))
    return -science(trial, drawing=STAGE + cities, T="red: city 1000", keep=["mood"])


def work_left(trial):
    game = trial.stage(garrison=f"600 {trial.soldier} home={CITY}")
    lay(game, "hills")
    employ(game, game.city(CITY), workers=4000)
    game.city(CITY).queue = ("settler",)
    return glimpse(game).world.cities[game.at(CITY)].progress


def smoke(trial):
    """From a city of mines whose chance of fouling a tile is near a certainty."""
    game = trial.stage(18_000, keep=["pollution"])
    lay(game, "hills")
    for tile in game.city(CITY).land:
        game.world.land.special[tile] = list(trial.rules.specials).index("coal") + 1
        game.world.land.works[tile] |= sum(trial.rules.improvement_bits[key] for key in ("mine", "railroad"))
    employ(game, game.city(CITY), workers=16_000)
    return count(Polluted, game)


def crowding(trial):
    game = trial.stage(400_000, keep=["pollution"])
    if trial.table != "technologies":
        teach(game, "red", "industrialization")
    return count(Polluted, game)


def known_on_completion(trial):
    game = trial.stage()
    teach(game, "red", trial.rules.items[trial.key].tech)
    city = game.city(CITY)
    city.buildings, city.queue, city.progress = (), (trial.key,), 1000 * UNIT
    return len(glimpse(game).world.nations[1].technologies)


def known_from_others(trial):
    game = trial.stage(allied=("blue", "green"))
    for colour in ("blue", "green"):
        teach(game, colour, "literacy")
    return len(glimpse(game).world.nations[1].technologies)


def science_in_a_change(trial):
    game = trial.stage()
    teach(game, "red", "monarchy")
    return accounts(glimpse(game, red=[ChangeGovernment("monarchy")])).science


def veterans(trial):
    game = trial.stage()
    game.city(CITY).progress = 1000 * UNIT
    (army,) = glimpse(game, red=[Build(game.at(CITY), (trial.soldier,))]).world.nations[1].armies.values()
    return army.regiments[0].veteran


def fight(trial, foe="blue", *, attacking=False):
    """Red's part in a battle at its city, or beside it."""
    troops = f"1000 {trial.soldier}"
    game = trial.stage(garrison=troops, beside=f"{foe}: {troops}", at_war=("red", "blue"))
    if not attacking:
        game.army(foe).task, game.army(foe).target = Task.MARCH, game.at(CITY)
        game.army(foe).route = (game.at(CITY),)
    (battle,) = glimpse(game, red=[March(1, game.at("G3"))] * attacking).of(Battle)
    return next(side for side in battle.sides if side.nation == 1)


def seen(trial):
    game = trial.stage(fog="dark")
    game.play()
    return sum(game.view("red").visible)


def marched(game):
    return glimpse(game, red=[March(1, game.at("T3"))]).world.nations[1].armies[1].tile


def sailed(trial):
    assert trial.effect.of == "sea", "say how to try the moves of another domain"
    return marched(trial.stage(beside="red: 100 sail", drawing=STAGE.replace(".", "~")))


def rowed(trial):
    river = " ".join(f"{column}3" for column in "FGHIJKLMNOPQRST")
    return marched(trial.stage(garrison=f"100 {trial.soldier}", rivers=[river]))


def sunk(trial):
    return count(LostAtSea, trial.stage(drawing=STAGE.replace(".", "~").replace("5  ~", "5  A"), A="red: 100 trireme"))


def nuclear_dead(trial):
    game = trial.stage(beside="blue: 100 nuclear", at_war=("red", "blue"))
    (strike,) = glimpse(game, blue=[Strike(1, game.at(CITY))]).of(NuclearStrike)
    return strike.deaths


def devotion(trial):
    """Where the city's loyalty comes to rest: the least from which a turn does not raise it."""
    game = trial.stage()

    def rests(loyalty):
        game.nation("red").loyalty[game.at(CITY)] = loyalty
        return glimpse(game).world.nations[1].loyalty[game.at(CITY)] <= loyalty

    return bisect_left(range(101), True, key=rests)


def spies_caught(trial):
    game = trial.stage(drawing=STAGE.replace("5  .", "5  A"), A="blue: city 3000")
    teach(game, "red", trial.rules.spies.tech)
    return count(SpyCaught, game, red=[Spy(Mission.SABOTAGE, game.at("A5"))])


def direction(effect):
    return -1 if effect.amount < 0 or effect.percent < 0 or effect.times < 1 else 1


PROBES = {
    Stat.YIELD: harvest,
    Stat.TILE_YIELD: harvest,
    Stat.TOWNSFOLK: harvest,
    Stat.GRANTS: granted,
    Stat.SIZE_LIMIT: lambda trial: births(trial, max(500, amount_of(trial.rules, Stat.SIZE_LIMIT) - 1)),
    Stat.FOOD_BOX: lambda trial: -births(trial),
    Stat.GROWTH: births,
    Stat.CLEAN_WATER: lambda trial: -thirst(trial),
    Stat.FIREWOOD: firewood,
    Stat.CONTENT: peaceable,
    Stat.HAPPY: peaceable,
    Stat.MARTIAL_LAW: lambda trial: peaceable(trial, garrison="800 warrior"),
    Stat.MARTIAL_LIMIT: lambda trial: peaceable(trial, garrison="800 warrior"),
    Stat.WAR_WEARINESS: lambda trial: -peaceable(trial, abroad=f"red: 100 warrior home={CITY}"),
    Stat.SPRAWL: sprawl,
    Stat.CORRUPTION: lambda trial: -science(trial),
    Stat.DISTANCE_CORRUPTION: lambda trial: -science(trial),
    Stat.SUPPORT: lambda trial: -work_left(trial),
    Stat.FREE_SUPPORT: work_left,
    Stat.INDUSTRY_POLLUTION: smoke,
    Stat.PEOPLE_POLLUTION: crowding,
    Stat.FREE_TECHNOLOGIES: known_on_completion,
    Stat.SHARED_LEARNING: known_from_others,
    Stat.NO_ANARCHY: science_in_a_change,
    Stat.SENATE: lambda trial: count(SenateRefused, trial.stage(), red=[DeclareWar(2)]),
    Stat.ESPIONAGE: lambda trial: -spies_caught(trial),
    Stat.LOYALTY: devotion,
    Stat.VETERANS: veterans,
    Stat.ATTACK: lambda trial: fight(trial, attacking=True).rating,
    Stat.DEFENCE: lambda trial: fight(trial).rating,
    Stat.BARBARIAN_DEFENCE: lambda trial: fight(trial, "free").rating,
    Stat.RECOVERY: lambda trial: fight(trial).wounded,
    Stat.COMMAND: commanded,
    Stat.QUARTERS: keep,
    Stat.SIGHT: seen,
    Stat.MOVE: sailed,
    Stat.RIVER_BOATS: rowed,
    Stat.SAFE_SEAS: lambda trial: -sunk(trial),
    Stat.NUCLEAR_SHIELD: lambda trial: -nuclear_dead(trial),
}
