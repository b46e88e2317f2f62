"""How a leader's temper treats the militia, captives and conquered cities."""

from hegemon_engine.ai.advice import Topic
from hegemon_engine.ai.buying import spare_gold
from hegemon_engine.ai.counsel import Counsel
from hegemon_engine.ai.statecraft.opinions import FAITHLESS
from hegemon_engine.core.numbers import figure, milli
from hegemon_engine.model.base import FREE, NationId
from hegemon_engine.model.captives import Ransom, Release
from hegemon_engine.model.nations import SetPolicy
from hegemon_engine.model.razing import Raze
from hegemon_engine.rules.captives import ransom_for
from hegemon_engine.rules.diplomacy import nation_name

_HARSH = 60
"""The aggression above which a leader pays specialists, and takes captives and keeps them."""
_BURDEN = 40
"""The percentage of the capital's people beyond which captives do it more harm than good."""
_AILING = 70
_RUTHLESS = 80
_HAMLET = 2


def choose_doctrine(counsel: Counsel) -> None:
    """In war the strongest militia, unpaid unless the leader is harsh. A player is asked as a war begins or ends."""
    view, law = counsel.view, counsel.view.rules.militia
    if not (law and counsel.talent.foresight and (counsel.ruling or counsel.tide_turned)):
        return
    if counsel.enemies:
        suited = [key for key, each in law.doctrines.items() if counsel.temper.aggression > _HARSH or not each.wage]
        strength = {key: milli(each.trained) * milli(each.skill) for key, each in law.doctrines.items()}
        best = max(suited or law.doctrines, key=lambda key: strength[key])
        if strength[best] <= strength.get(view.nation.policies.doctrine, 0):
            return
        reason = f"{law.doctrines[best].name} would turn out a stronger militia while you are at war."
    else:
        best = min(law.doctrines, key=lambda key: (law.doctrines[key].wage, law.doctrines[key].drill))
        reason = f"{law.doctrines[best].name} costs the least in peace."
    if view.nation.policies.doctrine not in (best, ""):
        counsel.propose(Topic.POLICY, "Your militia needs a new doctrine", reason, SetPolicy("doctrine", best))


def deal_with_captives(counsel: Counsel) -> None:
    view, nation = counsel.view, counsel.view.nation
    if not view.rules.captives or not counsel.is_timely():
        return
    harsh, capital = counsel.temper.aggression > _HARSH, view.cities.get(nation.capital or 0)
    if harsh and counsel.enemies and nation.policies.captives != "on":
        counsel.propose(
            Topic.POLICY, "You could take captives", "They would work for you.", SetPolicy("captives", "on")
        )

    def name(other: NationId) -> str:
        return nation_name(view, other)

    held = sum(nation.captives.values())
    for other in sorted(nation.captives, key=name):
        if capital and (100 * held > _BURDEN * capital.people or capital.health < _AILING):
            reason = f"So many captives are more than {capital.name} can bear."
        elif counsel.ruling and not harsh and other not in (FREE, *counsel.enemies):
            reason = "The war with them is over."
        else:
            continue
        if counsel.propose(Topic.POLICY, f"You could free the captive {name(other)}", reason, Release(other)):
            held -= nation.captives[other]
    for captor in sorted(view.held, key=name):
        if (gold := ransom_for(view.rules, view.held[captor])) <= spare_gold(counsel):
            reason = f"{figure(gold)} gold would bring {view.held[captor]:,} of them home, and you can spare it."
            counsel.propose(Topic.POLICY, f"The {name(captor)} hold your people", reason, Ransom(captor))


def raze_burdens(counsel: Counsel) -> None:
    """A ruthless leader with more cities than can be kept content burns a small conquest. No player is advised to."""
    view = counsel.view
    if not (view.rules.razing and counsel.ruling) or counsel.faithful or counsel.temper.aggression < _RUTHLESS:
        return
    if view.standings[view.nation.id].reputation <= FAITHLESS:
        return
    for city in view.cities.values():
        if city.occupied and city.size <= _HAMLET and counsel.facts(city).sprawl:
            reason = "It is too small to be worth its garrison."
            if counsel.propose(Topic.POLICY, f"Raze {city.name}", reason, Raze(city.tile), city=city.tile):
                return
