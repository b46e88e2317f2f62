"""A battle in rounds that waits for its player: how the sides stand, and what each choice would do."""

from collections.abc import Iterator

from hegemon_engine.core.numbers import listing
from hegemon_engine.model.battle import NeedsChoice
from hegemon_engine.model.lulls import Aim, Footing, Lull
from hegemon_engine.rules.duel import Line
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.view import View
from hegemon_renderer.words.spans import Report, Section, Text, strong, text

_MOST_KINDS = 6
_BAR = 10


def lull_report(view: View, need: NeedsChoice, lull: Lull) -> Report:
    title = f"Battle at {need.city or view.grid.label(need.tile)}"
    return Report(title, _prompt(view.rules, need, lull), lull_sections(need, lull))


def lull_sections(need: NeedsChoice, lull: Lull) -> tuple[Section, ...]:
    part = "attacking" if need.attacking else "defending"
    sections = (
        Section(f"You, {part} · rating {lull.ours.rating:,}", _side(need.ours, lull.ours)),
        Section(f"The enemy · rating {lull.theirs.rating:,}", _side(need.theirs, lull.theirs)),
        Section("Fallen so far", tuple(_fallen(lull))),
    )
    return tuple(each for each in sections if each.lines)


def aim_label(rules: Ruleset, aim: Aim) -> str:
    return f"{rules.roles[aim.role].name} first" if aim.role else "Nobody in particular"


def aim_outlook(aim: Aim) -> str:
    return f"takes {aim.toll / 10:.1f}% of their rating, with even luck"


def _prompt(rules: Ruleset, need: NeedsChoice, lull: Lull) -> Text:
    if not lull.round:
        return text(strong("The volley"), " comes before the lines meet.")
    ending = f" If neither side breaks, {'you fall back' if need.attacking else 'you hold the ground'}."
    last = lull.round == rules.battle.rounds
    return text(strong(f"Round {lull.round} of {rules.battle.rounds}."), " Both sides strike at once.", ending * last)


def _side(line: Line, footing: Footing) -> tuple[Text, ...]:
    standing = [f"{left:,} {name}" for name, left in line[:_MOST_KINDS] if left]
    others = sum(left for _, left in line[_MOST_KINDS:])
    nerve = max(1, _BAR - _BAR * footing.lost // footing.morale)
    return (
        text(listing(standing + [f"{others:,} others"] * bool(others))),
        text(
            "▰" * nerve + "▱" * (_BAR - nerve), " ", strong(f"{footing.lost}% lost"), f", breaks at {footing.morale}%"
        ),
    )


def _fallen(lull: Lull) -> Iterator[Text]:
    for stage, (ours, theirs) in enumerate(zip(lull.ours.fell, lull.theirs.fell, strict=True)):
        if stage or ours or theirs:
            yield text(strong(f"Round {stage}" if stage else "Volley"), f": you {ours:,}, the enemy {theirs:,}")
