"""The space race: the wonder that opens it, the parts, and the launch."""

from collections import Counter

from hegemon_engine.ai.advice import Topic
from hegemon_engine.ai.counsel import Counsel
from hegemon_engine.model.cities import City
from hegemon_engine.model.nations import Launch, Rates, SetPolicy, SetRates
from hegemon_engine.rules.nations import missing_parts
from hegemon_engine.rules.production import obstacle, standing_in, work_cost
from hegemon_engine.view import View


def launch(counsel: Counsel) -> None:
    view = counsel.view
    if (space := view.rules.space) and not missing_parts(view):
        reason = f"Launch it, hold your capital for {space.flight} turns, and you win."
        counsel.propose(Topic.LAUNCH, "Your spaceship is ready", reason, Launch())


def build_ship(counsel: Counsel) -> None:
    """The dearest piece goes to the busiest city. Nothing is begun that could not fly before the game ends."""
    view = counsel.view
    if not (space := view.rules.space):
        return
    lacking = Counter(missing_parts(view))
    known = [key for key in lacking if space.parts[key].tech in ("", *view.nation.technologies)]
    if not known:
        return
    lacking.update({space.parts[key].wonder for key in known} - {"", *view.wonders})
    wanted = sorted((lacking - Counter(counsel.queued())).elements(), key=lambda key: (-work_cost(view, key), key))
    turns = view.terms.last_turn - view.turn - space.flight
    for city in sorted(_yards(counsel), key=lambda city: -counsel.work_rate(city)) if wanted else ():
        work, standing = city.progress + turns * counsel.work_rate(city), standing_in(view, city)
        key = next((k for k in wanted if work_cost(view, k) <= work and not obstacle(view, city, k, standing)), None)
        if key and counsel.queue(Topic.QUEUES, city, f"Your spaceship needs {view.rules.items[key].name}.", key):
            wanted.remove(key)


def ship_pieces(view: View) -> set[str]:
    """The parts, and the wonders that allow them."""
    parts = view.rules.space.parts if view.rules.space else {}
    return {*parts, *(part.wonder for part in parts.values() if part.wonder)}


def _yards(counsel: Counsel) -> list[City]:
    """A rival also turns the work gathered for a lesser wonder to its ship."""
    view = counsel.view
    lesser = view.rules.wonders.keys() - ship_pieces(view) if counsel.ruling and counsel.talent.foresight else set()
    return [*counsel.open_cities(), *(city for city in view.cities.values() if lesser.intersection(city.queue[:1]))]


def _is_racing(view: View) -> bool:
    """Whether a piece of the ship is being built."""
    pieces = ship_pieces(view)
    return any(key in pieces for city in view.cities.values() for key in city.queue)


def fund_ship(counsel: Counsel) -> None:
    """With nothing left to learn for the ship, science gives way to taxes that buy it. Then the steward returns."""
    view, nation = counsel.view, counsel.view.nation
    if not (view.rules.space and view.rules.buying and counsel.ruling and counsel.talent.mastery) or counsel.faithful:
        return
    learnt = all(part.tech in ("", *nation.technologies) for part in view.rules.space.parts.values())
    if learnt and _is_racing(view):
        if nation.rates.science:
            rates = Rates(100 - nation.rates.luxury, 0, nation.rates.luxury)
            counsel.propose(Topic.POLICY, "Taxes could buy the ship", "It needs no more science.", SetRates(rates))
    elif nation.policies.steward == "off":
        counsel.propose(Topic.POLICY, "Recall the steward", "The ship needs no more gold.", SetPolicy("steward", "on"))
