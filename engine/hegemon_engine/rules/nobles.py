"""What noble families wish for, and how their favour is won and lost."""

from collections.abc import Mapping

from msgspec.structs import replace

from hegemon_engine.model.base import NOBODY, NationId
from hegemon_engine.model.cities import City, Family
from hegemon_engine.model.diplomacy import Stance
from hegemon_engine.rules.garrisons import Posting
from hegemon_engine.view import View

_WELL = 90
"""The percentage of housing, or of health, that pleases."""


def has_command(view: View, family: Family) -> bool:
    return any(army.commander and army.commander.family == family.name for army in view.armies.values())


def is_pleased(view: View, city: City, posting: Posting, family: Family) -> bool:
    wish, nation = view.rules.wishes[family.wish], view.nation
    match wish.want:
        case "building":
            return wish.building in city.buildings
        case "garrison":
            return posting.soldiers > 0
        case "peace" | "war":
            wars = any(nation.id in each.nations and each.stance is Stance.WAR for each in view.relations)
            return wars == (wish.want == "war")
        case "commander":
            return has_command(view, family)
        case "housing":
            return 100 * city.housed >= _WELL * city.people
        case "health":
            return city.health >= _WELL


def swayed(family: Family, points: Mapping[NationId, int]) -> Family:
    """Its patron's points count against those of the keenest rival, who takes it over if no favour is left."""
    rivals = sorted((gain for nation, gain in points.items() if nation != family.patron and gain > 0), reverse=True)
    best, second, *_ = *rivals, 0, 0
    if (left := family.favour + points.get(family.patron, 0) - best) > 0:
        return replace(family, favour=min(100, left))
    if not (lead := min(-left, best - second)):
        return replace(family, patron=NOBODY, favour=0)
    keenest = next(nation for nation, gain in points.items() if gain == best and nation != family.patron)
    return replace(family, patron=keenest, favour=min(100, lead))
