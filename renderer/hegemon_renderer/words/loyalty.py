"""A city's loyalty in words: where it stands, who else courts it, its families and what it asks."""

from hegemon_engine.core.grid import Tile
from hegemon_engine.model.base import FREE, NOBODY
from hegemon_engine.model.cities import City, CitySighting, Family
from hegemon_engine.model.loyalty import Quest
from hegemon_engine.rules.garrisons import postings_of
from hegemon_engine.rules.loyalty import coming_change, holding_force, level_of, loyalty_in
from hegemon_engine.rules.nobles import is_pleased
from hegemon_engine.ruleset.loyalty import LoyaltyRules
from hegemon_engine.view import View
from hegemon_renderer.words.breakdowns import Figure, summed
from hegemon_renderer.words.names import counted, people, peoples, place, points
from hegemon_renderer.words.spans import Text, sentence, strong, text

_HINTS = {
    "ahead": " stand higher here than you",
    "close": " stand about as high here as you",
    "behind": " trail you here",
}


def loyalty_word(law: LoyaltyRules, loyalty: int, *, own: bool = True) -> str:
    """Only toward its owner does a city seethe."""
    if loyalty <= -law.near_zero:
        return "Seething" if own and loyalty <= law.seething else "Resistant"
    steps = ((law.founded, "Steadfast"), (law.devoted, "Loyal"), (law.near_zero, "Friendly"))
    return next((word for least, word in steps if loyalty >= least), "Indifferent")


def loyalty_text(view: View, city: City | CitySighting) -> str:
    """Toward the viewer, as in "Loyal (+45)"; empty where the ruleset has no loyalty."""
    if not (law := view.rules.loyalty):
        return ""
    loyalty = loyalty_in(view, city)
    return f"{loyalty_word(law, loyalty, own=city.owner == view.nation.id)} ({points(loyalty)})"


def loyalty_figure(view: View, city: City | CitySighting) -> Figure | None:
    """With the level that it drifts toward and this turn's change, line by line."""
    if not (law := view.rules.loyalty):
        return None
    if isinstance(city, City):
        meaning = (
            f"At {points(law.seething)} it revolts. It goes over to a nation that stands at {points(law.devoted)} and "
            f"{law.margin} above you, unless it is your capital "
            f"or {holding_force(law, city.people):,} soldiers hold it."
        )
        if city.occupied:
            meaning += (
                f" It was won by arms: below {points(law.near_zero)}, it goes free if no army of yours is on its land."
            )
    else:
        held = "" if city.owner == FREE else ", unless it is a capital or strongly held"
        meaning = (
            f"It comes over to you at {points(law.devoted)}, if that is {law.margin} above every other nation{held}. "
            f"Bribes, propaganda{', its families' * bool(view.rules.nobles)} and services to it all help."
        )
    sums = (
        summed("It drifts toward", level_of(view, city), whole=True, signed=True),
        summed("Change this turn", coming_change(view, city), whole=True, signed=True),
    )
    return Figure("loyalty", "Loyalty", loyalty_text(view, city), sums, meaning, "concept:loyalty")


def suitor_lines(view: View, tile: Tile) -> list[Text]:
    """The other nations that a city thinks well of, the most dangerous first."""
    suitors = view.suitors.get(tile, ())
    groups = (([each.nation for each in suitors if each.hint == hint], words) for hint, words in _HINTS.items())
    return [sentence(peoples(view, nations), words) for nations, words in groups if nations]


def family_line(view: View, city: City | CitySighting, family: Family) -> Text:
    """As in "House Varro favours you (54). Wish: A Temple (not met)." Only an owner knows whether it is met."""
    patron = "you" if family.patron == view.nation.id else people(view, family.patron)
    favour = " favours nobody" if family.patron == NOBODY else text(" favours ", patron, f" ({family.favour})")
    met = ""
    if isinstance(city, City):
        met = " (met)" if is_pleased(view, city, postings_of(view)[city.tile], family) else " (not met)"
    wish = view.rules.wishes[family.wish].name
    return sentence(strong(f"House {family.name}"), favour, f". Wish: {wish}{met}")


def quest_task(view: View, quest: Quest) -> str:
    """What follows "asks you to"."""
    if quest.task == "goods":
        return f"send {quest.amount:,} {quest.good}"
    if quest.task == "guard":
        return f"station {counted(quest.amount, 'soldier')} on its land"
    return f"kill {counted(quest.amount, 'marauder')}" + (
        "" if quest.lair is None else f" at {place(view, quest.lair)}"
    )


def quest_line(view: View, tile: Tile, quest: Quest, name: str = "") -> Text:
    reward = f", for {points(view.rules.quests.reward)} loyalty" if view.rules.quests else ""
    plea = f" asks you to {quest_task(view, quest)} by turn {quest.until}{reward}"
    return sentence(strong(name or place(view, tile)), plea)
