"""/city: a city's pages and every order to a city."""

from typing import Any, Literal

from discord import app_commands

from hegemon_bot.chat.client import Interaction
from hegemon_bot.chat.commands.typed import Suggestions, Typed, give, open_screen, own_cities, suggesting
from hegemon_bot.chat.council.domestic.cities import cities as cities_page
from hegemon_bot.chat.council.domestic.city import city as city_page
from hegemon_bot.chat.council.domestic.jobs import posting
from hegemon_engine.model.cities import LONGEST_NAME, City, Rename, SetFocus
from hegemon_engine.model.production import LONGEST_QUEUE, Build, Buy
from hegemon_engine.model.revolts import Quell, Remedy
from hegemon_engine.notation import names
from hegemon_engine.rules.changes import RefusedError
from hegemon_engine.rules.production import options, own_queue, price, workable
from hegemon_engine.view import View
from hegemon_renderer.words.cities import focus_summary, job_summary, price_tag, purpose

group = app_commands.Group(name="city", description="See your cities and give them orders.")

_CITY = "Its name or coordinates"
_NATIONAL = "national"


def _named(view: View, typed: str | None) -> City:
    if not typed:
        raise RefusedError("Name a city first.")
    return view.cities[names.city(view, typed)]


@suggesting
def _buildable(view: View, given: Any) -> Suggestions:
    town = _named(view, given.city)
    keys = options(view, town, after_queue=not town.governors_choice and not given.first)
    return ((f"{view.rules.items[key].name} · {purpose(view, key)}", key) for key in keys)


@suggesting
def _queued(view: View, given: Any) -> Suggestions:
    return ((view.rules.items[key].name, key) for key in dict.fromkeys(own_queue(view, _named(view, given.city))))


@suggesting
def _for_sale(view: View, given: Any) -> Suggestions:
    town = _named(view, given.city)
    return ((price_tag(view, town, key), key) for key in options(view, town) if price(view, town, key))


@suggesting
def _focuses(view: View, _: object) -> Suggestions:
    yield "National · follows the nation's policy", _NATIONAL
    yield from ((f"{each.name} · {focus_summary(view.rules, key)}", key) for key, each in view.rules.focuses.items())


@suggesting
def _jobs(view: View, _: object) -> Suggestions:
    return ((f"{each.name} · {job_summary(view.rules, key)}", key) for key, each in view.rules.jobs.items())


@group.command(name="list")
async def list_(interaction: Interaction) -> None:
    """Your cities, the most troubled first."""
    await open_screen(interaction, cities_page())


@group.command()
@app_commands.describe(city=_CITY)
@app_commands.autocomplete(city=own_cities)
async def show(interaction: Interaction, city: Typed) -> None:
    """Open a city's page."""
    await open_screen(interaction, lambda view: city_page(names.city(view, city)))


@group.command()
@app_commands.describe(
    city=_CITY, item="A troop, building or wonder", first="Put it at the head of the queue", times="How many to build"
)
@app_commands.autocomplete(city=own_cities, item=_buildable)
async def build(
    interaction: Interaction,
    city: Typed,
    item: Typed,
    first: bool = False,
    times: app_commands.Range[int, 1, LONGEST_QUEUE] = 1,
) -> None:
    """Add something to a city's queue."""

    def order(view: View) -> Build:
        town, key = _named(view, city), names.item(view, item)
        queue, added = own_queue(view, town), (key,) * times
        if not first:
            return Build(town.tile, queue + added)
        return Build(
            town.tile, added + tuple(each for each in queue if each != key or key not in view.rules.structures)
        )

    await give(interaction, order)


@group.command()
@app_commands.describe(city=_CITY, item="Something in its queue")
@app_commands.autocomplete(city=own_cities, item=_queued)
async def remove(interaction: Interaction, city: Typed, item: Typed) -> None:
    """Take something off a city's queue."""

    def order(view: View) -> Build:
        town, key = _named(view, city), names.item(view, item)
        if key not in (queue := list(own_queue(view, town))):
            raise RefusedError(f"You have not queued {view.rules.items[key].name} in {town.name}.")
        queue.remove(key)
        return Build(town.tile, workable(view, town, queue))

    await give(interaction, order)


@group.command()
@app_commands.describe(city=_CITY)
@app_commands.autocomplete(city=own_cities)
async def clear(interaction: Interaction, city: Typed) -> None:
    """Empty a city's queue and leave it to the governor."""
    await give(interaction, lambda view: Build(names.city(view, city), ()))


@group.command()
@app_commands.describe(city=_CITY, item="What to buy; the head of the queue if you name nothing")
@app_commands.autocomplete(city=own_cities, item=_for_sale)
async def buy(interaction: Interaction, city: Typed, item: Typed | None = None) -> None:
    """Pay gold to have something at once."""

    def order(view: View) -> Buy:
        town = _named(view, city)
        if not item and not town.queue:
            raise RefusedError(f"{town.name} has nothing queued. Name the item to buy.")
        return Buy(town.tile, names.item(view, item) if item else town.queue[0])

    await give(interaction, order)


@group.command()
@app_commands.describe(city=_CITY, focus="What its governor aims for")
@app_commands.autocomplete(city=own_cities, focus=_focuses)
async def focus(interaction: Interaction, city: Typed, focus: Typed) -> None:
    """Give a city's governor a focus."""
    national = names.bare(focus) == _NATIONAL
    await give(interaction, lambda view: SetFocus(names.city(view, city), "" if national else names.focus(view, focus)))


@group.command()
@app_commands.describe(city=_CITY, job="The job to set", amount="A number such as 500, a share such as 20%, or auto")
@app_commands.autocomplete(city=own_cities, job=_jobs)
async def jobs(interaction: Interaction, city: Typed, job: Typed, amount: Typed) -> None:
    """Set a job by hand. The governor places everybody else."""
    await give(interaction, lambda view: posting(view, names.city(view, city), names.job(view, job), amount))


@group.command()
@app_commands.describe(city=_CITY, name="Its new name")
@app_commands.autocomplete(city=own_cities)
async def rename(interaction: Interaction, city: Typed, name: app_commands.Range[str, 1, LONGEST_NAME]) -> None:
    """Give a city another name."""
    await give(interaction, lambda view: Rename(names.city(view, city), " ".join(name.split())))


@group.command()
@app_commands.describe(city=_CITY, by="Force kills some of its people; agreement costs part of its output for a while")
@app_commands.autocomplete(city=own_cities)
async def quell(interaction: Interaction, city: Typed, by: Literal["force", "agreement"]) -> None:
    """End a city's revolt."""
    await give(interaction, lambda view: Quell(names.city(view, city), Remedy(by)))
