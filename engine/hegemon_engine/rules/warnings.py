"""Trouble that is coming, in time to do something about it."""

from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from msgspec.structs import replace

from hegemon_engine.core.grid import Tile
from hegemon_engine.core.numbers import UNIT, Milli, divide_up, figure, listing
from hegemon_engine.model.armies import Army, ArmyId, Task
from hegemon_engine.model.diplomacy import Stance
from hegemon_engine.rules.armies import army_name, enemies_at
from hegemon_engine.rules.building_actions import ruin
from hegemon_engine.rules.diplomacy import is_obliged, nation_name, points_for
from hegemon_engine.rules.dues import dues_of
from hegemon_engine.rules.forecast import CityForecast, Forecast, forecast
from hegemon_engine.rules.health import firewood
from hegemon_engine.rules.lookahead import a_turn_later, is_precarious
from hegemon_engine.rules.loyalty_warnings import perils
from hegemon_engine.rules.odds import POOR_ODDS
from hegemon_engine.rules.pace import is_winter, paced
from hegemon_engine.rules.routes import arrival
from hegemon_engine.rules.sieges import is_camped, siege_seen
from hegemon_engine.rules.war_prospects import landing_prospect, march_prospect, siege_prospect
from hegemon_engine.ruleset.cities import FOOD, GOLD, WOOD
from hegemon_engine.ruleset.warfare import SiegeRules
from hegemon_engine.view import View

_FEED, _PAY = "Grow more, or halt or disband some.", "Raise more gold, or disband some."


class Trouble(IntEnum):
    """Worst first."""

    REVOLT = 0
    RISING = 1
    WAVERING = 2
    """A city is slipping from the nation's hands."""
    FAMINE = 3
    COLD = 4
    DISORDER = 5
    BANKRUPTCY = 6
    UNSUPPORTED = 7
    BAD_WATER = 8
    UNKEPT = 9
    """Troops will starve or desert."""
    RUIN = 10
    """A nation without queues can no longer earn its keep."""
    DEFAULT = 11
    """Gold promised each turn cannot be paid."""
    DECREE = 12
    CEASE_FIRE = 13
    CALL = 14
    DILEMMA = 15


class Alert(NamedTuple):
    trouble: Trouble
    text: str
    city: Tile | None = None
    early: bool = False
    """It comes at the next deadline, and not at this one."""


def alerts(view: View, outlook: Forecast) -> list[Alert]:
    """What will go wrong at this deadline or the next if the orders stay as they are, worst first."""
    found = [alert for city in outlook.cities.values() for alert in _city_alerts(view, city)]
    found += _store_alerts(view, outlook, {alert.trouble for alert in found})
    found += [*_payment_alerts(view, outlook), *_decree_alerts(view), *_treaty_alerts(view), *_dilemma_alerts(view)]
    found += [Alert(Trouble.WAVERING, *peril) for peril in perils(view)]
    if view.turn < view.terms.last_turn and is_precarious(view, outlook):
        found += _early_alerts(view, outlook, forecast(a_turn_later(view, outlook)))
    return sorted(found, key=lambda alert: (alert.trouble, alert.early))


def battle_alerts(view: View) -> dict[str, list[ArmyId]]:
    """The attacks that will be made at this deadline at poor odds, the worst first, each with its armies.

    They are kept out of `alerts`, since odds are too slow to work out on the event loop.
    """
    doomed: dict[tuple[int, Tile, bool], list[ArmyId]] = {}
    for army in view.armies.values():
        tile = army.post if army.task is Task.LAND else army.target
        if tile is None or not view.visible[tile] or not enemies_at(view, tile):
            continue
        if (chance := _odds_this_turn(view, army, tile)) is not None and chance < POOR_ODDS:
            doomed.setdefault((chance, tile, army.task is Task.BESIEGE), []).append(army.id)
    return {_battle_alert(view, armies, *attack): armies for attack, armies in sorted(doomed.items())}


def _odds_this_turn(view: View, army: Army, tile: Tile) -> int | None:
    if army.task is Task.LAND:
        landing = landing_prospect(view, army, tile)
        return landing.odds if landing.done == view.turn else None
    law = view.rules.siege
    if army.task is Task.BESIEGE and law and tile in view.foreign_cities and siege_seen(view, tile) >= law.turns:
        army = replace(army, task=Task.STORM)
    elif law and _is_last_chance(view, law, army, tile):
        return siege_prospect(view, law, army, tile).odds
    if army.task in (Task.MARCH, Task.PURSUE, Task.STORM) and arrival(view, army) == view.turn:
        return march_prospect(view, army, tile).odds
    return None


def _is_last_chance(view: View, law: SiegeRules, army: Army, tile: Tile) -> bool:
    """Whether the army must leave its siege now, or be bound to next turn's assault."""
    camped = army.task is Task.BESIEGE and tile in view.foreign_cities and is_camped(view, army)
    return law.binding and camped and siege_seen(view, tile) == law.turns - 1


def _battle_alert(view: View, armies: list[ArmyId], chance: int, tile: Tile, forced: bool) -> str:
    who = listing(army_name(view.rules, view.armies[each]) for each in armies)
    where = city.name if (city := view.foreign_cities.get(tile)) else view.grid.label(tile)
    if forced and (law := view.rules.siege) and law.binding:
        if siege_seen(view, tile) < law.turns:
            return f"{who} must assault {where} next turn, at {chance}% to win. Lift the siege now, or send help."
        return f"{who} must assault {where} this turn, at {chance}% to win. It is too late to leave."
    if forced:
        return f"{who} must assault {where} this turn, at {chance}% to win. Lift the siege, or send help."
    return f"{who} will attack {where} this turn, at {chance}% to win. Call it off, or send help."


def _early_alerts(view: View, outlook: Forecast, later: Forecast) -> Iterator[Alert]:
    for tile, city in later.cities.items():
        name = view.cities[tile].name
        if city.health.revolts:
            cause = min(city.health.target.lines, key=lambda line: line.amount).label.lower()
            text = f"{name} will revolt next turn, from {cause}: its health is falling to {city.health.after}."
            yield Alert(Trouble.RISING, text, tile, early=True)
        if city.output.disorder and not outlook.cities[tile].output.disorder:
            text = f"{name} will riot next turn. It needs luxury or a garrison."
            yield Alert(Trouble.DISORDER, text, tile, early=True)
    if later.unfed and not outlook.unfed and view.armies:
        text = f"Troops will starve next turn: the store will lack {_part(later.unfed)} of their food. {_FEED}"
        yield Alert(Trouble.UNKEPT, text, early=True)
    if later.unpaid and not outlook.unpaid:
        text = f"Troops will desert next turn: the treasury will lack {_part(later.unpaid)} of their wages. {_PAY}"
        yield Alert(Trouble.UNKEPT, text, early=True)


def _part(lack: Milli) -> str:
    return f"{divide_up(100 * lack, UNIT)}%"


def _city_alerts(view: View, outlook: CityForecast) -> Iterator[Alert]:
    city, deaths, law = outlook.facts.city, outlook.health.deaths, view.rules.revolt
    name, tile = city.name, city.tile
    if law and city.revolt:
        fate = "the nation falls" if tile == view.nation.capital else "it breaks away"
        yield Alert(
            Trouble.REVOLT,
            f"{name} is in revolt. Quell it by turn {view.turn + law.turns - city.revolt}, or {fate}.",
            tile,
        )
    if outlook.health.revolts:
        yield Alert(Trouble.RISING, f"{name} will revolt: its health is falling to {outlook.health.after}.", tile)
    if "hunger" in deaths:
        yield Alert(Trouble.FAMINE, f"{deaths['hunger']:,} will starve in {name}. It needs more peasants.", tile)
    if "cold" in deaths:
        yield Alert(Trouble.COLD, f"{deaths['cold']:,} will freeze in {name}. The store is out of wood.", tile)
    if outlook.output.disorder:
        yield Alert(Trouble.DISORDER, f"{name} will riot and produce nothing. It needs luxury or a garrison.", tile)
    if lost := outlook.output.unsupported:
        yield Alert(
            Trouble.UNSUPPORTED, f"{name} has too little work for its troops: {lost} of its units will be lost.", tile
        )
    if "bad_water" in deaths:
        yield Alert(
            Trouble.BAD_WATER, f"{name} has outgrown its wells: {deaths['bad_water']:,} will die of bad water.", tile
        )


def _store_alerts(view: View, outlook: Forecast, known: set[Trouble]) -> Iterator[Alert]:
    stocks, changes = view.nation.stocks, outlook.stocks
    if view.rules.cities.appetite and Trouble.FAMINE not in known and stocks[FOOD] + 2 * changes[FOOD].total < 0:
        yield Alert(
            Trouble.FAMINE,
            f"Famine next turn: the store is losing {figure(-changes[FOOD].total)} food a turn.",
            early=True,
        )
    if Trouble.COLD not in known and is_winter(view.rules, view.turn + 1):
        burnt = paced(view.terms, sum(firewood(city.facts) for city in outlook.cities.values()))
        cut = sum(paced(view.terms, city.output.gross.get(WOOD, 0)) for city in outlook.cities.values())
        if (short := burnt - cut - stocks[WOOD] - changes[WOOD].total) > 0:
            yield Alert(
                Trouble.COLD, f"Next turn is winter, and the store will be {figure(short)} wood short.", early=True
            )
    if outlook.unfed and view.armies:
        yield Alert(
            Trouble.UNKEPT, f"Troops will starve: the store lacks {_part(outlook.unfed)} of their food. {_FEED}"
        )
    if outlook.unpaid:
        text = f"Troops will desert: the treasury lacks {_part(outlook.unpaid)} of their wages. {_PAY}"
        yield Alert(Trouble.UNKEPT, text)
    if text := ruin(view):
        yield Alert(Trouble.RUIN, text)
    for tile, key in outlook.sold:
        building = view.rules.buildings[key].name
        yield Alert(
            Trouble.BANKRUPTCY, f"The treasury is empty: {view.cities[tile].name} will sell its {building}.", tile
        )


def _payment_alerts(view: View, outlook: Forecast) -> Iterator[Alert]:
    nation, shame = view.nation, _shame(view, "default")
    for pact in view.defaults:
        owed = f"the {figure(pact.gold)} gold owed to the {nation_name(view, pact.receiver)}"
        yield Alert(Trouble.DEFAULT, f"You cannot pay {owed}. The payments end{shame}.")
    running = [pact for pact in view.pacts if pact.gold and pact not in view.defaults]
    if lasting := [pact for pact in running if pact.until != view.turn and view.turn < view.terms.last_turn]:
        gold = nation.stocks[GOLD] + outlook.stocks[GOLD].total
        gold += sum(pact.gold for pact in running if pact.receiver == nation.id)
        if unpaid := dues_of(view.rules, replace(nation, stocks={GOLD: max(0, gold)}), lasting).defaults:
            owed = f"the {figure(sum(pact.gold for pact in unpaid))} gold a turn that you promised"
            text = f"Next turn you will lack {owed}. Keep more gold, or the payments end{shame}."
            yield Alert(Trouble.DEFAULT, text, early=True)


def _shame(view: View, deed: str) -> str:
    points = -points_for(view.rules, deed)
    return f", at a cost of {points} reputation" if points > 0 else ""


def _decree_alerts(view: View) -> Iterator[Alert]:
    law, yoke, decree = view.rules.subjects, view.nation.subjection, view.nation.decree
    if law and yoke and decree:
        duty = {
            "war": f"declare war on the {nation_name(view, decree.enemy)}",
            "army": f"send them {law.soldiers}% of your largest army at home",
            "goods": f"deliver up to {figure(decree.amount)} {decree.good}",
        }[decree.duty]
        way_out = ", unless you rebel" if view.turn > yoke.since + law.cowed else ""
        overlord = nation_name(view, yoke.overlord)
        yield Alert(Trouble.DECREE, f"By decree of the {overlord}, you will {duty} at this deadline{way_out}.")


def _treaty_alerts(view: View) -> Iterator[Alert]:
    number = view.nation.id
    for relation in view.relations:
        if relation.stance is Stance.CEASE_FIRE and number in relation.nations and relation.until <= view.turn + 1:
            other = nation_name(view, sum(relation.nations) - number)
            text = f"The war with the {other} goes on from turn {relation.until + 1}. Offer peace or a new cease-fire."
            yield Alert(Trouble.CEASE_FIRE, text, early=relation.until > view.turn)
    for call in view.summonses:
        if call.ally == number and call.until <= view.turn + 1 and is_obliged(view, call):
            caller, enemy = nation_name(view, call.caller), nation_name(view, call.enemy)
            text = (
                f"The {caller} call you to their defence. Declare war on the {enemy} by turn {call.until}, "
                f"or you desert them{_shame(view, 'desertion')}."
            )
            yield Alert(Trouble.CALL, text, early=call.until > view.turn)


def _dilemma_alerts(view: View) -> Iterator[Alert]:
    if (dilemma := view.nation.dilemma) and dilemma.option is None and (city := view.cities.get(dilemma.city)):
        incident = view.rules.incidents[dilemma.incident]
        text = f'{incident.name} in {city.name} waits for your decision. Without one: "{incident.options[0].name}".'
        yield Alert(Trouble.DILEMMA, text, city.tile)
