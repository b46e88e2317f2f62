"""A war footing: a nation that is outnumbered puts soldiers before settlers, wonders and buildings."""

from hegemon_engine.ai.counsel import Counsel
from hegemon_engine.ai.statecraft.opinions import cities_near, runaway
from hegemon_engine.ai.strength import GUARD, soldiers_of
from hegemon_engine.ai.war.objectives import objective_among
from hegemon_engine.ai.war.recruiting import conscript
from hegemon_engine.core.numbers import percent
from hegemon_engine.model.base import NationId
from hegemon_engine.model.diplomacy import Stance
from hegemon_engine.rules.diplomacy import nation_name, treaty_with
from hegemon_engine.rules.sightings import cities_held

_IN_WAR, _IN_PEACE = 150, 80
"""The percentage of an enemy's known host, and of a neighbour's, that it wants beyond its guards."""
_MASTERS_PEACE = 130
"""A master knows that it sees only part of a neighbour's."""
_ENVIED = 60
"""The percentage of a war's least army that a runaway keeps in peace, expecting the rest to turn on it."""


def mobilize(counsel: Counsel) -> None:
    view = counsel.view
    if not (counsel.talent.levy and counsel.is_mustering()):
        return
    spare = soldiers_of(view, view.nation.id) - GUARD * len(view.cities)
    least = min(len(view.cities), counsel.talent.cities) * counsel.talent.levy
    if foes := counsel.enemies:
        lacking = max(least, percent(sum(_host_of(counsel, other) for other in foes), _IN_WAR)) - spare
    else:
        strangers = (
            each for each in view.standings if each != view.nation.id and treaty_with(view, each) is Stance.PEACE
        )
        wariness = _MASTERS_PEACE if counsel.talent.mastery else _IN_PEACE
        hosts = {other: percent(_host_of(counsel, other), wariness) for other in strangers}
        if runaway(view) == view.nation.id:
            hosts = {other: max(host, percent(least, _ENVIED)) for other, host in hosts.items()}
        foes = {other for other, host in hosts.items() if host > max(spare, 2 * GUARD) and cities_near(view, other)}
        lacking = max((hosts[other] - spare for other in foes), default=0)
    if lacking > 0 and (objective := objective_among(view, foes)):
        them = nation_name(view, objective.city.owner)
        why = f"The war with the {them}" if counsel.enemies else f"Keeping the {them} from attacking"
        conscript(counsel, lacking, objective, f"{why} needs about {round(lacking + 50, -2):,} more soldiers.")


def _host_of(counsel: Counsel, other: NationId) -> int:
    """Their soldiers, less a guard for each of their cities that is counted."""
    view = counsel.view
    dossier = view.dossiers.get(other)
    seen = sum(view.visible[city.tile] for city in cities_held(view, other))
    return soldiers_of(view, other) - GUARD * (dossier.cities if dossier else seen)
