"""What a letter may hold, so that it stays a few lines of text wherever it is shown."""

from hegemon_bot.campaigns.errors import CampaignError
from hegemon_engine.core.player_text import JOINERS, one_line

LONGEST_LETTER = 800
MOST_LINES = 10


def fair_copy(text: str) -> str:
    """Blank lines are dropped, and those past the last allowed run on."""
    lines = [line for line in map(one_line, text.splitlines()) if line.strip(f" {JOINERS}")]
    letter = "\n".join([*lines[: MOST_LINES - 1], " ".join(lines[MOST_LINES - 1 :])]).strip()
    if not letter:
        raise CampaignError("That letter is blank. Write a few words, and send it again.")
    if len(letter) > LONGEST_LETTER:
        raise CampaignError(f"A letter holds {LONGEST_LETTER} characters, and this has {len(letter):,}. Please cut it.")
    return letter
