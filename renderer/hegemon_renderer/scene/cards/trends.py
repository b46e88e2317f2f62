"""Score, people and power over time. Each point is what the viewer knew in that turn, and nothing learnt since."""

from collections import Counter
from collections.abc import Collection, Sequence
from enum import StrEnum
from itertools import groupby

from msgspec import Struct

from hegemon_engine.core.numbers import UNIT
from hegemon_engine.model.armies import Army, ArmySighting
from hegemon_engine.model.base import NationId
from hegemon_engine.model.game import Fog
from hegemon_engine.rules.pace import year_label
from hegemon_engine.view import View
from hegemon_renderer.scene.look import Look
from hegemon_renderer.scene.map_pieces import powers_of
from hegemon_renderer.scene.model import Power
from hegemon_renderer.scene.timelapse import latest_era

MOST_NAMED, _LEADERS = 10, 6


class Trend(StrEnum):
    SCORES = "scores"
    PEOPLE = "people"
    POWER = "power"
    """Soldiers under arms, which is all that an embassy tells of a nation's strength."""


TITLES = {Trend.SCORES: "Score", Trend.PEOPLE: "People", Trend.POWER: "Soldiers under arms"}


class Census(Struct, frozen=True):
    """What a viewer knew as one turn opened. The fallen are not counted."""

    turn: int
    era: str
    """The name of the latest that any nation had reached."""
    counts: dict[Trend, dict[NationId, int]]


class Series(Struct, frozen=True):
    power: Power
    runs: tuple[tuple[tuple[int, int], ...], ...]
    """Turns and amounts, broken wherever nothing was known."""
    current: bool
    named: bool
    own: bool

    @property
    def last(self) -> tuple[int, int]:
        return self.runs[-1][-1]


class Chart(Struct, frozen=True):
    title: str
    series: tuple[Series, ...]
    """The highest first."""
    eras: dict[int, str]
    """By their first turns."""
    years: dict[int, str]
    """By turn, with the first and the last."""
    note: str
    alt: str


def census_of(view: View) -> Census:
    """Scores are public. People and soldiers are known at home, through embassies, and by eye under open fog."""
    people, soldiers = Counter[NationId](), Counter[NationId]()
    is_open = view.terms.fog is Fog.OPEN
    for seen in view.foreign_cities.values() if is_open else ():
        people[seen.owner] += seen.size * UNIT
    people[view.nation.id] = sum(city.people for city in view.cities.values())
    armies: list[Army | ArmySighting] = [*view.armies.values(), *(view.foreign_armies if is_open else ())]
    for army in armies:
        soldiers[army.owner] += sum(
            each.soldiers for each in army.regiments if not view.rules.troops[each.troop].settles
        )
    for nation, dossier in view.dossiers.items():
        people[nation], soldiers[nation] = dossier.people, dossier.soldiers
    standing = {nation: each for nation, each in view.standings.items() if not each.fallen}
    known = [nation for nation in standing if is_open or nation == view.nation.id or nation in view.dossiers]
    counts = {
        Trend.SCORES: {nation: each.score for nation, each in standing.items()},
        Trend.PEOPLE: {nation: people[nation] for nation in known},
        Trend.POWER: {nation: soldiers[nation] for nation in known},
    }
    return Census(view.turn, latest_era(view, view.standings), counts)


def latest(past: Sequence[Census], trend: Trend) -> dict[NationId, tuple[int, int]]:
    """The last turn in which each nation was counted, and its count. The freshest come first, and then the highest."""
    counted = {nation: (census.turn, amount) for census in past for nation, amount in census.counts[trend].items()}
    return dict(sorted(counted.items(), key=lambda each: each[1], reverse=True))


def caveat(view: View, past: Sequence[Census], trend: Trend) -> str:
    """How the counts are known, unless they are exact and of everybody."""
    if trend is Trend.SCORES or view.victory or len(view.standings) < 2:
        return ""
    if view.terms.fog is Fog.OPEN:
        return "Strangers are reckoned by " + (
            "the size of their cities" if trend is Trend.PEOPLE else "armies in sight"
        )
    standing = sum(not each.fallen for each in view.standings.values())
    if unknown := standing - len(past[-1].counts[trend]):
        return f"{unknown} unknown: it takes an embassy or an alliance"
    return ""


def chart_of(view: View, past: Sequence[Census], trend: Trend, favoured: Collection[NationId], look: Look) -> Chart:
    """Of too many to name, the viewer is named, the leaders, and then the `favoured`."""
    powers, ends, viewer = powers_of(view, look.colours), latest(past, trend), view.nation.id
    leaders = list(ends)[:_LEADERS]
    named = sorted(ends, key=lambda each: (each != viewer, each not in leaders, each not in favoured))[:MOST_NAMED]
    series = tuple(
        Series(powers[nation], _runs(past, trend, nation), turn == past[-1].turn, nation in named, nation == viewer)
        for nation, (turn, _) in ends.items()
    )
    eras = {next(alike).turn: era for era, alike in groupby(past, lambda census: census.era) if era}
    first, last = past[0].turn, past[-1].turn
    years = {turn: year_label(view, turn) for turn in (first, (first + last) // 2, last)}
    note = caveat(view, past, trend)
    told = "; ".join(_told(each) for each in series if each.named)
    alt = f"Chart of {TITLES[trend].lower()} from {years[first]} to {years[last]}. {told}."
    return Chart(TITLES[trend], series, eras, years, note, f"{alt} {note}." if note else alt)


def _runs(past: Sequence[Census], trend: Trend, nation: NationId) -> tuple[tuple[tuple[int, int], ...], ...]:
    spells = groupby(past, lambda census: nation in census.counts[trend])
    return tuple(tuple((each.turn, each.counts[trend][nation]) for each in spell) for known, spell in spells if known)


def _told(series: Series) -> str:
    turn, amount = series.last
    fate = " before they fell" if series.power.fallen else "" if series.current else f" in turn {turn}"
    return f"{series.power.name} from {series.runs[0][0][1]:,} to {amount:,}{fate}"
