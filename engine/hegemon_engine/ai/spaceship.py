"""The space race: the wonder that opens it, the parts, and the launch."""

from collections import Counter

from hegemon_engine.ai.advice import Topic
from hegemon_engine.ai.counsel import Counsel
from hegemon_engine.model.nations import Launch
from hegemon_engine.rules.nations import missing_parts
from hegemon_engine.rules.production import obstacle, standing_in, work_cost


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
    for city in sorted(counsel.open_cities(), key=lambda city: -counsel.work_rate(city)) if wanted else ():
        work, standing = city.progress + turns * counsel.work_rate(city), standing_in(view, city)
        key = next((k for k in wanted if work_cost(view, k) <= work and not obstacle(view, city, k, standing)), None)
        if key and counsel.queue(Topic.QUEUES, city, f"Your spaceship needs {view.rules.items[key].name}.", key):
            wanted.remove(key)
