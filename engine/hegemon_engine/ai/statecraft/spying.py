"""Spies, paid for with gold that can be spared. Only an enemy, or a nation that is disliked, is harmed."""

from collections.abc import Iterator

from hegemon_engine.ai.advice import Topic
from hegemon_engine.ai.buying import spare_gold
from hegemon_engine.ai.counsel import Counsel
from hegemon_engine.ai.statecraft.opinions import by_name, cities_near, regard
from hegemon_engine.ai.war.objectives import TEMPTED, appetite
from hegemon_engine.model.base import NationId
from hegemon_engine.model.deals import Decline
from hegemon_engine.model.diplomacy import Stance
from hegemon_engine.model.spies import Spy
from hegemon_engine.rules.diplomacy import nation_name, treaty_with
from hegemon_engine.rules.research import available
from hegemon_engine.rules.spies import price_of
from hegemon_engine.ruleset.statecraft import Mission

_ROUND = 5
"""The turns between two missions."""


def send_spies(counsel: Counsel) -> None:
    view, law = counsel.view, counsel.view.rules.spies
    if not law or not counsel.talent.foresight or (view.turn + (view.nation.capital or 0) * counsel.ruling) % _ROUND:
        return
    if law.tech not in ("", *view.nation.technologies):
        return
    purse = spare_gold(counsel)
    others = by_name(view, view.standings.keys() - {view.nation.id})
    for other in sorted(others, key=lambda other: other not in counsel.enemies):
        for order, reason in _missions(counsel, other):
            title = f"Send a spy to {view.foreign_cities[order.city].name}"
            cheap = order.mission in law.missions and price_of(view, law, order.mission) <= purse
            if cheap and counsel.propose(Topic.INTRIGUE, title, reason, order, city=order.city):
                return


def _missions(counsel: Counsel, other: NationId) -> Iterator[tuple[Spy, str]]:
    view, at_war = counsel.view, other in counsel.foes()
    if treaty_with(view, other) is Stance.ALLIANCE or not (near := [c for c in cities_near(view, other) if c.seen]):
        return
    name, dossier, town = nation_name(view, other), view.dossiers.get(other), min(near, key=lambda city: city.capital)
    sly = counsel.ruling and view.standings[view.nation.id].reputation >= 0
    unfriendly = at_war or (sly and (regard(view, other) < 0 or appetite(counsel, other) >= TEMPTED))
    if unfriendly and dossier and not set(dossier.technologies).isdisjoint(available(view.rules, view.nation)):
        yield Spy(Mission.STEAL, town.tile), f"The {name} know a technology that could be stolen."
    if at_war and near[0].defences and view.turn // _ROUND % 2:
        yield Spy(Mission.SABOTAGE, near[0].tile), f"A saboteur might bring down the defences of {near[0].name}."
    if at_war and not town.capital:
        yield Spy(Mission.INCITE, town.tile), f"Stirring up {town.name} would tie down troops of the {name}."
    dealing = not counsel.is_open(Decline(other)) or any(offer.receiver == other for offer in view.proposals)
    if not dossier and not dealing and (at_war or view.rules.technologies):
        yield Spy(Mission.EMBASSY, town.tile), f"An embassy would show you the store and the strength of the {name}."
