"""The name of something to build, as a sentence needs it. Rulesets give no grammar, so the spelling decides."""

import re

from hegemon_engine.ruleset.buildings import Item, Wonder
from hegemon_engine.ruleset.warfare import Troop

_UNCOUNTED = re.compile(r"([^su]s|men|Armou?r|Transit|Defen[cs]e)$")
_VOWEL = re.compile(r"(?!Uni|Eu)[AEIOU]")


def with_article(item: Item) -> str:
    """As in "a Settler", "an Aqueduct", "Pikemen" and "the Pyramids"."""
    name = item.name
    if isinstance(item, Wonder):
        return name if "'" in name or name.startswith("The ") else f"the {name}"
    if _UNCOUNTED.search(name) or (isinstance(item, Troop) and name.endswith("ry")):
        return name
    return f"{'an' if _VOWEL.match(name) else 'a'} {name}"
