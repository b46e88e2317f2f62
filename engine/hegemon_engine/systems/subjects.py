"""Nations are made subject, take decrees, rise and go free."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Literal

from msgspec.structs import replace

from hegemon_engine.core.numbers import percent
from hegemon_engine.model.ambitions import Honoured
from hegemon_engine.model.base import FREE, NationId
from hegemon_engine.model.deals import Paid
from hegemon_engine.model.diplomacy import Stance
from hegemon_engine.model.nations import Nation
from hegemon_engine.model.subjects import (
    DESTRUCTION,
    Bond,
    Decree,
    Decreed,
    DecreeObeyed,
    Freed,
    Rebelled,
    Subjection,
    Subjugated,
)
from hegemon_engine.rules.armies import combined
from hegemon_engine.rules.changes import RefusedError
from hegemon_engine.rules.diplomacy import war_obstacle
from hegemon_engine.rules.dues import decreed_goods
from hegemon_engine.rules.soldiers import is_soldier
from hegemon_engine.rules.subjects import deed_of_release
from hegemon_engine.ruleset.statecraft import SubjectRules
from hegemon_engine.systems.context import Turn, Views
from hegemon_engine.systems.reputation import record_deed
from hegemon_engine.systems.transfers import Transfer, pass_cities
from hegemon_engine.systems.treaties import Pair, go_to_war, relate


def subjugate(turn: Turn, yokes: Sequence[tuple[NationId, NationId, Bond]]) -> None:
    """Each subject, with its overlord. A loop of overlords frees all who are in it."""
    nations = turn.world.nations
    for subject, overlord, bond in yokes:
        if (old := nations[subject].subjection) and old.overlord != overlord and not old.rebelled:
            relate(turn.world, (subject, old.overlord), Stance.PEACE, turn.number)
        nations[subject].subjection, nations[subject].decree = Subjection(overlord, bond, turn.number), None
        relate(turn.world, (subject, overlord), Stance.ALLIANCE, turn.number)
        turn.tell(Subjugated(subject, overlord, bond, public=True))
    for nation in [each for each in turn.world.players() if yokes and _in_loop(turn, each)]:
        set_free(turn, nation, "loop")


def _in_loop(turn: Turn, nation: Nation) -> bool:
    above = nation
    for _ in turn.world.nations:
        if not above.subjection:
            return False
        if (above := turn.world.nations[above.subjection.overlord]) is nation:
            return True
    return False


def set_free(turn: Turn, nation: Nation, cause: Literal["war", "released", "overlord_fell", "loop"]) -> None:
    if not (yoke := nation.subjection):
        return
    nation.subjection = nation.decree = None
    if cause != "overlord_fell":
        relate(turn.world, (nation.id, yoke.overlord), Stance.PEACE, turn.number)
    turn.tell(Freed(nation.id, yoke.overlord, cause, public=True))
    if cause == "war" and (law := turn.rules.subjects) and not nation.won_freedom:
        nation.won_freedom, nation.honours = True, nation.honours + law.honours
        turn.tell(Honoured((nation.id,), law.honours, public=True))


def grant_terms(turn: Turn, suits: list[Pair]) -> None:
    """The victor's standing choice, as published. A nation destroyed so leaves its cities free, not the victor's."""
    world, yokes = turn.world, []
    for nation, victor in suits:
        if sum(suitor == nation for suitor, _ in suits) > 1:
            turn.fail(
                nation, f"You sued more than one nation for terms, so the {turn.people(victor)} would not listen."
            )
        elif (yoke := world.nations[nation].subjection) and yoke.overlord != victor:
            turn.fail(nation, f"You submitted to the {turn.people(yoke.overlord)}, so you could not sue for terms.")
        elif (terms := world.standings[victor].terms) == DESTRUCTION:
            world.nations[nation].armies = {}
            pass_cities(turn, [Transfer(tile, FREE, "terms") for tile in world.cities_of(nation)])
        else:
            yokes.append((nation, victor, Bond(terms)))
    subjugate(turn, yokes)


def spare(turn: Turn, beaten: list[Nation]) -> None:
    """A nation that lost its last city to another keeps its capital as a subject, unless the victor destroys."""
    world, yokes = turn.world, []
    for nation in beaten if turn.rules.subjects else ():
        lost = [tile for tile, loser in turn.stormed.items() if loser == nation.id and world.cities[tile].owner != FREE]
        tile = max(lost, key=lambda tile: (tile == nation.capital, world.cities[tile].people), default=None)
        if tile is None:
            continue
        victor = world.nations[world.cities[tile].owner]
        if victor.policies.victory != DESTRUCTION and len(world.cities_of(victor.id)) > 1:
            yokes.append((nation.id, victor.id, Bond(victor.policies.victory), tile))
    subjugate(turn, [yoke[:3] for yoke in yokes])
    pass_cities(turn, [Transfer(tile, nation, "terms") for nation, *_, tile in yokes])
    for number, *_, tile in yokes:
        palace = (key for key in turn.opening.cities[tile].buildings if turn.rules.structures[key].capital)
        world.cities[tile].buildings += tuple(palace)
        if law := turn.rules.loyalty:
            world.nations[number].loyalty[tile] = law.founded


def rise(turn: Turn, risings: list[Pair]) -> list[set[NationId]]:
    for number, overlord in risings:
        nation = turn.world.nations[number]
        if nation.subjection and (law := turn.rules.subjects):
            nation.subjection, nation.decree = replace(nation.subjection, rebelled=turn.number), None
            go_to_war(turn, (number, overlord), turn.number + 1, number)
            turn.tell(Rebelled(number, overlord, turn.number + law.independence, public=True))
    return [set(pair) for pair in risings]


def liberate(turn: Turn, releases: list[Pair]) -> None:
    """To let a rebel go is to lose the war."""
    for overlord, subject in releases:
        if yoke := turn.world.nations[subject].subjection:
            set_free(turn, turn.world.nations[subject], "war" if yoke.rebelled else "released")
            record_deed(turn, overlord, deed_of_release(turn.rules, yoke, turn.number))


def make_peace_with_rebel(turn: Turn, pair: Pair) -> None:
    for subject, overlord in (pair, pair[::-1]):
        nation = turn.world.nations[subject]
        if nation.subjection and nation.subjection.overlord == overlord:
            set_free(turn, nation, "war")


def win_independence(turn: Turn) -> None:
    """A rebel that loses its capital to its overlord is a subject again. One that holds out long enough is free."""
    world, crushed = turn.world, []
    for nation in world.players():
        if not (law := turn.rules.subjects) or not (yoke := nation.subjection) or not yoke.rebelled:
            continue
        if nation.capital is not None and world.cities[nation.capital].owner == yoke.overlord:
            crushed.append((nation.id, yoke.overlord, yoke.bond))
        elif turn.number >= yoke.rebelled + law.independence and world.cities_of(nation.id):
            set_free(turn, nation, "war")
    subjugate(turn, [each for each in crushed if world.cities_of(each[0])])


def issue_decrees(turn: Turn, decrees: dict[Pair, Decree]) -> None:
    for (overlord, number), decree in decrees.items():
        vassal = turn.world.nations[number]
        if (yoke := vassal.subjection) and yoke.overlord == overlord and not yoke.rebelled:
            vassal.subjection, vassal.decree = replace(yoke, decreed=turn.number), decree
            turn.tell(Decreed(overlord, decree, to=(overlord, number)))
        else:
            turn.fail(overlord, f"The {turn.people(number)} no longer served you when your decree reached them.")


def obey_decrees(turn: Turn, views: Views) -> list[Pair]:
    """Returns the wars that vassals must declare."""
    wars = []
    for vassal in sorted(turn.world.players(), key=lambda nation: nation.civilization):
        goods, decree, vassal.decree = tuple(decreed_goods(turn.rules, vassal).items()), vassal.decree, None
        if not decree or not (yoke := vassal.subjection) or not (law := turn.rules.subjects):
            continue
        told, soldiers, done = (yoke.overlord, vassal.id), 0, False
        if decree.duty == "army":
            done = bool(soldiers := _send_army(turn, law, vassal, turn.world.nations[yoke.overlord]))
        elif decree.duty == "goods":
            if done := bool(goods):
                turn.send(vassal.id, yoke.overlord, goods)
                turn.tell(Paid(vassal.id, yoke.overlord, goods, to=told))
        elif turn.stance(yoke.overlord, decree.enemy) is Stance.WAR:
            with suppress(RefusedError):
                war_obstacle(views(vassal.id), decree.enemy)
                wars.append((vassal.id, decree.enemy))
                done = True
        if done:
            turn.tell(DecreeObeyed(yoke.overlord, decree, soldiers, to=told))
        else:
            turn.fail(yoke.overlord, f"The {turn.people(vassal.id)} could no longer do what you decreed.")
    return wars


def _send_army(turn: Turn, law: SubjectRules, vassal: Nation, overlord: Nation) -> int:
    """Part of the vassal's largest army at home changes banners where it stands."""
    troops, owners = turn.rules.troops, turn.world.land.owner
    armies = (
        army
        for army in vassal.armies.values()
        if army.aboard is None and is_soldier(troops[army.regiments[0].troop]) and owners[army.tile] == vassal.id
    )
    if not (army := max(armies, key=lambda army: army.soldiers, default=None)):
        return 0
    parts = [(each, percent(each.soldiers, min(law.soldiers, 99))) for each in army.regiments]
    if sent := combined(replace(each, soldiers=count, wounded=0, home=overlord.capital) for each, count in parts):
        army.regiments = combined(replace(each, soldiers=each.soldiers - count) for each, count in parts)
        turn.contingents.append((overlord.id, army.tile, sent))
    return sum(each.soldiers for each in sent)
