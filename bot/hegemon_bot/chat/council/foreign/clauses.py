"""The things that one side of a deal can hold, and which of them are possible, by what the player knows."""

from collections.abc import Iterator
from typing import Literal, NamedTuple, TypeAlias

from msgspec.structs import replace

from hegemon_engine.core.numbers import Milli, figure
from hegemon_engine.model.base import NationId
from hegemon_engine.model.deals import Deal, Grant, Pledge, Propose
from hegemon_engine.model.diplomacy import Stance
from hegemon_engine.model.subjects import Bond
from hegemon_engine.rules.changes import RefusedError
from hegemon_engine.rules.deals import propose
from hegemon_engine.rules.diplomacy import granters, treaty_with
from hegemon_engine.ruleset.cities import GOLD
from hegemon_engine.view import View

Side: TypeAlias = Literal["give", "take"]
Kind: TypeAlias = Literal["good", "rent", "tech", "city", "grant", "bond"]
SIDES: tuple[Side, Side] = ("give", "take")

_GRANTS = {
    Grant.MAPS: ("Maps", "All the land that {giver} have explored", "🗺️"),
    Grant.PASSAGE: ("Passage", "Armies may cross {giver_s} land for {turns} turns", "🚩"),
    Grant.EMBASSY: ("Embassy", "Shows {giver_s} stores, learning and forces", "🏛️"),
    Grant.SIGHT: ("Shared sight", "All that {giver} see, for {turns} turns", "👁️"),
}


class Clause(NamedTuple):
    kind: Kind
    key: str = ""

    @property
    def has_amount(self) -> bool:
        return self.kind in ("good", "rent")


class Option(NamedTuple):
    clause: Clause
    label: str
    description: str
    emoji: str


def clauses_of(pledge: Pledge) -> dict[Clause, Milli]:
    """Each with its amount, or 1."""
    held = {Clause("good", good): amount for good, amount in pledge.goods}
    held |= {Clause("rent"): pledge.gold_each_turn} if pledge.gold_each_turn else {}
    held |= {Clause("tech", key): 1 for key in pledge.technologies}
    held |= {Clause("city", str(tile)): 1 for tile in pledge.cities}
    held |= {Clause("grant", grant.value): 1 for grant in pledge.grants}
    return held | ({Clause("bond", pledge.submits.value): 1} if pledge.submits else {})


def pledge_of(held: dict[Clause, Milli]) -> Pledge:
    def keys(kind: Kind) -> list[str]:
        return [clause.key for clause, amount in held.items() if clause.kind == kind and amount]

    return Pledge(
        goods=tuple((good, held[Clause("good", good)]) for good in keys("good")),
        gold_each_turn=held.get(Clause("rent"), 0),
        technologies=tuple(keys("tech")),
        cities=tuple(map(int, keys("city"))),
        grants=tuple(map(Grant, keys("grant"))),
        submits=next(map(Bond, reversed(keys("bond"))), None),
    )


def with_clause(deal: Deal, side: Side, clause: Clause, amount: Milli = 1) -> Deal:
    """An amount of 0 takes it out. Submission settles the relation, so it takes the place of a treaty."""
    pledge = pledge_of(clauses_of(getattr(deal, side)) | {clause: amount})
    return replace(deal, treaty=None if pledge.submits else deal.treaty, **{side: pledge})


def with_treaty(deal: Deal, treaty: Stance | None) -> Deal:
    return Deal(treaty, replace(deal.give, submits=None), replace(deal.take, submits=None))


def framed(view: View, nation: NationId, deal: Deal) -> Deal:
    """Enemies deal only in ending their war."""
    open_war = treaty_with(view, nation) is Stance.WAR and not (deal.treaty or deal.give.submits or deal.take.submits)
    return replace(deal, treaty=Stance.PEACE) if open_war else deal


def is_possible(view: View, nation: NationId, deal: Deal) -> bool:
    try:
        propose(view, Propose(nation, deal))
    except RefusedError:
        return False
    return True


def treaties(view: View, nation: NationId) -> list[Stance]:
    kinds = Stance.PEACE, Stance.CEASE_FIRE, Stance.ALLIANCE
    return [treaty for treaty in kinds if is_possible(view, nation, Deal(treaty))]


def options(view: View, nation: NationId, deal: Deal, side: Side) -> list[Option]:
    """What could be added. An amount can also be changed."""
    held = clauses_of(getattr(deal, side))
    return [
        option
        for option in _candidates(view, nation, deal, side)
        if (option.clause.has_amount or option.clause not in held)
        and is_possible(view, nation, with_clause(deal, side, option.clause))
    ]


def stock_note(view: View, nation: NationId, side: Side, good: str) -> str:
    if side == "give":
        return f"You have {figure(view.nation.stocks[good])} {good}"
    dossier = view.dossiers.get(nation)
    return (
        f"They have {figure(dossier.stocks.get(good, 0))} {good}" if dossier else "An embassy would show their stores"
    )


def _candidates(view: View, nation: NationId, deal: Deal, side: Side) -> Iterator[Option]:
    if not (law := view.rules.deals):
        return
    ours, dossier = side == "give", view.dossiers.get(nation)
    giver, receiver = (view.nation.id, nation) if ours else (nation, view.nation.id)
    for good in view.rules.stocks:
        if ours or not dossier or dossier.stocks.get(good):
            yield Option(Clause("good", good), f"{good.capitalize()}…", stock_note(view, nation, side, good), "📦")
    if GOLD in view.rules.stocks:
        yield Option(Clause("rent"), "Gold each turn…", f"For {law.turns} turns", "🪙")
    allied, words = treaty_with(view, nation) is Stance.ALLIANCE, ("you", "your") if ours else ("they", "their")
    for grant, (label, meaning, emoji) in _GRANTS.items():
        lasting = grant is Grant.EMBASSY and giver in granters(view.pacts, grant, receiver)
        if not lasting and not (allied and grant is Grant.PASSAGE):
            described = meaning.format(giver=words[0], giver_s=words[1], turns=law.turns)
            yield Option(Clause("grant", grant.value), label, described, emoji)
    for bond, label in ((Bond.TRIBUTE, "tributary"), (Bond.VASSALAGE, "vassal")):
        duty = "pay a share of all stores each turn" if bond is Bond.TRIBUTE else "obey decrees"
        yield Option(Clause("bond", bond.value), f"Submission as a {label}", f"{words[0].title()} {duty}", "⛓️")
    yield from _technologies(view, nation, deal, side)
    theirs = [city for city in view.foreign_cities.values() if city.owner == nation and not city.capital]
    for city in view.cities.values() if ours else theirs:
        yield Option(Clause("city", str(city.tile)), city.name, f"The city at {view.grid.label(city.tile)}", "🏘️")


def _technologies(view: View, nation: NationId, deal: Deal, side: Side) -> Iterator[Option]:
    dossier = view.dossiers.get(nation)
    doubt = "" if dossier else ", which they may know already" if side == "give" else ", which they may not know"
    theirs = {*dossier.technologies, *deal.give.technologies} if dossier else set()
    for key, each in reversed(view.rules.technologies.items()):
        if side == "take" or not dossier or (key not in theirs and theirs.issuperset(each.requires)):
            yield Option(Clause("tech", key), each.name, f"A technology{doubt}", "🔬")
