"""Plays three games, and from them makes docs/gallery.md, its pictures and the README's.

    .venv/bin/python scripts/gallery.py

Each subject is looked for in the games as they went, so the gallery outlives changes to the rules and the rivals.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from html import escape
from io import BytesIO
from itertools import groupby
from pathlib import Path
from textwrap import fill
from typing import NamedTuple, TypeVar

from PIL import Image, ImageSequence

from hegemon_bot.campaigns.records import chronicle_jobs
from hegemon_bot.cli.bench.animations import Played, greatest_battle
from hegemon_bot.cli.game_files import make_game
from hegemon_engine.core.grid import Tile
from hegemon_engine.model.base import FREE, NOBODY, NationId
from hegemon_engine.model.battle import Battle, CityCaptured
from hegemon_engine.model.game import Fog
from hegemon_engine.model.sieges import Besieged
from hegemon_engine.rules.forecast import forecast
from hegemon_engine.rules.pace import is_winter
from hegemon_engine.ruleset.land import Landscape
from hegemon_engine.saves.encoding import pack
from hegemon_engine.systems.fog import view_for
from hegemon_engine.view import View
from hegemon_renderer import cards
from hegemon_renderer.animations import draw_fight, draw_replay
from hegemon_renderer.maps import Camera, camera_on, draw_map, draw_political, home_camera
from hegemon_renderer.pictures import Picture
from hegemon_renderer.pillow.film import Frame, as_webp
from hegemon_renderer.scene.camera import position, window_of
from hegemon_renderer.scene.cards.city import city_card
from hegemon_renderer.scene.cards.trends import Trend, census_of
from hegemon_renderer.scene.look import Colours, Layer, Look
from hegemon_renderer.scene.replay import theatres_of
from hegemon_renderer.scene.staging import stage
from hegemon_renderer.text.maps import write_map
from hegemon_renderer.timelapses import MOST_FRAMES, draw_timelapse, evenly

T = TypeVar("T")
Shot = tuple[View, Camera]

DOCS = Path(__file__).resolve().parent.parent / "docs"
COVER = "map.webp"
SEED, TEXT_LINES = 3, 26
GAMES = {
    "epochs": (8, 50, Fog.RUMOUR, "normal"),
    "realms": (6, 30, Fog.RUMOUR, "normal"),
    "conqueror": (1, None, Fog.OPEN, "advised"),
}
"""The nations, the last turn, the fog and who plays."""
STILL_WIDTH, COVER_WIDTH, ANIMATION_WIDTH = 800, 1200, 544


@cache
def turns(ruleset: str) -> list[Played]:
    nations, last, fog, players = GAMES[ruleset]
    game, played = make_game(ruleset, nations, last, SEED, fog, "", players), []
    while not (before := game.world).victory:
        played.append(Played(game, before, game.play(), game.world))
    return played


def best(subject: str, found: Iterable[T], merit: Callable[[T], float]) -> T:
    if (chosen := max(found, key=merit, default=None)) is None:
        raise SystemExit(f"The games had no {subject}. Try another SEED in scripts/gallery.py.")
    return chosen


def views(played: Iterable[Played]) -> Iterator[View]:
    """Every nation's that has a city, with its orders given."""
    return (turn.seen_by(each)[0] for turn in played for each in turn.before.standings if turn.before.cities_of(each))


def liveliness(shot: Shot) -> float:
    """Cities, marches, neighbours, rivers, a coast and varied land all count. A crowd of banners counts against."""
    view, camera = shot
    scene = stage(view, window_of(view.grid, camera))
    lands = Counter(plot.landscape for plot in scene.plots if scene.window.holds(*position(view.grid, plot.tile)))
    variety = sum(min(1, tiles / 5) for tiles in lands.values()) + min(3, lands[Landscape.SEA] / 6)
    rivers, seen = (
        min(2, sum(map(bool, flags)) / 6) for flags in zip(*((p.river, p.seen) for p in scene.plots), strict=True)
    )
    peoples, marches = len({town.owner for town in scene.towns}), sum(len(each.tiles) > 2 for each in scene.routes)
    foes = min(2, sum(scene.power_of(banner).hostile for banner in scene.banners))
    crowding = abs(len(scene.banners) - 10) / 2
    return variety + rivers + seen + min(len(scene.towns), 6) + min(peoples, 3) + min(marches, 3) + foes - crowding


@cache
def realm(ruleset: str, *, winter: bool = False) -> Shot:
    """The liveliest about any nation's city, once the game is under way."""
    played = turns(ruleset)
    middle = played[len(played) // 5 : len(played) * 2 // 3]
    seasonal = [turn for turn in middle if is_winter(turn.game.rules, turn.before.turn) == winter]
    shots = ((view, Camera(tile, 2)) for view in views(evenly(seasonal, 5)) for tile in view.cities)
    return best("winter" if winter else "realm", shots, liveliness)


@cache
def grown() -> View:
    """The nation with most cities, two thirds through Epochs."""
    played = turns("epochs")
    return best("nation", views([played[len(played) * 2 // 3]]), lambda view: len(view.cities))


def greatest_city(view: View) -> Tile:
    return max(view.cities, key=lambda tile: view.cities[tile].people)


def mapped(shot: Shot, layer: Layer = Layer.ALL, colours: Colours = Colours.USUAL) -> Picture:
    return draw_map(*shot, look=Look(layer, colours))


def home(view: View) -> Shot:
    return view, home_camera(view)


def greatest(zoom: int) -> Shot:
    return grown(), Camera(greatest_city(grown()), zoom)


@cache
def siege() -> Shot:
    """As the besieger saw it on the next morning."""
    found = [
        (turn, event)
        for turn in (*turns("epochs"), *turns("realms"))
        for event in turn.record.events
        if isinstance(event, Besieged) and event.besiegers[0] != FREE
        if event.city in turn.after.cities and turn.after.cities[event.city].siege
    ]
    shots = (
        (view_for(turn.after, event.besiegers[0], turn.game.rules), Camera(event.city, 1))
        for turn, event in evenly(found, 20)
    )
    return best("siege", shots, liveliness)


def public(turn: Played) -> View:
    return view_for(turn.after, NOBODY, turn.game.rules)


def battle(ruleset: str) -> tuple[View, Battle, int]:
    turn, fought, nation = best("battle", filter(None, [greatest_battle(turns(ruleset))]), bool)
    return turn.seen_by(nation)[1], fought, turn.before.turn


def fight(ruleset: str) -> Picture:
    return best("battle", filter(None, [draw_fight(*battle(ruleset)[:2])]), bool)


def conquest() -> Picture:
    """The turn in which a city was taken with most else going on about it."""

    def bustle(taking: tuple[Played, NationId]) -> float:
        first = theatres_of(*taking[0].seen_by(taking[1]))[0]
        steps = sum(len(march.tiles) - 1 for march in first.marches if march.traced)
        return min(len(first.happenings), 3) * 3 + min(steps, 6) - len(first.threats)

    early = [turn for turn in turns("epochs")[:30] if not is_winter(turn.game.rules, turn.after.turn)]
    takings = [(turn, each.taker) for turn in early for each in turn.record.events if isinstance(each, CityCaptured)]
    turn, nation = best("conquest", (each for each in takings if each[1] != FREE), bustle)
    return best("replay", filter(None, [draw_replay(*turn.seen_by(nation))]), bool).picture


def city() -> Picture:
    outlook = forecast(view := grown())
    return cards.draw_city(view, city_card(outlook, outlook.cities[greatest_city(view)]))


@cache
def unveiled() -> list[View]:
    """Epochs from first to last, with the fog lifted as at its end."""
    played = turns("epochs")
    rules, worlds = pack(played[0].game.rules), [played[0].before, *(turn.after for turn in played)]
    return [chronicle_jobs.Finale(rules, pack(world), []).view() for world in evenly(worlds, 26)]


def chart(trend: Trend) -> Picture:
    return cards.draw_trend(unveiled()[-1], [census_of(view) for view in unveiled()], trend)


def timelapse() -> Picture:
    worlds = evenly([turns("epochs")[0].before, *(turn.after for turn in turns("epochs"))], MOST_FRAMES // 2)
    return draw_timelapse(unveiled()[-1], chronicle_jobs.stills([pack(world) for world in worlds]))


class Exhibit(NamedTuple):
    section: str
    name: str
    caption: str
    draw: Callable[[], Picture]

    @property
    def path(self) -> str:
        """From docs/."""
        return COVER if self.name == "cover" else f"gallery/{self.name}.webp"


MAPS, ZOOMS, LAYERS, CHARTS, CARDS, FILMS = "Maps", "Zooms", "Layers", "Charts", "Cards", "Animations"
EXHIBITS = (
    Exhibit(MAPS, "cover", "Epochs, on hexes, with a turn's orders", lambda: mapped(realm("epochs"))),
    Exhibit(MAPS, "squares", "Realms, on squares", lambda: mapped(realm("realms"))),
    Exhibit(MAPS, "winter", "Winter in Realms", lambda: mapped(realm("realms", winter=True))),
    Exhibit(MAPS, "siege", "A siege, as the besieger sees it", lambda: mapped(siege())),
    Exhibit(ZOOMS, "close", "A city", lambda: mapped(greatest(0))),
    Exhibit(ZOOMS, "world", "The world as one nation knows it", lambda: draw_map(grown(), camera_on(grown(), ()))),
    Exhibit(LAYERS, "political", "Political", lambda: mapped(realm("epochs"), Layer.POLITICAL)),
    Exhibit(LAYERS, "terrain", "Terrain", lambda: mapped(realm("epochs"), Layer.TERRAIN)),
    Exhibit(LAYERS, "yields", "Yields", lambda: mapped(greatest(1), Layer.YIELDS)),
    Exhibit(LAYERS, "loyalty", "Loyalty", lambda: mapped(home(realm("realms")[0]), Layer.LOYALTY)),
    Exhibit(LAYERS, "military", "Military", lambda: mapped(siege(), Layer.MILITARY)),
    Exhibit(
        LAYERS,
        "distinct",
        "Colours for colour-blind players",
        lambda: mapped(realm("epochs"), colours=Colours.DISTINCT),
    ),
    Exhibit(CHARTS, "chart", "The gazette's political chart", lambda: draw_political(public(turns("epochs")[-1]))),
    Exhibit(CHARTS, "scores", "Scores", lambda: chart(Trend.SCORES)),
    Exhibit(CHARTS, "people", "People", lambda: chart(Trend.PEOPLE)),
    Exhibit(CHARTS, "power", "Power", lambda: chart(Trend.POWER)),
    Exhibit(CARDS, "city", "A city", city),
    Exhibit(CARDS, "research", "Research", lambda: cards.draw_tree(realm("epochs")[0])),
    Exhibit(CARDS, "relations", "Relations", lambda: cards.draw_relations(grown())),
    Exhibit(CARDS, "battle", "A battle", lambda: cards.draw_battle(*battle("epochs"))),
    Exhibit(FILMS, "replay", "Last turn, as one player saw it", conquest),
    Exhibit(FILMS, "timelapse", "The campaign's time-lapse", timelapse),
    Exhibit(FILMS, "rounds", "A battle, round by round", lambda: fight("realms")),
    Exhibit(FILMS, "duel", "A duel in Conqueror", lambda: fight("conqueror")),
)
MANUAL = {MAPS: "pictures.md", CARDS: "cards.md", FILMS: "cards.md#animations"}
PREFACE = """# Gallery

Everything here is the bot's own output, from three games played by rivals. The files are reduced to keep the repository
small. This command makes the page, its pictures and the README's again:

```sh
.venv/bin/python scripts/gallery.py
```
"""


def reduced(picture: Picture, width: int) -> bytes:
    image = Image.open(BytesIO(picture.data))
    if getattr(image, "is_animated", False):
        size = ANIMATION_WIDTH, image.height * ANIMATION_WIDTH // image.width
        frames = [
            Frame(each.resize(size).convert("RGB"), each.info["duration"]) for each in ImageSequence.Iterator(image)
        ]
        return as_webp(frames)
    image.thumbnail((width, 4 * width), Image.Resampling.LANCZOS)
    image.save(file := BytesIO(), "WEBP", quality=70, method=6)
    return file.getvalue()


def hung(exhibit: Exhibit) -> tuple[str, str]:
    """Writes its file, and gives its caption and its tag."""
    picture = exhibit.draw()
    data = reduced(picture, COVER_WIDTH if exhibit.path == COVER else STILL_WIDTH)
    (DOCS / exhibit.path).write_bytes(data)
    print(f"{exhibit.path:<28}{len(data) // 1024:>5} KiB")
    alt = escape(". ".join(" ".join(picture.alt.split()).split(". ")[:2]).replace("|", "/"))
    return exhibit.caption, f'<img src="{exhibit.path}" width="400" alt="{alt}">'


def main() -> None:
    (DOCS / "gallery").mkdir(exist_ok=True)
    lines = [PREFACE]
    for section, exhibits in groupby(EXHIBITS, key=lambda each: each.section):
        lines += [f"## {section}\n", *([f"See [{section.lower()}]({MANUAL[section]}).\n"] if section in MANUAL else [])]
        shown = [hung(each) for each in exhibits]
        for (first, left), (second, right) in zip(shown[::2], shown[1::2], strict=True):
            lines.append(f"| {first} | {second} |\n|---|---|\n| {left} | {right} |\n")
    written = write_map(*realm("epochs")).plain()
    wrapped = "\n".join(fill(line, 80, drop_whitespace=len(line) > 80) for line in written.splitlines()[:TEXT_LINES])
    lines += [
        "## Text only\n",
        "The first map and the start of its lists, for a player who has turned pictures off.\n",
        f"```text\n{wrapped}\n```\n",
    ]
    (DOCS / "gallery.md").write_text("\n".join(lines), encoding="utf-8")
    for stale in set((DOCS / "gallery").glob("*.webp")) - {DOCS / each.path for each in EXHIBITS}:
        stale.unlink()


if __name__ == "__main__":
    main()
