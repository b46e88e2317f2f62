"""/city: a city's pages and every order to a city."""

from collections.abc import Iterable
from typing import Any, Literal

from discord import app_commands

from hegemon_bot.chat.client import Interaction
from hegemon_bot.chat.commands.common import Suggestions, Typed, give, open_screen, own_cities, suggesting
from hegemon_bot.chat.council.domestic.cities import cities as cities_page
from hegemon_bot.chat.council.domestic.city import city as city_page
from hegemon_bot.chat.council.domestic.jobs import posting
from hegemon_bot.chat.council.domestic.levelled_city import price_of, use_of
from hegemon_engine.model.cities import LONGEST_NAME, City, Rename, SetFocus, SetJobs
from hegemon_engine.model.production import LONGEST_QUEUE, Build, Buy
from hegemon_engine.model.razing import Raze
from hegemon_engine.model.recruiting import Commission
from hegemon_engine.model.revolts import Quell, Remedy
from hegemon_engine.notation import names
from hegemon_engine.notation.phrases import Phrase, Word
from hegemon_engine.notation.recruiting import commission
from hegemon_engine.rules.building_actions import hindrance
from hegemon_engine.rules.changes import RefusedError
from hegemon_engine.rules.production import options, own_queue, price, workable
from hegemon_engine.view import View
from hegemon_renderer.words.cities import focus_summary, job_summary, price_tag, purpose
from hegemon_renderer.words.names import counted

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
    if view.rules.actions:
        return _to_commission(view, town, view.rules.items)
    keys = options(view, town, after_queue=not town.governors_choice and not given.first)
    return ((f"{view.rules.items[key].name} · {purpose(view, key)}", key) for key in keys)


@suggesting
def _recruitable(view: View, given: Any) -> Suggestions:
    town, troops = _named(view, given.city), view.rules.troops
    if view.rules.actions:
        return _to_commission(view, town, troops)
    return ((f"{troops[key].name} · {purpose(view, key)}", key) for key in options(view, town) if key in troops)


def _to_commission(view: View, town: City, keys: Iterable[str]) -> Suggestions:
    rules = view.rules
    for key in (key for key in keys if not hindrance(view, town, key)):
        use = counted(rules.troops[key].size, "soldier") if key in rules.troops else use_of(rules, key)
        yield f"{rules.items[key].name} · {price_of(rules, key)} · {use}", key


def _commissions(view: View, town: City, item: str, times: int = 1) -> list[Commission]:
    """With no level named it is the one that applies, as on a sheet."""
    quoted = (Word(name, "", quoted=True, gap=" ") for name in (view.grid.label(town.tile), item))
    order = commission(view, Phrase(tuple(quoted)))
    assert isinstance(order, Commission)
    if times > 1 and order.item not in view.rules.troops:
        raise RefusedError("A city has one of each building. Leave the number out.")
    return [order] * times


def _require_governors(view: View, what: str) -> None:
    if view.rules.actions:
        raise RefusedError(
            f"Cities in {view.rules.name} have no {what}. /city build and /city recruit are done at once, "
            "and /orders cancel takes them back."
        )


def _ordered(view: View, city: str, item: str, times: int, *, first: bool = False) -> Build | list[Commission]:
    town = _named(view, city)
    if view.rules.actions:
        return _commissions(view, town, item, times)
    key = names.item(view, item)
    queue, added = own_queue(view, town), (key,) * times
    if not first:
        return Build(town.tile, queue + added)
    return Build(town.tile, added + tuple(each for each in queue if each != key or key not in view.rules.structures))


@suggesting
def _queued(view: View, given: Any) -> Suggestions:
    return ((view.rules.items[key].name, key) for key in dict.fromkeys(own_queue(view, _named(view, given.city))))


@suggesting
def _for_sale(view: View, given: Any) -> Suggestions:
    town = _named(view, given.city)
    if view.rules.actions:
        return _to_commission(view, town, view.rules.items)
    return ((price_tag(view, town, key), key) for key in options(view, town) if price(view, town, key))


@suggesting
def _focuses(view: View, _: object) -> Suggestions:
    _require_governors(view, "governors")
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
    """Add something to a city's queue or, in a game without queues, build or upgrade it at once."""
    await give(interaction, lambda view: _ordered(view, city, item, times, first=first))


@group.command()
@app_commands.describe(city=_CITY, troop="What to raise", units="How many units of it")
@app_commands.autocomplete(city=own_cities, troop=_recruitable)
async def recruit(
    interaction: Interaction, city: Typed, troop: Typed, units: app_commands.Range[int, 1, LONGEST_QUEUE] = 1
) -> None:
    """Raise troops in a city: through its queue or, in a game without queues, at once."""

    def order(view: View) -> Build | list[Commission]:
        made = _ordered(view, city, troop, units)
        if (key := made.items[-1] if isinstance(made, Build) else made[0].item) not in view.rules.troops:
            raise RefusedError(f"{view.rules.items[key].name} is no troop. Order it with /city build.")
        return made

    await give(interaction, order)


@group.command()
@app_commands.describe(city=_CITY, item="Something in its queue")
@app_commands.autocomplete(city=own_cities, item=_queued)
async def remove(interaction: Interaction, city: Typed, item: Typed) -> None:
    """Take something off a city's queue."""

    def order(view: View) -> Build:
        _require_governors(view, "queues")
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

    def order(view: View) -> Build:
        _require_governors(view, "queues")
        return Build(names.city(view, city), ())

    await give(interaction, order)


@group.command()
@app_commands.describe(city=_CITY, item="What to buy; the head of the queue if you name nothing")
@app_commands.autocomplete(city=own_cities, item=_for_sale)
async def buy(interaction: Interaction, city: Typed, item: Typed | None = None) -> None:
    """Pay gold to have something at once."""

    def order(view: View) -> Buy | list[Commission]:
        town = _named(view, city)
        if item and view.rules.actions:
            return _commissions(view, town, item)
        if not item and not town.queue:
            raise RefusedError(f"{town.name} has nothing queued. Name the item to buy.")
        return Buy(town.tile, names.item(view, item) if item else town.queue[0])

    await give(interaction, order)


@group.command()
@app_commands.describe(city=_CITY, focus="What its governor aims for")
@app_commands.autocomplete(city=own_cities, focus=_focuses)
async def focus(interaction: Interaction, city: Typed, focus: Typed) -> None:
    """Give a city's governor a focus."""

    def order(view: View) -> SetFocus:
        _require_governors(view, "governors")
        return SetFocus(names.city(view, city), "" if names.bare(focus) == _NATIONAL else names.focus(view, focus))

    await give(interaction, order)


@group.command()
@app_commands.describe(city=_CITY, job="The job to set", amount="A number such as 500, a share such as 20%, or auto")
@app_commands.autocomplete(city=own_cities, job=_jobs)
async def jobs(interaction: Interaction, city: Typed, job: Typed, amount: Typed) -> None:
    """Set a job by hand. The governor places everybody else."""

    def order(view: View) -> SetJobs:
        _require_governors(view, "jobs")
        return posting(view, names.city(view, city), names.job(view, job), amount)

    await give(interaction, order)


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


@group.command()
@app_commands.describe(city=_CITY)
@app_commands.autocomplete(city=own_cities)
async def raze(interaction: Interaction, city: Typed) -> None:
    """Loot and destroy a city that you have just conquered."""
    await give(interaction, lambda view: Raze(names.city(view, city)))
