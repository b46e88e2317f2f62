"""Writes an order as the line that reads back as it."""

from collections.abc import Callable, Mapping
from typing import Any

from hegemon_engine.core.grid import Tile
from hegemon_engine.model import armies, cities, diplomacy, nations, production, research, revolts, settlers
from hegemon_engine.model.base import NationId
from hegemon_engine.model.orders import Order
from hegemon_engine.notation import names
from hegemon_engine.view import View

# Words that mean something between a verb and the end of its line, so a name that is one needs quotes.
_KEYWORDS = frozenset(
    {"and", "as", "at", "by", "for", "here", "in", "into", "of", "on", "revolt", "the", "then", "to", "toward"}
    | {"towards", "with", "city", "nothing", "none", "clear", "auto", "automatic", "governor", "national", "default"}
)


def write(view: View, order: Order) -> str:
    """The view must be as it stood just before the order, since cities go by the names they had then."""
    return _LINES[type(order)](view, order)


def _place(view: View, tile: Tile) -> str:
    """A city's name if it picks out that city alone, or else coordinates."""
    city = view.cities.get(tile) or view.foreign_cities.get(tile)
    if not city or names.cities_called(view, city.name, foreign=True) != [tile]:
        return view.grid.label(tile)
    return city.name if city.name.isalpha() and names.bare(city.name) not in _KEYWORDS else f'"{city.name}"'


def _entry(table: Mapping[str, names.Named], key: str) -> str:
    name = table[key].name.lower()
    simple = all(word.replace("'", "").replace(".", "").isalpha() for word in name.split())
    if simple and not {"and", "then", "with"} & set(name.split()) and names.entry(name, "entry", table) == key:
        return name
    return f'"{key}"'


def _nation(view: View, nation: NationId) -> str:
    name = view.standings[nation].name
    return name if name.isalpha() else f'"{name}"'


def _split(view: View, order: armies.Split) -> str:
    leaving = ", ".join(f"{count} {_entry(view.rules.troops, troop)}" for troop, count in order.troops)
    return f"split {order.army} into {order.into}: {leaving}"


def _found(view: View, order: settlers.Found) -> str:
    return f"found {order.army} at {view.grid.label(order.tile)}" + (f' as "{order.name}"' if order.name else "")


def _improve(view: View, order: settlers.Improve) -> str:
    return (
        f"improve {order.army} at {view.grid.label(order.tile)}: {_entry(view.rules.improvements, order.improvement)}"
    )


def _build(view: View, order: production.Build) -> str:
    items = ", ".join(_entry(view.rules.items, item) for item in order.items)
    return f"build {_place(view, order.city)}: {items or 'nothing'}"


def _focus(view: View, order: cities.SetFocus) -> str:
    return f"focus {_place(view, order.city)}: {_entry(view.rules.focuses, order.focus) if order.focus else 'national'}"


def _jobs(view: View, order: cities.SetJobs) -> str:
    posts = ", ".join(f"{p.amount}{'%' if p.share else ''} {_entry(view.rules.jobs, p.job)}" for p in order.posts)
    return f"jobs {_place(view, order.city)}: {posts or 'governor'}"


_LINES: dict[type[Order], Callable[[View, Any], str]] = {
    armies.March: lambda view, order: f"march {order.army} to {_place(view, order.tile)}",
    armies.Pursue: lambda view, order: f"pursue {order.army} at {_place(view, order.tile)}",
    armies.Strike: lambda view, order: f"strike {order.army} at {_place(view, order.tile)}",
    armies.Fortify: lambda view, order: f"fortify {order.army}",
    armies.Halt: lambda view, order: f"halt {order.army}",
    armies.Explore: lambda view, order: f"explore {order.army}",
    armies.Split: _split,
    armies.Merge: lambda view, order: f"merge {order.army} into {order.into}",
    armies.Disband: lambda view, order: f"disband {order.army}",
    settlers.Found: _found,
    settlers.Improve: _improve,
    settlers.Automate: lambda view, order: f"automate {order.army}",
    settlers.Join: lambda view, order: f"join {order.army} to {_place(view, order.city)}",
    settlers.Gather: lambda view, order: f"gather {order.army}: {order.people} people",
    production.Build: _build,
    production.Buy: lambda view, order: f"buy {_place(view, order.city)}: {_entry(view.rules.items, order.item)}",
    cities.SetFocus: _focus,
    cities.SetJobs: _jobs,
    cities.Rename: lambda view, order: f'rename {_place(view, order.city)} to "{order.name}"',
    revolts.Quell: lambda view, order: f"quell {_place(view, order.city)} by {order.remedy}",
    research.Research: lambda view, order: f"research {_entry(view.rules.technologies, order.goal)}",
    nations.SetRates: lambda view, order: f"rates {order.rates.tax} {order.rates.science} {order.rates.luxury}",
    nations.SetPolicy: lambda view, order: f"policy {order.policy}: {order.value}",
    nations.ChangeGovernment: lambda view, order: f"government {_entry(view.rules.governments, order.government)}",
    nations.Launch: lambda view, order: "launch spaceship",
    revolts.StartOver: lambda view, order: "start over",
    diplomacy.DeclareWar: lambda view, order: f"declare war on {_nation(view, order.nation)}",
    diplomacy.Propose: lambda view, order: f"propose {order.stance} to {_nation(view, order.nation)}",
}
