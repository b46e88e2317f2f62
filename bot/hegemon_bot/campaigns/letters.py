"""What a letter may hold, so that it stays a few lines of text wherever it is shown."""

import re
import unicodedata

from hegemon_bot.campaigns.errors import CampaignError

LONGEST_LETTER = 800
MOST_LINES = 10
MOST_LETTERS = 10
"""From one nation to another in a turn."""

_MOST_ACCENTS = 4
_JOINERS = "\N{ZERO WIDTH NON-JOINER}\N{ZERO WIDTH JOINER}"


def one_line(text: str) -> str:
    """Without controls, marks of direction or towers of accents. The joiners that some scripts and emoji need stay."""
    kept, accents = [], 0
    for character in re.sub(r"\s", " ", text):
        kind = unicodedata.category(character)
        if kind in ("Cc", "Cf", "Cs") and character not in _JOINERS:
            continue
        accents = accents + 1 if kind in ("Mn", "Me", "Cf") else 0
        if accents <= _MOST_ACCENTS:
            kept.append(character)
    return " ".join("".join(kept).split())


def fair_copy(text: str) -> str:
    """Blank lines are dropped, and those past the last allowed run on."""
    lines = [line for line in map(one_line, text.splitlines()) if line.strip(f" {_JOINERS}")]
    letter = "\n".join([*lines[: MOST_LINES - 1], " ".join(lines[MOST_LINES - 1 :])]).strip()
    if not letter:
        raise CampaignError("That letter is blank. Write a few words, and send it again.")
    if len(letter) > LONGEST_LETTER:
        raise CampaignError(f"A letter holds {LONGEST_LETTER} characters, and this has {len(letter):,}. Please cut it.")
    return letter
