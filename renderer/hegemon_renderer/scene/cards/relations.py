"""Who is at war, allied or in thrall. All of it is public; the viewer decides only who is worth showing."""

from collections import Counter
from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from hegemon_engine.model.base import NationId
from hegemon_engine.model.diplomacy import Stance
from hegemon_engine.view import View
from hegemon_renderer.scene.look import Look
from hegemon_renderer.scene.map_pieces import powers_of
from hegemon_renderer.scene.model import Power
from hegemon_renderer.words.names import counted

Knot = Literal["war", "cease-fire", "alliance", "subject"]

MOST_OTHERS = 12
_KNOTS: dict[Stance, Knot] = {Stance.WAR: "war", Stance.CEASE_FIRE: "cease-fire", Stance.ALLIANCE: "alliance"}
_TOWARD: dict[Knot, str] = {"war": "at war", "cease-fire": "cease-fire", "alliance": "allied"}
_BETWEEN: dict[Knot, str] = {
    "war": "at war with",
    "cease-fire": "in a cease-fire with",
    "alliance": "allied with",
    "subject": "subject to",
}


class Tie(Struct, frozen=True):
    nations: tuple[NationId, NationId]
    """A subject comes before its overlord."""
    knot: Knot


class Party(Struct, frozen=True):
    nation: NationId
    power: Power
    standing: str
    """Toward the viewer."""
    knot: Knot | None


class Web(Struct, frozen=True):
    viewer: Party
    others: tuple[Party, ...]
    """In order round the table, with those who are tied near each other."""
    ties: tuple[Tie, ...]
    aside: str
    alt: str


def seated(view: View) -> list[NationId]:
    """Of too many: those tied to the viewer, then those tied to these, and then the highest scores."""
    viewer, ties = view.nation.id, list(_ties(view))
    near = {nation: tie.knot for tie in ties if viewer in tie.nations for nation in tie.nations}
    next_to = {nation for tie in ties if not near.keys().isdisjoint(tie.nations) for nation in tie.nations}
    others = [nation for nation, each in view.standings.items() if nation != viewer and not each.fallen]
    others.sort(key=lambda at: (near.get(at) != "war", at not in near, at not in next_to, -view.standings[at].score))
    return others[:MOST_OTHERS]


def web_of(view: View, look: Look) -> Web:
    powers, viewer, every = powers_of(view, look.colours), view.nation.id, list(_ties(view))
    others = seated(view)
    ties = tuple(tie for tie in every if {viewer, *others}.issuperset(tie.nations))
    own = {sum(tie.nations) - viewer: tie for tie in ties if viewer in tie.nations}

    def party(nation: NationId) -> Party:
        if not (tie := own.get(nation)):
            return Party(nation, powers[nation], "at peace", None)
        yoke = "your subjects" if tie.nations[0] == nation else "your overlords"
        return Party(nation, powers[nation], _TOWARD.get(tie.knot, yoke), tie.knot)

    standing = sum(not each.fallen for nation, each in view.standings.items() if nation != viewer)
    knots = Counter(tie.knot for tie in every)
    aside = " · ".join(counted(knots[knot], knot) for knot in ("war", "alliance") if knots[knot]) or "no wars"
    told = [f"{powers[tie.nations[0]].name} {_BETWEEN[tie.knot]} {powers[tie.nations[1]].name}" for tie in ties]
    whom = counted(len(others), "other nation")
    if standing > len(others):
        aside, whom = f"{len(others)} of {standing} others", f"{len(others)} of the {standing} other nations"
    rest = f"{'; '.join(told)}. There are no other ties." if told else "All are at peace."
    alt = f"Diagram of the ties among you and {whom}. {rest}"
    parties = tuple(map(party, _in_blocs(others, ties)))
    return Web(Party(viewer, powers[viewer], "you", None), parties, ties, aside, alt)


def _ties(view: View) -> Iterator[Tie]:
    """The viewer's come first. A yoke hides the alliance that goes with it."""
    alive = {nation for nation, each in view.standings.items() if not each.fallen}
    ties = {
        frozenset(each.nations): Tie(each.nations, _KNOTS[each.stance])
        for each in view.relations
        if each.stance in _KNOTS
    }
    for nation, standing in view.standings.items():
        if (yoke := standing.subjection) and not yoke.rebelled:
            ties[frozenset((nation, yoke.overlord))] = Tie((nation, yoke.overlord), "subject")
    standing_ties = (tie for pair, tie in ties.items() if pair <= alive)
    yield from sorted(standing_ties, key=lambda tie: view.nation.id not in tie.nations)


def _in_blocs(nations: list[NationId], ties: tuple[Tie, ...]) -> list[NationId]:
    """Each is followed by its friends."""
    friendly = [tie.nations for tie in ties if tie.knot in ("alliance", "subject")]
    order: list[NationId] = []

    def seat(nation: NationId) -> None:
        if nation in nations and nation not in order:
            order.append(nation)
            for pair in (pair for pair in friendly if nation in pair):
                seat(sum(pair) - nation)

    for nation in nations:
        seat(nation)
    return order
