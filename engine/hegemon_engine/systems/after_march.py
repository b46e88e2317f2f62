"""What armies do where the marching leaves them: pillage, gather at rally points, and keep watch."""

from itertools import groupby

from hegemon_engine.core.grid import Tile
from hegemon_engine.core.numbers import UNIT
from hegemon_engine.model.armies import AT_REST, Alerted, Army, Arrived, Pillaged, Task
from hegemon_engine.model.base import FREE, NOBODY
from hegemon_engine.model.diplomacy import Stance
from hegemon_engine.rules.armies import army_name, fits_in_one, is_hidden, sight_of
from hegemon_engine.rules.marching import spoil_at
from hegemon_engine.rules.regrouping import absorbed
from hegemon_engine.rules.soldiers import is_soldier
from hegemon_engine.ruleset.cities import GOLD
from hegemon_engine.systems.casualties import likeness
from hegemon_engine.systems.context import Turn
from hegemon_engine.systems.field import stand_down


def _in_place(turn: Turn, task: Task) -> list[Army]:
    world = turn.world
    there = (army for army in world.armies() if army.task is task and army.tile == army.target)
    return sorted(
        there, key=lambda army: (army.tile, army.arrived, world.nations[army.owner].civilization, likeness(army))
    )


def pillage(turn: Turn) -> None:
    """A tile loses one improvement a turn. It comes after the cities' turn, whose forecast left the loot out."""
    land, rules = turn.world.land, turn.rules
    for tile, there in groupby(_in_place(turn, Task.PILLAGE), key=lambda army: army.tile):
        owner, key, raiders = land.owner[tile], spoil_at(rules, land.works[tile]), []
        for army in there:
            lawful = owner == NOBODY or turn.stance(army.owner, owner) is Stance.WAR
            if key and lawful:
                raiders.append(army)
            else:
                stand_down(army)
                cause = "there is nothing left to destroy" if lawful else "it is no enemy's land"
                turn.fail(army.owner, f"{army_name(rules, army)} did not pillage {land.grid.label(tile)}: {cause}.")
        if key and raiders:
            _spoil(turn, tile, key, raiders)


def _spoil(turn: Turn, tile: Tile, key: str, raiders: list[Army]) -> None:
    """The loot goes to whoever came first, in even shares if several nations did. Nobody's land holds none."""
    land, rules = turn.world.land, turn.rules
    land.works[tile] &= ~rules.improvement_bits[key]
    first = list(dict.fromkeys(army.owner for army in raiders if army.arrived == raiders[0].arrived))
    owner = land.owner[tile]
    gold = 0 if owner == NOBODY else rules.battle.pillage // len(first) * UNIT
    for nation in first:
        stocks = turn.world.nations[nation].stocks
        stocks[GOLD] = stocks.get(GOLD, 0) + gold
        told = (nation,) if owner in (NOBODY, FREE) else (nation, owner)
        turn.tell(Pillaged(tile, key, nation, gold, to=told))
    if not spoil_at(rules, land.works[tile]):
        for army in raiders:
            stand_down(army)


def gather_at_rally_points(turn: Turn) -> None:
    """Newcomers join the largest army resting there, or else dig in."""
    rules, nations = turn.rules, turn.world.nations
    for army in _in_place(turn, Task.RALLY):
        stand_down(army)
        hosts = [
            host
            for host in nations[army.owner].armies.values()
            if host.tile == army.tile and host is not army and host.task in AT_REST and host.aboard is None
            if is_soldier(rules.troops[host.regiments[0].troop])
            if fits_in_one(rules, host.regiments + army.regiments)
        ]
        host = max(hosts, key=lambda host: (host.soldiers, likeness(host)), default=None)
        if host:
            merged, nation = absorbed(nations[army.owner], host, army)
            nation.armies = {key: each for key, each in (nation.armies | {host.id: merged}).items() if key != army.id}
            nations[army.owner] = nation
        else:
            army.task = Task.FORTIFY
        if (news := Arrived((host or army).id, army.tile, to=(army.owner,))) not in turn.events:
            turn.tell(news)


def wake_sentries(turn: Turn) -> None:
    """Only an army that has moved wakes one, so that a neighbour's garrison does not do so every turn."""
    world, rules = turn.world, turn.rules
    sentries = [army for army in world.armies() if army.task is Task.SENTRY]
    dawn = (turn.number - 1) * rules.movement.ticks
    moved = [army for army in world.armies() if army.arrived > dawn and army.aboard is None] if sentries else []
    for sentry in sentries:
        near = [
            (far, army.tile, world.nations[army.owner].civilization, army.owner)
            for army in moved
            if turn.stance(sentry.owner, army.owner) is not Stance.ALLIANCE
            if (far := world.grid.distance(sentry.tile, army.tile))
            <= (1 if is_hidden(rules, army) else sight_of(rules, sentry))
        ]
        if near:
            sentry.task, (_, tile, _, nation) = Task.HOLD, min(near)
            turn.tell(Alerted(sentry.id, tile, nation, to=(sentry.owner,)))
