"""What text written by players may hold, so that it can be seen and keeps to its line."""

import re
import unicodedata

JOINERS = "\N{ZERO WIDTH NON-JOINER}\N{ZERO WIDTH JOINER}"

_MOST_ACCENTS = 4
_BLANKS = re.compile(r"[\s\u115f\u1160\u2800\u3164\uffa0\U0001d159]")
"""With the fillers, which count as letters or signs and show nothing."""
_UNSEEN = re.compile(r"[\u034f\u17b4\u17b5\u180b-\u180f\ufe00-\ufe0d\U000e0100-\U000e01ef]")
_SPRAWLING = re.compile(r"[\u0bf5\u0bf8\u2e3a\u2e3b\ua9c1\ua9c2\ua9c5\ufdfa-\ufdfd\U00012000-\U0001254f]")
"""Single characters as wide as a word or a phrase."""


def one_line(text: str) -> str:
    """Without controls, marks of direction or towers of accents. The joiners that some scripts and emoji need stay."""
    if text.isascii() and text.isprintable():
        return " ".join(text.split())
    kept, accents = [], 0
    for character in _BLANKS.sub(" ", text):
        kind = unicodedata.category(character)
        if kind in ("Cc", "Cf", "Cs") and character not in JOINERS:
            continue
        accents = accents + 1 if kind in ("Mn", "Me", "Cf") else 0
        if accents <= _MOST_ACCENTS:
            kept.append(character)
    return " ".join("".join(kept).split())


def cut_to(text: str, longest: int) -> str:
    return text if len(text) <= longest else f"{text[: longest - 1]}…"


def name_fault(name: str, longest: int) -> str:
    """What is wrong with a name, in words that follow "A city's name". Empty if nothing is."""
    if not 1 <= len(name) <= longest:
        return f"takes 1 to {longest} characters, and that one has {len(name)}"
    if not name.isprintable() or name != one_line(name) or _UNSEEN.search(name) or not any(map(str.isalpha, name)):
        return "needs a letter, and may have no hidden characters, stray spaces or piles of accents"
    if _SPRAWLING.search(name):
        return "may have no character as wide as a word. Spell it out in letters"
    if any(mark in name for mark in '"“”„«»`'):
        return "may have no double quotes or backticks"
    return ""
