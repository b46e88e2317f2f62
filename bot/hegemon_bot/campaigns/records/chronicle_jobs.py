"""What a worker makes of a finished campaign's stored turns. It sees through the fog, so nothing else may call it."""

from collections import Counter
from collections.abc import Collection, Sequence

from msgspec import Struct
from msgspec.structs import replace

from hegemon_bot.campaigns.workers.jobs import rules_in
from hegemon_engine.core.grid import Tile
from hegemon_engine.model.base import NOBODY, NationId
from hegemon_engine.model.edicts import Retitle
from hegemon_engine.model.events import Event
from hegemon_engine.model.game import Fog, Standing
from hegemon_engine.saves.encoding import Excerpt, unpack
from hegemon_engine.saves.record import TurnRecord
from hegemon_engine.systems.fog import view_for
from hegemon_engine.systems.names import retitled_events, retitled_world
from hegemon_engine.view import View
from hegemon_engine.world import World
from hegemon_renderer.cards import draw_trend
from hegemon_renderer.maps import Camera, Mark, camera_on, draw_map
from hegemon_renderer.media import Map, Medium
from hegemon_renderer.pictures import Picture
from hegemon_renderer.scene.cards.trends import Census, Trend
from hegemon_renderer.scene.timelapse import Still
from hegemon_renderer.timelapses import draw_timelapse
from hegemon_renderer.words.awards import Award, Tally, awards, tally
from hegemon_renderer.words.chronicle import Chapter, Moment, chapters, moments_of


class Story(Struct, frozen=True):
    chapters: list[Chapter]
    awards: list[Award]


class Finale(Struct, frozen=True):
    """A campaign's last world, packed, with what is needed to read it."""

    ruleset: bytes
    world: bytes
    names: list[Retitle]

    def view(self, nation: NationId = NOBODY) -> View:
        """With the fog lifted."""
        world = retitled_world(unpack(self.world, World), self.names)
        return view_for(replace(world, terms=replace(world.terms, fog=Fog.OPEN)), nation, rules_in(self.ruleset))


class _Record(Excerpt):
    whole = TurnRecord
    turn: int
    events: tuple[Event, ...]


class _Part(Struct):
    """Of a city or a nation."""

    owner: NationId = NOBODY
    capital: Tile | None = None


class _Land(Struct):
    owner: bytes


class _World(Excerpt):
    whole = World
    land: _Land
    nations: dict[NationId, _Part]
    standings: dict[NationId, Standing]
    cities: dict[Tile, _Part] = {}
    turn: int = 1


def sift(ruleset: bytes, records: Sequence[bytes], names: list[Retitle]) -> tuple[list[Moment], Tally]:
    moments: list[Moment] = []
    done: Tally = Counter()
    for data in records:
        record = unpack(data, _Record)
        moments += moments_of(record.turn, retitled_events([each for each in record.events if each.public], names))
        done += tally(rules_in(ruleset), record.events)
    return moments, done


def write(finale: Finale, moments: list[Moment], done: Tally, contenders: Collection[NationId]) -> Story:
    view = finale.view()
    return Story(chapters(view, moments), awards(done, contenders or view.standings))


def stills(worlds: Sequence[bytes]) -> list[Still]:
    return [_still(unpack(world, _World)) for world in worlds]


def chart(finale: Finale, past: list[Census], trend: Trend, players: Collection[NationId]) -> Picture:
    return draw_trend(finale.view(), past, trend, players)


def timelapse(finale: Finale, past: list[Still]) -> Picture:
    return draw_timelapse(finale.view(), past)


def unveiled_map(finale: Finale, nation: NationId, camera: Camera, marks: tuple[Mark, ...], medium: Medium) -> Map:
    return medium.map(finale.view(nation), camera, marks)


def whole_map(finale: Finale) -> Picture:
    view = finale.view()
    return draw_map(view, camera_on(view, ()))


def _still(world: _World) -> Still:
    capitals = tuple(nation.capital for nation in world.nations.values() if nation.capital is not None)
    cities = {tile: city.owner for tile, city in world.cities.items()}
    return Still(world.turn, world.land.owner, cities, capitals, world.standings)
