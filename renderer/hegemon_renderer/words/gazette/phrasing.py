"""Stories, and the turn of phrase that changes from one gazette to the next."""

from collections import Counter
from collections.abc import Iterable
from string import Formatter
from typing import NamedTuple

from hegemon_engine.core.grid import Tile
from hegemon_engine.view import View
from hegemon_renderer.words.spans import Part, Text, sentence, series, strong, text

MINOR = 30
"""A story of less weight goes in small print."""
_MOST_NAMED = 6
_NEAR = 4


class Story(NamedTuple):
    emoji: str
    weight: int
    """From 0 to about 100, for the fall of a nation."""
    text: Text
    title: Text = ()
    """A few words to stand over it, if it leads the page."""
    tile: Tile | None = None


class Pen:
    """Writes one gazette. No roll is made: the turn decides, so a gazette reads the same whenever it is written."""

    def __init__(self, view: View) -> None:
        self.view = view
        self._uses: Counter[str] = Counter()

    def phrase(self, phrases: str, **parts: Part) -> Text:
        """One of several phrases parted by "|", with its fields filled.

        Each turn begins one further along, and each use within a turn goes on by two. So an odd number of phrases
        are all used before any comes again, and none is the first in two gazettes running.
        """
        choices = phrases.split("|")
        choice = choices[(self.view.turn + 2 * self._uses[phrases]) % len(choices)]
        self._uses[phrases] += 1
        pieces = Formatter().parse(choice)
        return text(*(each for words, field, *_ in pieces for each in (words, parts[field] if field else "")))

    def story(self, emoji: str, weight: int, titles: str, phrases: str, at: Tile | None = None, **parts: Part) -> Story:
        title = sentence(self.phrase(titles, **parts), end="")
        return Story(emoji, weight, sentence(self.phrase(phrases, **parts)), title, at)

    def landmark(self, tile: Tile) -> Text:
        """As in "near Rome" if the reader knows a city there, or else "at K12"."""
        view = self.view
        names = {at: city.name for at, city in view.foreign_cities.items()}
        names |= {at: city.name for at, city in view.cities.items()}
        near = next((at for at in view.grid.within(tile, _NEAR) if at in names), None)
        if near is None:
            return text("at ", strong(view.grid.label(tile)))
        return text("at " if near == tile else "near ", strong(names[near]))


def few(parts: Iterable[Part]) -> Text:
    """A series that counts what would make it tedious."""
    listed = list(dict.fromkeys(parts))
    if len(listed) > _MOST_NAMED + 1:
        listed[_MOST_NAMED:] = [f"{len(listed) - _MOST_NAMED} more"]
    return series(listed)
