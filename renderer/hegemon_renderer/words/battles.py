"""The report of one battle: who won and why, each side's rating broken down, and the losses as they fell."""

from collections.abc import Iterator, Sequence

from hegemon_engine.model.battle import Battle, Combatant
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.view import View
from hegemon_renderer.words.battle_verdicts import verdict
from hegemon_renderer.words.bulletins import bulletin
from hegemon_renderer.words.combatants import (
    aftermath_of,
    cause_of,
    fate_line,
    force_of,
    nation_of,
    side_heading,
    troop_lines,
    who,
)
from hegemon_renderer.words.duels import duel_sections, duel_verdict
from hegemon_renderer.words.names import counted, points
from hegemon_renderer.words.spans import Report, Section, Text, plain, sentence, series, strong, text

LONGEST_REPORT = 1700
"""In plain characters, which leaves room for markup in a message of 2,000."""

_DETAIL = ((10, 4), (6, 4), (4, 3), (2, 2))
"""The most lines in a list, and the most sides told, from the fullest report to the shortest."""

_OUTCOMES = {
    "won": "Victory",
    "stood": "Stalemate",
    "retreated": "Defeat",
    "surrendered": "Surrender",
    "destroyed": "Disaster",
}


def own_side(view: View, battle: Battle) -> Combatant | None:
    return next((side for side in battle.sides if side.nation == view.nation.id), None)


def battle_title(view: View, battle: Battle) -> str:
    """As in "Victory at K12"."""
    ours = own_side(view, battle)
    outcome = "Air raid" if battle.manner == "sortie" else _OUTCOMES[ours.fate] if ours else "Battle"
    if ours and battle.manner == "duel" and ours.fate != "won":
        outcome = _OUTCOMES["retreated"]
    return f"{outcome} at {battle.city or view.grid.label(battle.tile)}"


def battle_verdict(view: View, battle: Battle) -> Text:
    """Who won and why. An onlooker learns only what the gazette says."""
    if not own_side(view, battle):
        return bulletin(view, battle)
    return {"rounds": verdict, "duel": duel_verdict, "sortie": _raid_verdict}[battle.manner](view, battle)


def battle_report(view: View, battle: Battle) -> Report:
    """As full as `LONGEST_REPORT` allows."""
    report = Report(battle_title(view, battle), battle_verdict(view, battle))
    ranked = sorted(battle.sides, key=lambda side: (side.nation != view.nation.id, -side.rating))
    for most, sides in _DETAIL if own_side(view, battle) else ():
        tell = duel_sections if battle.manner == "duel" else _sections
        sections = tell(view, battle, ranked[:sides], most)
        if rest := ranked[sides:]:
            toll = sentence(who(view, battle, rest), f" lost {sum(side.killed for side in rest):,}")
            sections.append(Section("Also there", (toll,)))
        report = report._replace(sections=tuple(sections))
        if length_of(report) <= LONGEST_REPORT:
            break
    return report


def length_of(report: Report) -> int:
    lines = [report.title, plain(report.verdict)]
    lines += [line for section in report.sections for line in (section.heading, *map(plain, section.lines))]
    return len("\n".join(lines))


def _raid_verdict(view: View, battle: Battle) -> Text:
    raiders, *others = battle.sides
    met = " and were met by fighters" * any(side.attacking for side in others)
    cost = f"for the loss of {raiders.killed:,}" if raiders.killed else "without loss"
    toll = f" from the air{met}, killing {sum(side.killed for side in others):,} {cost}"
    return sentence(who(view, battle, [raiders]), " struck ", who(view, battle, others), toll)


def _sections(view: View, battle: Battle, sides: Sequence[Combatant], most: int) -> list[Section]:
    sections = [
        *(Section(side_heading(view, battle, side), tuple(_account(view, battle, side, most))) for side in sides),
        Section("Counters", _counters(battle, most // 2) if battle.rounds else ()),
        Section("Fallen, round by round", tuple(_rounds(view, battle, sides))),
    ]
    return [section for section in sections if section.lines]


def _account(view: View, battle: Battle, side: Combatant, most: int) -> Iterator[Text]:
    yield text(force_of(view.rules, side, most))
    if side.commander:
        yield text(f"Led by {side.commander}")
    yield strong(f"Rating {side.rating:,}")
    if side.lines[1:] or (side.lines and any(view.rules.troops[key].company for key, _ in side.troops)):
        yield from _rating_lines(view.rules, side, most)
    if battle.manner == "sortie":
        law = view.rules.battle
        rate = law.sortie if side is battle.sides[0] else law.interception if side.attacking else law.flak
        yield text(f"Deals {rate}% of it · luck {points(side.luck)}%")
    elif battle.rounds:
        yield text(f"Luck {points(side.luck)}%", f" · gives way at {side.morale}% lost" * bool(side.morale))
    if side.engaged < 100:
        yield text(f"Only {side.engaged}% had room to fight")
    yield fate_line(battle, side)
    yield from map(text, aftermath_of(side))


def _rating_lines(rules: Ruleset, side: Combatant, most: int) -> Iterator[Text]:
    """The troops, then what raised or lowered them. The lines add up to the rating as printed."""
    troops, amounts = troop_lines(rules, side), dict(side.lines)
    largest = sorted(amounts, key=lambda label: -abs(amounts[label]))
    amounts[largest[0]] += side.rating - sum(amounts.values())
    kept = largest if len(largest) <= most else largest[: most - 1]
    for label in filter(troops.__contains__, kept):
        yield text(f"· {label}: {amounts[label]:,}")
    for label in (label for label in amounts if label in kept and label not in troops):
        cause, rate = cause_of(label)
        yield text(f"· {cause}{rate and f' ({rate})'}: {points(amounts[label])}")
    if rest := largest[len(kept) :]:
        yield text(f"· {counted(len(rest), 'smaller line')}: {points(sum(amounts[label] for label in rest))}")


def _counters(battle: Battle, most: int) -> tuple[Text, ...]:
    """The sharpest first. Those that one troop struck alike share a line."""
    struck: dict[tuple[str, int], list[str]] = {}
    for striker, target, tells in sorted(battle.counters, key=lambda each: -abs(each[2] - 100)):
        struck.setdefault((striker, tells), []).append(target)
    return tuple(
        text(
            f"{striker} struck ",
            strong(f"{points(tells - 100)}%"),
            " against ",
            series(targets[:most] + ["others"] * bool(targets[most:])),
        )
        for (striker, tells), targets in list(struck.items())[:most]
    )


def _rounds(view: View, battle: Battle, sides: Sequence[Combatant]) -> Iterator[Text]:
    """The fallen are the dead and the wounded, militia too."""
    if battle.manner == "sortie" or not battle.rounds:
        return
    for stage, losses in enumerate(zip(*(side.fell for side in sides), strict=False)):
        if stage or any(losses):
            tolls = (f"{nation_of(view, battle, side)} {lost:,}" for side, lost in zip(sides, losses, strict=True))
            yield text(strong(f"Round {stage}" if stage else "Volley"), f": {', '.join(tolls)}")
