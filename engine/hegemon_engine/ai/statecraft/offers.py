"""Offers that a nation makes unasked. Each other nation hears from it seldom, and of different things by turns."""

from collections.abc import Iterator
from zlib import crc32

from hegemon_engine.ai.advice import Topic
from hegemon_engine.ai.counsel import Counsel
from hegemon_engine.ai.statecraft import prices
from hegemon_engine.ai.statecraft.answers import book_of
from hegemon_engine.ai.statecraft.deal_value import weigh
from hegemon_engine.ai.statecraft.opinions import (
    FAITHLESS,
    by_name,
    cities_near,
    common_danger,
    fears,
    regard,
    weight_of,
)
from hegemon_engine.ai.statecraft.treaties import case_for_alliance, case_for_peace, shares_enemy, war_length
from hegemon_engine.ai.strength import FRONT_GUARD, march_of
from hegemon_engine.ai.war.objectives import victims
from hegemon_engine.core.numbers import UNIT, percent
from hegemon_engine.model.base import NationId
from hegemon_engine.model.deals import Deal, Grant, Pledge, Propose
from hegemon_engine.model.diplomacy import Stance
from hegemon_engine.model.game import Fog
from hegemon_engine.rules.diplomacy import granters, nation_name, treaty_with
from hegemon_engine.rules.research import available, next_technology
from hegemon_engine.ruleset.cities import GOLD
from hegemon_engine.view import View

_ASKING = 4
"""Peace is offered every second time this many turns pass, and in between a frightened leader asks for a cease-fire."""
_AUDIENCE = 10
"""The turns between two other offers to one nation."""
_BULLY, _WEAK = 60, 80
"""The aggression from which a leader makes demands, and the most that their score is, as a percentage of its own."""
_PORTION, _PITTANCE = 40, 2 * UNIT
"""Each turn it asks for one such part of their gold, or for this much if their store is unknown."""
_MAPPING_STAGES = range(10, 45)

Pitch = tuple[Deal, str, str]
"""A deal, what it is called, and why."""


def seek_peace(counsel: Counsel) -> None:
    view = counsel.view
    if view.turn % _ASKING:
        return
    paused = {other for other in view.standings if treaty_with(view, other) is Stance.CEASE_FIRE}
    for other in by_name(view, (counsel.enemies | paused) - {offer.receiver for offer in view.proposals}):
        name = nation_name(view, other)
        if view.turn % (2 * _ASKING) == 0:
            if (other in paused or war_length(view, other) >= _ASKING) and (reason := case_for_peace(counsel, other)):
                counsel.propose(Topic.PEACE, f"Offer the {name} peace", reason, Propose(other, Deal(Stance.PEACE)))
        elif other not in paused and view.rules.deals and fears(view, counsel.temper, other):
            reason = f"Their army could take a city, and {view.rules.deals.cease_fire} quiet turns would let you arm."
            order = Propose(other, Deal(Stance.CEASE_FIRE))
            counsel.propose(Topic.PEACE, f"Ask the {name} for a cease-fire", reason, order)


def _audiences(view: View) -> list[NationId]:
    """Who will hear the nation this turn. Nations take turns at each court, so their offers do not come all at once."""
    courts = by_name(view, view.standings)
    day = view.turn + courts.index(view.nation.id)
    return [other for other in courts if (day + crc32(view.standings[other].name.encode())) % _AUDIENCE == 0]


def make_offers(counsel: Counsel) -> None:
    view = counsel.view
    busy = {view.nation.id, *(each for offer in view.proposals for each in (offer.sender, offer.receiver))}
    for other in _audiences(view) if view.rules.deals else ():
        if other in busy or view.standings[other].fallen:
            continue
        if treaty_with(view, other) not in (Stance.PEACE, Stance.ALLIANCE) or regard(view, other) <= FAITHLESS:
            continue
        if not (other in view.dossiers or shares_enemy(view, other) or cities_near(view, other)):
            continue
        kinds = ((_alliance, _lessons, _maps), (_alliance, _demand, _passage, _goods, _lessons))[
            view.turn // _AUDIENCE % 2
        ]
        book = book_of(view, counsel.draft.orders, other)
        for deal, what, reason in (pitch for kind in kinds for pitch in kind(counsel, other)):
            title = f"Offer the {nation_name(view, other)} {what}"
            good = (deal.give == Pledge() and not deal.treaty) or weigh(counsel, other, deal, book).is_good
            if good and counsel.propose(Topic.OFFER, title, reason, Propose(other, deal)):
                break


def _alliance(counsel: Counsel, other: NationId) -> Iterator[Pitch]:
    view = counsel.view
    if treaty_with(view, other) is not Stance.PEACE:
        return
    if shares_enemy(view, other):
        yield Deal(Stance.ALLIANCE), "an alliance", "You have an enemy in common."
    elif common_danger(view) is not None and (case := case_for_alliance(counsel, other)):
        yield Deal(Stance.ALLIANCE), "an alliance", case


def _demand(counsel: Counsel, other: NationId) -> Iterator[Pitch]:
    """A fierce leader with an army in the field near a weaker nation's city wants gold, if it wants no war now."""
    view = counsel.view
    if counsel.faithful or (not counsel.enemies and other in victims(counsel)):
        return
    if (
        counsel.temper.aggression < _BULLY
        or weight_of(view, other) > _WEAK
        or treaty_with(view, other) is not Stance.PEACE
    ):
        return
    field = [army for army in view.armies.values() if army.tile not in view.cities and army.soldiers > FRONT_GUARD]
    for city in cities_near(view, other):
        if any(view.grid.distance(army.tile, city.tile) <= 2 * march_of(view, army.regiments) for army in field):
            dossier = view.dossiers.get(other)
            gold = max(UNIT, dossier.stocks[GOLD] // _PORTION // UNIT * UNIT) if dossier else _PITTANCE
            yield Deal(take=Pledge(gold_each_turn=gold)), "peace at a price", f"Your army is near {city.name}."
            return


def _lessons(counsel: Counsel, other: NationId) -> Iterator[Pitch]:
    """It takes an embassy to know what they could teach and learn."""
    view, rules = counsel.view, counsel.view.rules
    if not rules.technologies:
        return
    if not (dossier := view.dossiers.get(other)):
        if view.turn // _AUDIENCE % 2 and counsel.talent.foresight:
            both = Pledge(grants=(Grant.EMBASSY,))
            yield (
                Deal(None, both, both),
                "an exchange of embassies",
                "You would see which technologies you could trade.",
            )
        return
    theirs, soon = set(dossier.technologies), next_technology(rules, view.nation)
    wanted = [key for key in available(rules, view.nation) if key in theirs and key != soon]
    spare = [
        key for key in view.nation.technologies if key not in theirs and theirs >= set(rules.technologies[key].requires)
    ]
    if wanted and spare:
        want = max(wanted, key=lambda key: prices.technology_gain(view, key))
        give = spare[-1 if view.turn // _AUDIENCE % 2 else 0]
        deal = Deal(None, Pledge(technologies=(give,)), Pledge(technologies=(want,)))
        reason = f"They know {rules.technologies[want].name}, and lack {rules.technologies[give].name}."
        yield deal, "an exchange of technologies", reason


def _maps(counsel: Counsel, other: NationId) -> Iterator[Pitch]:
    view = counsel.view
    unseen = any(city.owner == other and not city.seen for city in view.foreign_cities.values())
    if counsel.stage() in _MAPPING_STAGES and (unseen or view.terms.fog is Fog.DARK):
        both = Pledge(grants=(Grant.MAPS,))
        yield Deal(None, both, both), "an exchange of maps", "They have seen land that you have not."


def _passage(counsel: Counsel, other: NationId) -> Iterator[Pitch]:
    """Through a nation that lies nearer than an enemy does."""
    view, grid = counsel.view, counsel.view.grid
    if treaty_with(view, other) is not Stance.PEACE or other in granters(view.pacts, Grant.PASSAGE, view.nation.id):
        return
    for foe in by_name(view, counsel.enemies):
        for aim in cities_near(view, foe)[:1]:
            base = min(view.cities, key=lambda own: grid.distance(own, aim.tile))
            far = grid.distance(base, aim.tile)
            if any(
                grid.distance(base, city.tile) + grid.distance(city.tile, aim.tile) <= far + 3
                for city in cities_near(view, other)
            ):
                both = Pledge(grants=(Grant.PASSAGE,))
                yield Deal(None, both, both), "passage both ways", f"Their land lies on your way to {aim.name}."


def _goods(counsel: Counsel, other: NationId) -> Iterator[Pitch]:
    """It buys what it is shortest of, unless they are known to be short too, with gold or with what it has most of."""
    view, need = counsel.view, prices.need_of(counsel.view)
    stocks, dossier = view.nation.stocks, view.dossiers.get(other)
    goods = sorted((good for good in stocks if good != GOLD), key=lambda good: stocks[good])
    lot = (need // 2) // (10 * UNIT) * 10 * UNIT
    for good in goods[:2]:
        if stocks[good] < need // 2 and (not dossier or dossier.stocks[good] >= 4 * lot):
            price = percent(prices.gain_from(view, good, stocks[good], lot), 75) // UNIT * UNIT
            plenty = goods[-1] if stocks[goods[-1]] > 6 * need else None
            pay = (plenty, 3 * lot) if plenty and stocks[GOLD] < 4 * price else (GOLD, price)
            deal = Deal(None, Pledge(goods=(pay,)), Pledge(goods=((good, lot),)))
            yield deal, f"{pay[0]} for {good}", f"Your store is short of {good}."
