"""Duels, left to finish themselves or commanded strike by strike."""

from collections import defaultdict
from itertools import count

from msgspec.structs import replace

from hegemon_engine.model.armies import Army, Regiment
from hegemon_engine.model.battle import Choice, NeedsChoice
from hegemon_engine.rules.duel import Duel, line_of
from hegemon_engine.systems.battle_parties import Clash, Party, clear_away, opening_account
from hegemon_engine.systems.by_hand import commanding_party, next_choice
from hegemon_engine.systems.field import Field

Ranks = list[tuple[Army, Regiment]]


def fight_duels(field: Field, clash: Clash, camps: list[list[Party]], foes: list[set[int]]) -> set[int]:
    """Camps fight two at a time, until no enemies are left. Returns those still standing."""
    holding, before = set(range(len(camps))), {party: party.heads() for party in clash.parties}
    for party in clash.parties:
        line = line_of(regiment for _, regiment in _ranks([party]))
        party.account = replace(opening_account(field, party), troops=line, lines=())
    while pair := min(((a, b) for a in holding for b in holding & foes[a]), default=None):
        duel = _duel(field, clash, camps[pair[0]], camps[pair[1]])
        holding.remove(pair[duel.attackers_won])
        clash.blows, clash.rounds = tuple(duel.blows), max(1, (len(duel.blows) + 1) // 2)
    for party in clash.parties:
        party.killed = before[party] - party.heads()
    return holding


def _ranks(camp: list[Party]) -> Ranks:
    ranks = [(army, regiment) for party in camp for army in party.armies() for regiment in army.regiments]
    return sorted(ranks, key=lambda each: (each[1].troop, -each[1].soldiers, each[1].number))


def _duel(field: Field, clash: Clash, attackers: list[Party], defenders: list[Party]) -> Duel:
    camps = defenders, attackers
    ranks = [_ranks(camp) for camp in camps]
    duel = Duel(field.rules, *(line_of(regiment for _, regiment in side) for side in reversed(ranks)))
    by_hand = [commanding_party(field, camp) is not None for camp in camps]
    for strike in count():
        if duel.over:
            break
        choice = Choice()
        if by_hand[duel.attacking]:
            choice = next_choice(field, _need(clash, duel, camps[duel.attacking][0]))
            by_hand[duel.attacking] = choice != Choice()
        if choice.striker is None or choice.target is None:
            duel.strike_at_random(field.turn.dice.run("duel", field.tick, clash.tile, strike))
        else:
            duel.strike(choice.striker, choice.target)
    for camp, side, left in zip(camps, ranks, duel.sides, strict=True):
        _bury(side, [soldiers for _, soldiers in left])
        for party in camp:
            clear_away(field, party)
    return duel


def _need(clash: Clash, duel: Duel, party: Party) -> NeedsChoice:
    ours, theirs = tuple(duel.sides[duel.attacking]), tuple(duel.sides[not duel.attacking])
    city = clash.city.name if clash.city else ""
    return NeedsChoice(party.nation, clash.tile, city, duel.attacking, ours, theirs, tuple(duel.blows))


def _bury(ranks: Ranks, left: list[int]) -> None:
    kept: defaultdict[int, list[Regiment]] = defaultdict(list)
    for (army, regiment), soldiers in zip(ranks, left, strict=True):
        if soldiers:
            kept[id(army)].append(replace(regiment, soldiers=soldiers))
    for army, _ in ranks:
        army.regiments = tuple(kept[id(army)])
