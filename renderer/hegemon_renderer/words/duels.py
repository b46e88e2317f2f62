"""Duels, whose regiments strike in turn: one that is over, and one that waits for its player's strike."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from hegemon_engine.model.battle import Battle, Blow, Combatant, NeedsChoice
from hegemon_engine.rules.duel import Line, kills
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.view import View
from hegemon_renderer.words.battle_verdicts import Edge, reasons
from hegemon_renderer.words.combatants import fate_line, force_of, side_heading, who
from hegemon_renderer.words.names import counted
from hegemon_renderer.words.spans import Report, Section, Text, sentence, strong, text

_MOST_REGIMENTS = 20
_RECENT_STRIKES = 4


def regiment_label(rules: Ruleset, line: Line, at: int) -> str:
    """As in "#2 Archer Level 1 (60)". A regiment keeps its number for the whole duel."""
    return f"{_regiment(rules, line, at)} ({line[at][1] or 'destroyed'})"


def strike_outlook(rules: Ruleset, need: NeedsChoice, striker: int, target: int) -> str:
    killed, standing = kills(rules, need.ours[striker], need.theirs[target]), need.theirs[target][1]
    return f"destroys all {standing:,}" if killed == standing else f"kills {killed:,} of {standing:,}"


def duel_report(view: View, need: NeedsChoice) -> Report:
    """How the duel stands, and the last strikes."""
    rules, strike = view.rules, len(need.blows) + 1
    sections = [
        Section(f"{whose} · {counted(sum(left for _, left in line), 'soldier')}", _standing(rules, line))
        for whose, line in (("Your regiments", need.ours), ("The enemy's", need.theirs))
    ]
    if need.blows:
        recent = _strike_lines(rules, need.ours, need.theirs, need.blows, first=need.attacking)[-_RECENT_STRIKES:]
        sections.append(Section("The last strikes", tuple(recent)))
    prompt = text(strong(f"Strike {strike} is yours."), " Choose a regiment, and the one that it strikes.")
    return Report(f"Battle at {need.city or view.grid.label(need.tile)}", prompt, tuple(sections))


def _regiment(rules: Ruleset, line: Line, at: int) -> str:
    return f"#{at + 1} {rules.troops[line[at][0]].name}"


def _arm(rules: Ruleset, line: Line, at: int) -> str:
    """A regiment in few enough words for a phone: "#2 Archers"."""
    troop = rules.troops[line[at][0]]
    return f"#{at + 1} {rules.roles[troop.role].name if troop.role else troop.name}"


def _standing(rules: Ruleset, line: Line) -> tuple[Text, ...]:
    """A line for each run of like regiments, so that two armies fit on a phone. The destroyed keep their places."""
    lines = []
    for troop, alike in groupby(range(len(line)), key=lambda at: line[at][0]):
        run = list(alike)
        numbers = f"#{run[0] + 1}" + f"–{run[-1] + 1}" * (len(run) > 1)
        left = [line[at][1] for at in run]
        each = " ".join(f"{count:,}" if count else "†" for count in left)
        shown = each if len(run) <= _MOST_REGIMENTS else f"{sum(left):,} in all"
        if left[2:] and min(left) == max(left):
            shown = f"{left[0]:,} each" if left[0] else "†"
        lines.append(text(f"{numbers} {rules.troops[troop].name}: ", strong(shown)))
    return tuple(lines)


def _strike_lines(rules: Ruleset, ours: Line, theirs: Line, blows: Sequence[Blow], *, first: bool) -> list[Text]:
    """`ours` and `theirs` are as the blows left them, and `first` is whether ours struck first."""
    lines, last = [], {(blow.attacking, blow.target): at for at, blow in enumerate(blows)}
    for at, blow in enumerate(blows):
        mine = blow.attacking == first
        strikers, targets = (ours, theirs) if mine else (theirs, ours)
        fatal = last[blow.attacking, blow.target] == at and not targets[blow.target][1]
        striker = f"{'Your' if mine else 'Their'} {_arm(rules, strikers, blow.striker)} killed "
        target = f" of {'their' if mine else 'your'} {_arm(rules, targets, blow.target)}"
        lines.append(text(striker, strong(f"{'the last ' * fatal}{blow.killed:,}"), target))
    return lines


def duel_verdict(view: View, battle: Battle) -> Text:
    winners = [side for side in battle.sides if side.fate == "won"]
    losers = [side for side in battle.sides if side.fate != "won"]
    if not winners:
        return text("Nobody was left to hold the field.")
    if not battle.blows:
        return sentence(who(view, battle, winners), " met no soldiers of ", who(view, battle, losers))
    ours, theirs = (sum(count for side in camp for _, count in side.troops) for camp in (winners, losers))
    dealt, taken = (_mean_kills(battle, first=battle.blows[-1].attacking == won) for won in (True, False))
    numbers, strikes = f"({ours:,} against {theirs:,})", f"({dealt:.0f} killed a strike against {taken:.0f})"
    edges = [
        Edge(ours / max(1, theirs), f"greater numbers {numbers}", f"smaller numbers {numbers}"),
        Edge(dealt / max(1, taken), f"harder strikes {strikes}", f"weaker strikes {strikes}"),
    ]
    length = f" in {counted(len(battle.blows), 'strike')}"
    return sentence(who(view, battle, winners), " beat ", who(view, battle, losers), length, reasons(edges))


def _mean_kills(battle: Battle, *, first: bool) -> float:
    tolls = [blow.killed for blow in battle.blows if blow.attacking == first]
    return sum(tolls) / max(1, len(tolls))


def duel_sections(view: View, battle: Battle, sides: Sequence[Combatant], most: int) -> list[Section]:
    """The viewer's side comes first. With more than two, the blows cannot be laid to regiments, and are left out."""
    if len(battle.sides) != 2:
        return [
            Section(side_heading(view, battle, side), (text(force_of(view.rules, side, most)), fate_line(battle, side)))
            for side in sides
        ]
    leads = [side is battle.sides[0] for side in sides]
    left = [_after(side.troops, battle.blows, first=first) for side, first in zip(sides, leads, strict=True)]
    sections = [
        Section(
            side_heading(view, battle, side),
            (*_fortunes(view.rules, side, line, battle, most), fate_line(battle, side)),
        )
        for side, line in zip(sides, left, strict=True)
    ]
    strikes = _strike_lines(view.rules, left[0], left[1], battle.blows, first=leads[0])
    if len(strikes) > most + 1:
        ends = most // 2
        strikes[ends : len(strikes) - ends] = [text(f"… {len(strikes) - 2 * ends:,} more strikes …")]
    return sections + [Section("Strike by strike", tuple(strikes))] * bool(strikes)


def _after(line: Line, blows: Sequence[Blow], *, first: bool) -> Line:
    lost = Counter[int]()
    for blow in blows:
        lost[blow.target] += blow.killed * (blow.attacking != first)
    return tuple((troop, count - lost[at]) for at, (troop, count) in enumerate(line))


def _fortunes(rules: Ruleset, side: Combatant, left: Line, battle: Battle, most: int) -> list[Text]:
    """Each regiment's strength before and after, and its kills. Too many are told by troop."""
    slain = Counter[int]()
    for blow in battle.blows:
        slain[blow.striker] += blow.killed * (blow.attacking == (side is battle.sides[0]))
    groups: dict[str, list[int]] = {}
    for at, (troop, _) in enumerate(left):
        groups.setdefault(_regiment(rules, left, at) if len(left) <= most else rules.troops[troop].name, []).append(at)
    return [
        text(
            f"{name}: {sum(side.troops[at][1] for at in group):,} → ",
            strong(f"{sum(left[at][1] for at in group):,}"),
            f", killed {sum(slain[at] for at in group):,}",
        )
        for name, group in groups.items()
    ]
