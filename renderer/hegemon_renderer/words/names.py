"""What things are called in a sentence."""

from collections.abc import Iterable, Mapping

from hegemon_engine.core.grid import Tile
from hegemon_engine.core.numbers import Milli, figure, listing
from hegemon_engine.model.armies import ArmyId
from hegemon_engine.model.base import FREE, NationId
from hegemon_engine.model.battle import Battle, Combatant
from hegemon_engine.model.nations import Rates
from hegemon_engine.rules.armies import army_name
from hegemon_engine.rules.diplomacy import nation_name
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.view import View
from hegemon_renderer.words.spans import Text, series, strong, text


def people(view: View, nation: NationId) -> Text:
    """As in "the Romans" or "the Aldermarkers": always plural, so that one verb suits every nation."""
    return text("the ", strong(nation_name(view, nation)))


def fighters_name(view: View, battle: Battle, side: Combatant) -> str:
    """The free peoples are barbarians in the field, but guards where they defend a city."""
    guards = side.nation == FREE and battle.city and not side.attacking
    return "city guards" if guards else nation_name(view, side.nation)


def fighters(view: View, battle: Battle, sides: Iterable[Combatant]) -> list[Text]:
    """Each people once, and like `people` always plural."""
    return [text("the ", strong(name)) for name in dict.fromkeys(fighters_name(view, battle, side) for side in sides)]


def peoples(view: View, nations: Iterable[NationId]) -> Text:
    return series(people(view, nation) for nation in nations)


def place(view: View, tile: Tile) -> str:
    """A known city's name, or else coordinates."""
    city = view.cities.get(tile) or view.foreign_cities.get(tile)
    return city.name if city else view.grid.label(tile)


def army_called(view: View, number: ArmyId) -> str:
    """One that is gone is an "Army", whatever it was."""
    return army_name(view.rules, view.armies[number]) if number in view.armies else f"Army {number}"


def troop_name(rules: Ruleset, troop: str, count: int) -> str:
    kind = rules.troops[troop]
    return f"{kind.name}s" if kind.settles and count != 1 and not kind.name.endswith("s") else kind.name


def soldiers(rules: Ruleset, troop: str, count: int) -> str:
    return f"{count:,} {troop_name(rules, troop, count)}"


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def persons(count: int) -> str:
    return counted(count, "person", "people")


def goods(amounts: Mapping[str, Milli], *, signed: bool = False) -> str:
    """As in "40 gold and 2.5 wood", leaving out what is nought."""
    return listing(f"{figure(amount, signed=signed)} {resource}" for resource, amount in amounts.items() if amount)


def points(amount: int) -> str:
    """With its sign, unless it is nought."""
    return f"{amount:+,}".replace("-", "−") if amount else "0"


def split_of(rates: Rates) -> str:
    return f"{rates.tax}% tax, {rates.science}% science and {rates.luxury}% luxury"
