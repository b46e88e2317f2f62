"""A nation's part in a battle: how it is rated, what it suffers, and how it is reported."""

from collections import Counter
from dataclasses import dataclass
from dataclasses import field as default

from msgspec.structs import replace

from hegemon_engine.core.grid import Tile
from hegemon_engine.core.numbers import UNIT, share
from hegemon_engine.model.armies import Army
from hegemon_engine.model.base import FREE, NationId
from hegemon_engine.model.battle import Battle, Blow, Combatant, Fate, Manner
from hegemon_engine.model.cities import City
from hegemon_engine.model.game import Fog
from hegemon_engine.rules.armies import combined
from hegemon_engine.rules.battle import MILITIA, NO_SIDE, Position, Side, cover_at, joined, militia_side, side_of
from hegemon_engine.rules.commanders import command_of, ranking, title_of
from hegemon_engine.rules.melee import WHOLE, Losses
from hegemon_engine.rules.soldiers import attack_value, kind_of, profile_of
from hegemon_engine.ruleset.effects import Stat
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.systems.casualties import bleed
from hegemon_engine.systems.field import Column, Field


@dataclass(slots=True, eq=False)
class Party:
    nation: NationId
    columns: list[Column]
    foes: frozenset[NationId]
    attacking: bool
    sally: list[Column] = default(default_factory=list)
    """A garrison that fights from its city, and stays there whatever comes of it."""
    towns: list[City] = default(default_factory=list)
    """The cities whose militia turn out."""
    side: Side = NO_SIDE
    account: Combatant | None = None
    """All that is reported of it but its fate and its losses, which a retreat may yet change."""
    killed: int = 0
    wounded: int = 0
    abandoned: int = 0
    promoted: int = 0
    fate: Fate = "stood"

    def survivors(self) -> list[Column]:
        return [column for column in self.columns if not column.gone]

    def armies(self) -> list[Army]:
        return [column.army for column in self.columns + self.sally if not column.gone]

    def soldiers(self) -> int:
        return sum(army.soldiers for army in self.armies())

    def heads(self) -> int:
        return self.soldiers() + self.invalids()

    def invalids(self) -> int:
        """All the wounded that it carries, of this battle or any before."""
        return sum(regiment.wounded for army in self.armies() for regiment in army.regiments)


@dataclass(slots=True)
class Clash:
    """A battle that has been fought, and is reported once its retreats are known."""

    tile: Tile
    parties: list[Party]
    city: City | None = None
    rounds: int = 0
    on_edge: bool = False
    counters: tuple[tuple[str, str, int], ...] = ()
    blows: tuple[Blow, ...] = ()


def rate(field: Field, clash: Clash, party: Party) -> None:
    """Attackers must be rated first, because what walls are worth depends on who comes against them."""
    rules, armies, bonuses = field.rules, party.armies(), field.bonuses(party.nation)
    position = None if party.attacking else _position(field, clash, party)
    sides = []
    if armies:
        loose = [regiment for army in armies if not army.fortified for regiment in army.regiments]
        fortified = [regiment for army in armies if army.fortified for regiment in army.regiments]
        sides.append(side_of(rules, bonuses, loose, fortified, position, command_of(armies)))
    for town in party.towns:
        sides.append(militia_side(rules, bonuses, field.muster(town).rating, position if town is clash.city else None))
    party.side = joined(sides)


def _position(field: Field, clash: Clash, party: Party) -> Position:
    city = clash.city
    shelters = city and field.allied(party.nation, city.owner)
    walled = city if city and shelters and any(field.at_war(city.owner, foe) for foe in party.foes) else None
    return Position(
        cover_at(field.rules, field.world.land, clash.tile, city=bool(city)),
        field.bonuses(walled.owner, walled) if walled else None,
        joined(other.side for other in clash.parties if other.attacking and other.nation in party.foes),
        against_barbarians=FREE in party.foes,
        siege=walled.siege if walled else 0,
    )


def opening_account(field: Field, party: Party) -> Combatant:
    """What a party brought."""
    brought, companies = Counter[str](), Counter[str]()
    for army in party.armies():
        for regiment in army.regiments:
            brought[regiment.troop] += regiment.soldiers
            if field.rules.troops[regiment.troop].company:
                companies[profile_of(field.rules, kind_of(regiment)).name] += regiment.soldiers
    commander = ranking(party.armies())
    return Combatant(
        party.nation,
        party.attacking,
        tuple(sorted(brought.items())),
        party.side.rating // UNIT,
        killed=0,
        wounded=0,
        fate="stood",
        lines=tuple((label, amount // UNIT) for label, amount in party.side.lines if amount // UNIT),
        militia=sum(field.muster(town).people for town in party.towns),
        commander=title_of(field.rules, commander) if commander else "",
        companies=tuple(sorted(companies.items())),
    )


def suffer(field: Field, clash: Clash, party: Party, stages: list[Losses], **told: int) -> None:
    """Take a battle's losses. `told` is what else its account says."""
    account, armies, lost = opening_account(field, party), party.armies(), stages[-1]
    brought, carried = party.soldiers(), party.invalids()
    ranks = Counter({MILITIA: account.militia})
    for army in armies:
        for regiment in army.regiments:
            ranks[kind_of(regiment)] += regiment.soldiers
    fallen = [sum(share(count, stage.get(kind, 0), WHOLE) for kind, count in ranks.items()) for stage in stages]
    townsfolk = 0
    for town in party.towns:
        dead = share(field.muster(town).people, lost.get(MILITIA, 0), WHOLE)
        town.people, town.fallen, townsfolk = town.people - dead, town.fallen + dead, townsfolk + dead
    home = clash.city if clash.city and clash.city.owner == party.nation else None
    party.wounded = bleed(field.rules, armies, lost, field.bonuses(party.nation, home).value(Stat.RECOVERY))
    clear_away(field, party)
    party.killed = brought - party.soldiers() - party.wounded
    party.abandoned = carried + party.wounded - party.invalids()
    fell = tuple(now - earlier for earlier, now in zip([0, *fallen], fallen, strict=False))
    party.account = replace(account, fell=fell, militia_killed=townsfolk, **told)


def promote(rules: Ruleset, party: Party) -> None:
    """Those who can fight, and were not veterans, now are."""
    for army in party.armies() if rules.battle.veteran else ():
        raw = [each for each in army.regiments if not each.veteran and attack_value(rules.troops[each.troop])]
        party.promoted += sum(each.soldiers for each in raw)
        army.regiments = combined(replace(each, veteran=True) if each in raw else each for each in army.regiments)


def clear_away(field: Field, party: Party) -> None:
    for column in party.columns + party.sally:
        column.footing = None
        if not column.army.regiments and not column.gone:
            field.remove(column)


def report(field: Field, clash: Clash, manner: Manner) -> Battle:
    """A bloody battle between nations is news for all, unless the world is dark."""
    sides = tuple(
        replace(
            party.account,
            killed=party.killed,
            wounded=party.wounded,
            abandoned=party.abandoned,
            promoted=party.promoted,
            fate=party.fate,
        )
        for party in clash.parties
        if party.account
    )
    told = tuple(dict.fromkeys(party.nation for party in clash.parties if party.nation != FREE))
    name = clash.city.name if clash.city else ""
    great = len(told) > 1 and 0 < field.rules.battle.renown <= sum(side.killed for side in sides)
    public = great and field.world.terms.fog is not Fog.DARK
    battle = Battle(clash.tile, sides, clash.rounds, name, manner, clash.counters, clash.blows, to=told, public=public)
    field.turn.tell(battle)
    return battle
