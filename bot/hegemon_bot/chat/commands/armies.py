"""/army and /settler."""

from collections.abc import Callable, Iterator
from typing import Any

from discord import app_commands
from discord.app_commands import Range

from hegemon_bot.chat.client import Interaction
from hegemon_bot.chat.commands.typed import Autocomplete, Suggestions, Typed, give, open_screen, own_cities, suggesting
from hegemon_bot.chat.council.military import regrouping
from hegemon_bot.chat.council.military.army import army as army_page
from hegemon_bot.chat.council.military.compass import compass
from hegemon_bot.chat.council.military.roster import armies as army_list
from hegemon_engine.ai.sites import city_sites, outpost_sites, quality
from hegemon_engine.core.grid import Tile
from hegemon_engine.model.armies import Army, Explore, Fortify, Halt, March, Merge, Pursue, Split, Strike
from hegemon_engine.model.settlers import Automate, Found, Gather, Improve, Join
from hegemon_engine.notation import names
from hegemon_engine.rules.armies import arm_of, army_name, can_attack, enemies_at, is_settler, strike_range
from hegemon_engine.rules.diplomacy import nation_name
from hegemon_engine.rules.settlers import work_obstacle
from hegemon_engine.rules.works import best_works
from hegemon_engine.view import View
from hegemon_renderer.words.armies import duty
from hegemon_renderer.words.orders import troops

army_group = app_commands.Group(name="army", description="Give orders to your armies and fleets.")
settler_group = app_commands.Group(name="settler", description="Found cities and improve the land.")

_ARMY, _SETTLER = "Its number", "Their number"
_PLACE = "A city's name, or coordinates such as K12"
_SITE = "Coordinates such as K12. Leave it out for where they stand"


def _army(view: View, typed: str) -> Army:
    return view.armies[names.army(view, typed)]


def _site(view: View, settler: str, typed: str | None) -> Tile:
    return names.tile(view, typed) if typed else _army(view, settler).tile


def _arm(view: View, army: Army) -> str:
    return arm_of(view.rules.troops[army.regiments[0].troop])


def _suggest(view: View, army: Army) -> tuple[str, str]:
    return f"{army_name(view.rules, army)} · {duty(view, army)} · {troops(view.rules, army.regiments)}", str(army.id)


def _own(fits: Callable[[View, Army], object]) -> Autocomplete:
    return suggesting(lambda view, _: (_suggest(view, army) for army in view.armies.values() if fits(view, army)))


any_army = _own(lambda *_: True)
own_settlers = _own(lambda view, army: is_settler(view.rules, army))
own_soldiers = _own(lambda view, army: _arm(view, army) == "Soldiers")
own_fighters = _own(lambda view, army: can_attack(view.rules, army))
own_missiles = _own(lambda view, army: strike_range(view.rules, army))


def _chosen(view: View, options: Any) -> Army | None:
    """The army that the command already names, if it does."""
    return view.armies.get(names.army_number(options.army or options.settler or "") or 0)


def _places(view: View, options: Any, fits: Callable[[Tile], object]) -> Iterator[tuple[str, str]]:
    """Known cities and foreign armies, the nearest to the chosen army first."""
    known = {
        seen.tile: f"{nation_name(view, seen.owner)}: {troops(view.rules, seen.regiments)}"
        for seen in view.foreign_armies
    }
    known |= {tile: f"{city.name} ({nation_name(view, city.owner)})" for tile, city in view.foreign_cities.items()}
    known |= {tile: city.name for tile, city in view.cities.items()}
    army = _chosen(view, options)
    for tile in sorted(filter(fits, known), key=lambda tile: view.grid.distance(army.tile, tile) if army else 0):
        yield f"{known[tile][:90]} · {view.grid.label(tile)}", view.grid.label(tile)


def _typed_tile(view: View, options: Any) -> Iterator[tuple[str, str]]:
    """Coordinates that are being typed are offered back."""
    if (tile := view.grid.find(names.bare(options.to or options.at or ""))) is not None:
        yield _with_terrain(view, tile)


def _with_terrain(view: View, tile: Tile) -> tuple[str, str]:
    terrain = view.rules.terrain_list[view.land.terrain[tile]].name if view.land.explored(tile) else "unexplored"
    return f"{view.grid.label(tile)} · {terrain}", view.grid.label(tile)


@suggesting
def places(view: View, options: Any) -> Suggestions:
    return (*_typed_tile(view, options), *_places(view, options, lambda _: True))


@suggesting
def enemy_places(view: View, options: Any) -> Suggestions:
    return _places(view, options, lambda tile: enemies_at(view, tile))


@suggesting
def enemy_armies(view: View, options: Any) -> Suggestions:
    held = {seen.tile for seen in view.foreign_armies}
    return _places(view, options, lambda tile: tile in held and enemies_at(view, tile))


@suggesting
def founding_sites(view: View, options: Any) -> Suggestions:
    yield from _typed_tile(view, options)
    for tile, worth in city_sites(view, _chosen(view, options)):
        yield f"{view.grid.label(tile)} · {quality(worth)} land for a city", view.grid.label(tile)


@suggesting
def work_sites(view: View, options: Any) -> Suggestions:
    """Where the named work would be of most use."""
    yield from _typed_tile(view, options)
    if (settlers := _chosen(view, options)) and options.work:
        key = names.improvement(view, options.work)
        for tile, work in (*best_works(view, settlers), *outpost_sites(view, settlers)):
            if work == key:
                yield _with_terrain(view, tile)


@suggesting
def companions(view: View, options: Any) -> Suggestions:
    army = _army(view, options.army or "")
    alike = (other for other in view.armies.values() if other.id != army.id and _arm(view, other) == _arm(view, army))
    return (_suggest(view, other) for other in alike if other.tile == army.tile)


@suggesting
def troop_types(view: View, options: Any) -> Suggestions:
    counts = regrouping.muster(_army(view, options.army or ""))
    return ((f"{view.rules.troops[troop].name} · {count:,}", troop) for troop, count in counts.items())


@suggesting
def known_works(view: View, options: Any) -> Suggestions:
    """Those that suit the tile, if one is named."""
    works = {key: work for key, work in view.rules.improvements.items() if work.tech in ("", *view.nation.technologies)}
    if options.at:
        tile = names.tile(view, options.at)
        works = {key: works[key] for key in works if not work_obstacle(view.rules, view.land, view.nation, tile, key)}
    return ((work.name, key) for key, work in works.items())


@army_group.command(name="list")
async def list_armies(interaction: Interaction) -> None:
    """See all your armies and settlers, the idle first."""
    await open_screen(interaction, army_list())


@army_group.command(name="show")
@app_commands.describe(army=_ARMY)
@app_commands.autocomplete(army=any_army)
async def show_army(interaction: Interaction, army: Typed) -> None:
    """Open an army's map, with its targets and all its orders."""
    await open_screen(interaction, lambda view: army_page(names.army(view, army)))


@army_group.command()
@app_commands.describe(army=_ARMY, to=f"{_PLACE}. Leave it out to point on the map")
@app_commands.autocomplete(army=any_army, to=places)
async def march(interaction: Interaction, army: Typed, to: Typed | None = None) -> None:
    """Go to a place, attacking any enemy there or in the way."""
    if to is None:
        await open_screen(interaction, lambda view: compass(names.army(view, army), _army(view, army).tile, 1))
    else:
        await give(interaction, lambda view: March(names.army(view, army), names.tile(view, to)))


@army_group.command()
@app_commands.describe(army=_ARMY, at="Where the enemy is now")
@app_commands.autocomplete(army=own_fighters, at=enemy_armies)
async def pursue(interaction: Interaction, army: Typed, at: Typed) -> None:
    """Follow and attack an enemy that you can see."""
    await give(interaction, lambda view: Pursue(names.army(view, army), names.tile(view, at)))


@army_group.command()
@app_commands.describe(army=_ARMY, at=_PLACE)
@app_commands.autocomplete(army=own_missiles, at=enemy_places)
async def strike(interaction: Interaction, army: Typed, at: Typed) -> None:
    """Launch a nuclear missile."""
    await give(interaction, lambda view: Strike(names.army(view, army), names.tile(view, at)))


@army_group.command()
@app_commands.describe(army=_ARMY)
@app_commands.autocomplete(army=own_soldiers)
async def fortify(interaction: Interaction, army: Typed) -> None:
    """Dig in where it stands."""
    await give(interaction, lambda view: Fortify(names.army(view, army)))


@army_group.command()
@app_commands.describe(army=_ARMY)
@app_commands.autocomplete(army=any_army)
async def halt(interaction: Interaction, army: Typed) -> None:
    """Drop whatever it is doing."""
    await give(interaction, lambda view: Halt(names.army(view, army)))


@army_group.command()
@app_commands.describe(army=_ARMY)
@app_commands.autocomplete(army=any_army)
async def explore(interaction: Interaction, army: Typed) -> None:
    """Explore until nothing is left in reach."""
    await give(interaction, lambda view: Explore(names.army(view, army)))


@army_group.command()
@app_commands.describe(army=_ARMY, troop="Who leaves. Leave it out to choose", soldiers="How many. By default, all")
@app_commands.autocomplete(army=any_army, troop=troop_types)
async def split(
    interaction: Interaction, army: Typed, troop: Typed | None = None, soldiers: Range[int, 1, 10**8] | None = None
) -> None:
    """Send some soldiers off as a new army."""

    def read(view: View) -> Split:
        chosen = _army(view, army)
        counts = regrouping.muster(chosen)
        key = names.troop(view, troop) if troop else max(counts, key=counts.__getitem__)
        return Split(chosen.id, view.nation.next_army, ((key, soldiers or counts.get(key, 1)),))

    if troop or soldiers:
        await give(interaction, read)
    else:
        await open_screen(interaction, lambda view: regrouping.split(names.army(view, army)))


@army_group.command()
@app_commands.describe(army=_ARMY, into="Another on the same tile, which keeps its number and its task")
@app_commands.autocomplete(army=any_army, into=companions)
async def merge(interaction: Interaction, army: Typed, into: Typed) -> None:
    """Join two armies into one."""
    await give(interaction, lambda view: Merge(names.army(view, army), names.army(view, into)))


@army_group.command()
@app_commands.describe(army=_ARMY)
@app_commands.autocomplete(army=any_army)
async def disband(interaction: Interaction, army: Typed) -> None:
    """Send its soldiers home for good. You are asked first."""
    await open_screen(interaction, lambda view: regrouping.disband(names.army(view, army)))


@settler_group.command(name="show")
@app_commands.describe(settler=_SETTLER)
@app_commands.autocomplete(settler=own_settlers)
async def show_settler(interaction: Interaction, settler: Typed) -> None:
    """Open the settlers' map, with the best sites and all their orders."""
    await open_screen(interaction, lambda view: army_page(names.army(view, settler)))


@settler_group.command()
@app_commands.describe(settler=_SETTLER, at=_SITE, name="Leave it out for your civilization's next name")
@app_commands.autocomplete(settler=own_settlers, at=founding_sites)
async def found(interaction: Interaction, settler: Typed, at: Typed | None = None, name: Typed | None = None) -> None:
    """Found a city."""
    called = " ".join((name or "").split())
    await give(interaction, lambda view: Found(names.army(view, settler), _site(view, settler, at), called))


@settler_group.command()
@app_commands.describe(settler=_SETTLER, work="What to make", at=_SITE)
@app_commands.autocomplete(settler=own_settlers, work=known_works, at=work_sites)
async def improve(interaction: Interaction, settler: Typed, work: Typed, at: Typed | None = None) -> None:
    """Make a road, a mine, an outpost or any other work."""

    def read(view: View) -> Improve:
        return Improve(names.army(view, settler), _site(view, settler, at), names.improvement(view, work))

    await give(interaction, read)


@settler_group.command()
@app_commands.describe(settler=_SETTLER)
@app_commands.autocomplete(settler=own_settlers)
async def automate(interaction: Interaction, settler: Typed) -> None:
    """Improve and clean your land until told otherwise."""
    await give(interaction, lambda view: Automate(names.army(view, settler)))


@settler_group.command()
@app_commands.describe(settler=_SETTLER, city="One of your cities")
@app_commands.autocomplete(settler=own_settlers, city=own_cities)
async def join(interaction: Interaction, settler: Typed, city: Typed) -> None:
    """Become part of a city's people."""
    await give(interaction, lambda view: Join(names.army(view, settler), names.city(view, city)))


@settler_group.command()
@app_commands.describe(settler=_SETTLER, people="How many more to take on")
@app_commands.autocomplete(settler=own_settlers)
async def gather(interaction: Interaction, settler: Typed, people: Range[int, 1, 10**8]) -> None:
    """Take on more people from the city they stand in."""
    await give(interaction, lambda view: Gather(names.army(view, settler), people))
