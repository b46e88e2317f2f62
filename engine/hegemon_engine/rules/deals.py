"""Which deals may be offered. A nation answers for what it gives, and for what it knows of the other side."""

from hegemon_engine.core.grid import Tile
from hegemon_engine.core.numbers import UNIT, figure, listing
from hegemon_engine.model.base import NationId
from hegemon_engine.model.deals import Deal, Decline, Grant, Pledge, Proposal, Propose
from hegemon_engine.model.diplomacy import Stance
from hegemon_engine.model.subjects import Bond
from hegemon_engine.rules.changes import Change, RefusedError, entry, on_map, own_city
from hegemon_engine.rules.diplomacy import (
    check_unbound,
    counterpart,
    is_beaten,
    is_decreed_war,
    nation_name,
    stance,
    treaty_name,
    treaty_with,
)
from hegemon_engine.rules.research import check_studies
from hegemon_engine.rules.shelter import check_unsheltered, gives_away
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.ruleset.statecraft import DealRules
from hegemon_engine.view import View

MOST_GOODS = 1_000_000 * UNIT
MOST_ITEMS = 10
"""Things of one kind on one side of a deal."""
LASTING = frozenset({Grant.PASSAGE, Grant.SIGHT})
"""The grants that run for a deal's term."""


def is_lasting(deal: Deal) -> bool:
    return any(side.gold_each_turn or LASTING.intersection(side.grants) for side in (deal.give, deal.take))


def term_of(rules: Ruleset, deal: Deal) -> int:
    """The turns after this one for which its gold and its lasting grants run. None outlasts a cease-fire."""
    if not (law := rules.deals):
        return 0
    return min(law.turns, law.cease_fire - 1) if deal.treaty is Stance.CEASE_FIRE else law.turns


def offer_from(view: View, sender: NationId) -> Proposal | None:
    return next((each for each in view.proposals if (each.sender, each.receiver) == (sender, view.nation.id)), None)


def acceptance(offer: Proposal) -> Propose:
    return Propose(offer.sender, offer.deal.mirrored())


def rejection(offer: Proposal) -> Decline:
    return Decline(offer.sender, offer.deal)


def withdrawal(nation: NationId) -> Decline:
    """It takes back one's own offer, and turns down none."""
    return Decline(nation, Deal())


def propose(view: View, order: Propose) -> Change:
    """Nothing is set aside: deals are settled before anything is bought."""
    other, deal = counterpart(view, order.nation), order.deal
    if not (law := view.rules.deals):
        raise RefusedError(f"{view.rules.name} has no deals.")
    if deal == Deal():
        raise RefusedError("That deal is empty. Add a treaty, or something to give or to ask for.")
    if is_decreed_war(view, order.nation):
        raise RefusedError(f"Your overlords have decreed war on the {other}, which would undo any deal this turn.")
    for giver, pledge in ((view.nation.id, deal.give), (order.nation, deal.take)):
        if gives_away(pledge):
            check_unsheltered(view, giver, "give goods, gold, technologies or cities, nor submit")
    _check_treaty(view, order.nation, deal)
    for pledge in (deal.give, deal.take):
        _check_form(view, pledge)
    if set(deal.give.technologies) & set(deal.take.technologies):
        raise RefusedError("A technology cannot go both ways in one deal.")
    if max(len(deal.give.technologies), len(deal.take.technologies)) > law.technologies:
        raise RefusedError(f"A nation can be taught at most {law.technologies} technologies a turn.")
    if deal.take.technologies:
        check_studies(view)
    _check_ours(view, law, deal.give)
    _check_theirs(view, order.nation, other, deal)
    return Change()


def decline(view: View, order: Decline) -> Change:
    """It needs no offer to be standing, because one may be on its way."""
    counterpart(view, order.nation)
    return Change()


def _check_treaty(view: View, nation: NationId, deal: Deal) -> None:
    other, now, treaty = nation_name(view, nation), treaty_with(view, nation), deal.treaty
    if deal.give.submits or deal.take.submits:
        _check_submission(view, nation, deal)
    elif treaty is None:
        if now is Stance.WAR:
            raise RefusedError(f"You are at war with the {other}. Add peace or a cease-fire to the deal.")
        if now is Stance.CEASE_FIRE and is_lasting(deal):
            raise RefusedError(
                "Gold each turn, passage and sight would end with your cease-fire. Add peace or a new cease-fire."
            )
    elif treaty is Stance.WAR:
        raise RefusedError("War is declared, not proposed.")
    elif treaty is now and treaty is not Stance.CEASE_FIRE:
        raise RefusedError(f"You already have {treaty_name(now)} with the {other}.")
    elif treaty is Stance.ALLIANCE and now is not Stance.PEACE:
        raise RefusedError(f"Make peace with the {other} before proposing an alliance.")
    elif treaty is Stance.CEASE_FIRE and now not in (Stance.WAR, Stance.CEASE_FIRE):
        raise RefusedError(f"You are not at war with the {other}, so there is no fire to cease.")
    else:
        check_unbound(view, nation)
        for each in (view.nation.id, nation) if treaty is Stance.ALLIANCE else ():
            if (yoke := view.standings[each].subjection) and yoke.bond is Bond.VASSALAGE and not yoke.rebelled:
                raise RefusedError(f"The {nation_name(view, each)} are vassals, and can make no alliance.")


def _check_submission(view: View, nation: NationId, deal: Deal) -> None:
    if not (law := view.rules.subjects):
        raise RefusedError(f"{view.rules.name} has no subject nations.")
    if deal.give.submits and deal.take.submits:
        raise RefusedError("Only one side can submit.")
    if deal.treaty:
        raise RefusedError("Submission settles your relation by itself. Leave the treaty out.")
    if view.turn <= view.rules.diplomacy.protection:
        raise RefusedError(f"No nation can submit in the first {view.rules.diplomacy.protection} turns.")
    check_unbound(view, nation)
    subject, overlord = (view.nation.id, nation) if deal.give.submits else (nation, view.nation.id)
    if (yoke := view.standings[subject].subjection) and yoke.overlord != overlord:
        raise RefusedError(f"The {nation_name(view, subject)} already serve the {nation_name(view, yoke.overlord)}.")
    if not yoke and not is_beaten(view, subject, overlord):
        raise RefusedError(
            f"A nation submits only to one that besieges its capital, or has {law.hopeless}% of its score. "
            "Deal in goods or gold each turn instead."
        )


def _check_form(view: View, pledge: Pledge) -> None:
    lists = ([good for good, _ in pledge.goods], pledge.technologies, pledge.cities, pledge.grants)
    if any(len(items) > MOST_ITEMS for items in lists):
        raise RefusedError(f"One side of a deal holds at most {MOST_ITEMS} things of a kind. Split it into two deals.")
    if any(len(set(items)) < len(items) for items in lists):
        raise RefusedError("Something is named twice on one side of the deal.")
    for good, _ in pledge.goods:
        if good not in view.rules.stocks:
            raise RefusedError(f"{good} cannot be traded. Choose {listing(view.rules.stocks, 'or')}.")
    amounts = [amount for _, amount in pledge.goods] + ([pledge.gold_each_turn] if pledge.gold_each_turn else [])
    if not all(0 < amount <= MOST_GOODS for amount in amounts):
        raise RefusedError(f"An amount in a deal is above 0, and at most {figure(MOST_GOODS)}.")
    for key in pledge.technologies:
        entry(view.rules.technologies, key, "technology")


def _check_ours(view: View, law: DealRules, pledge: Pledge) -> None:
    for good, amount in pledge.goods:
        if amount > (held := view.nation.stocks[good]):
            raise RefusedError(f"You would give {figure(amount)} {good}, and you have {figure(held)}.")
    for key in pledge.technologies:
        if key not in view.nation.technologies:
            raise RefusedError(f"You do not know {view.rules.technologies[key].name}.")
    for tile in pledge.cities:
        if reason := cession_obstacle(view, law, tile):
            raise RefusedError(reason)


def cession_obstacle(view: View, law: DealRules, tile: Tile) -> str:
    city = own_city(view, tile)
    if tile == view.nation.capital:
        return f"{city.name} is your capital, and cannot be ceded."
    if city.taken and view.turn <= city.taken + law.settled:
        return f"{city.name} changed hands lately, and cannot be ceded before turn {city.taken + law.settled + 1}."
    near = (seen for seen in view.foreign_armies if view.grid.distance(seen.tile, tile) <= law.threat)
    if city.siege or any(seen.owner in view.standings and stance(view, seen.owner) is Stance.WAR for seen in near):
        return f"{city.name} has enemies within {law.threat} tiles, and cannot be ceded while it is threatened."
    return ""


def _check_theirs(view: View, nation: NationId, other: str, deal: Deal) -> None:
    known, dossier = {*view.nation.technologies, *deal.take.technologies}, view.dossiers.get(nation)
    for key in deal.take.technologies:
        technology = view.rules.technologies[key]
        if key in view.nation.technologies:
            raise RefusedError(f"You already know {technology.name}.")
        if lacking := [view.rules.technologies[each].name for each in technology.requires if each not in known]:
            raise RefusedError(f"Your scholars cannot follow {technology.name} without {listing(lacking)}.")
        if dossier and key not in dossier.technologies:
            raise RefusedError(f"The {other} do not know {technology.name}.")
    for tile in deal.take.cities:
        if not (city := view.foreign_cities.get(on_map(view, tile))) or city.owner != nation:
            offered = (offer := offer_from(view, nation)) and tile in offer.deal.give.cities
            if not offered:
                raise RefusedError(f"You know of no city of the {other} at {view.grid.label(tile)}.")
    if Grant.EMBASSY in deal.take.grants and any(
        (pact.giver, pact.grant) == (nation, Grant.EMBASSY) for pact in view.pacts
    ):
        raise RefusedError(f"You already have an embassy with the {other}.")
