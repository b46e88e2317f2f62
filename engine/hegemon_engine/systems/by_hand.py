"""Battles that a player commands by hand: the turn stops for each choice that has not been made yet."""

from collections import Counter

from hegemon_engine.core.numbers import UNIT, share
from hegemon_engine.model.battle import Choice, NeedsChoice
from hegemon_engine.model.lulls import Aim, Footing, Lull
from hegemon_engine.rules.battle import MILITIA
from hegemon_engine.rules.melee import WHOLE, Melee
from hegemon_engine.rules.soldiers import Kind, Profile, kind_of
from hegemon_engine.systems.battle_parties import Clash, Party
from hegemon_engine.systems.field import Field


class ChoiceNeededError(Exception):
    """Stops the turn. It is resolved again from the start once the choice is made."""

    def __init__(self, need: NeedsChoice) -> None:
        self.need = need


def commanding_party(field: Field, camp: list[Party]) -> Party | None:
    """The one in a camp whose player would command it, if the turn may stop at all."""
    willing = (party for party in camp if any(army.plan.by_hand for army in party.armies()))
    return None if field.turn.choices is None else next(willing, None)


def next_choice(field: Field, need: NeedsChoice) -> Choice:
    if (choice := next(field.turn.choices or iter(()), None)) is None:
        raise ChoiceNeededError(need)
    # A choice stored under other rules may name troops that are no longer standing. The turn must still end.
    return choice if need.allows(choice) else Choice()


class Rounds:
    """Asks for a choice in each lull of a melee, until the player hands the battle back to its plan."""

    def __init__(self, field: Field, clash: Clash, camps: list[list[Party]], melee: Melee) -> None:
        self._field, self._clash, self._camps, self._melee = field, clash, camps, melee
        self.commanded = {at: party for at, camp in enumerate(camps) if (party := commanding_party(field, camp))}
        self._fallen: list[list[int]] = [[] for _ in camps]
        """Each side's losses so far, after the volley and after each round."""

    def lull(self, number: int) -> None:
        melee = self._melee
        for at, fallen in enumerate(self._fallen) if number else ():
            fallen.append(self._ranks(at).total() - self._standing([at]).total())
        for at, party in list(self.commanded.items()):
            if not melee.facing(at) or not (number or any(each.volley for each in melee.sides[at].contingents)):
                continue
            choice = next_choice(self._field, self._need(at, party, number))
            if choice.withdraw:
                melee.withdraw(at)
            elif choice.first is not None:
                melee.aim(at, choice.first)
            else:
                melee.aim(at, melee.sides[at].plan.first)
                del self.commanded[at]

    def _need(self, at: int, party: Party, number: int) -> NeedsChoice:
        foes, city = self._melee.facing(at), self._clash.city
        ours, theirs = self._standing([at]), self._standing(foes)
        lull = Lull(number, self._aims(at, theirs, missile=not number), self._footing([at]), self._footing(foes))
        lines = _by_name(ours), _by_name(theirs)
        return NeedsChoice(party.nation, self._clash.tile, city.name if city else "", party.attacking, *lines, (), lull)

    def _aims(self, at: int, enemy: Counter[Profile], *, missile: bool) -> tuple[Aim, ...]:
        melee, roles = self._melee, Counter[str]()
        for profile, soldiers in enemy.items():
            roles[profile.role] += soldiers
        targets = {"": enemy.total()} | {
            role: soldiers for role, soldiers in (+roles).items() if role and len(+roles) > 1
        }
        rating = max(1, sum(melee.sides[foe].rating for foe in melee.facing(at)))
        aims = (
            Aim(role, left, UNIT * melee.toll(at, role, missile=missile) // rating) for role, left in targets.items()
        )
        return tuple(sorted(aims, key=lambda aim: (-aim.toll, aim.role)))

    def _footing(self, camps: list[int]) -> Footing:
        """Several enemy sides are told as one, by their ratings."""
        melee = self._melee
        ratings = {at: melee.sides[at].rating or 1 for at in camps}
        total, fallen = (
            sum(ratings.values()),
            [sum(each) for each in zip(*(self._fallen[at] for at in camps), strict=True)],
        )
        return Footing(
            total // UNIT,
            100 * sum(rating * melee.lost(at) for at, rating in ratings.items()) // (total * WHOLE),
            sum(rating * melee.morale[at] for at, rating in ratings.items()) // total,
            tuple(now - earlier for earlier, now in zip([0, *fallen], fallen, strict=False)),
        )

    def _ranks(self, at: int) -> Counter[Kind]:
        """Those whom a side brought."""
        ranks = Counter[Kind]()
        for party in self._camps[at]:
            ranks[MILITIA] += sum(self._field.muster(town).people for town in party.towns)
            for army in party.armies():
                for regiment in army.regiments:
                    ranks[kind_of(regiment)] += regiment.soldiers
        return ranks

    def _standing(self, camps: list[int]) -> Counter[Profile]:
        standing, losses = Counter[Profile](), self._melee.losses()
        for at in camps:
            profiles = {each.kind: each.profile for each in self._melee.sides[at].contingents}
            for kind, soldiers in (+self._ranks(at)).items():
                standing[profiles[kind]] += soldiers - share(soldiers, losses[at][kind], WHOLE)
        return standing


def _by_name(standing: Counter[Profile]) -> tuple[tuple[str, int], ...]:
    named = Counter[str]()
    for profile, soldiers in standing.items():
        named[profile.name] += soldiers
    return tuple(named.most_common())
