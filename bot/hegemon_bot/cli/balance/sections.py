"""A summary in words, as the terminal and the report both show it."""

from collections.abc import Iterator, Sequence
from textwrap import fill
from typing import NamedTuple

from hegemon_bot.cli.balance.estimates import Mean, Share
from hegemon_bot.cli.balance.summary import Summary, Tally, Wins

_WIDTH = 100


class Row(NamedTuple):
    label: str
    text: str
    share: Share | None = None
    """To draw as a bar."""
    mark: float | None = None
    """Where the bar would end by chance alone."""


class Section(NamedTuple):
    title: str
    rows: Sequence[Row]
    note: str = ""
    tally: Tally | None = None


def _share(each: Share, places: int = 0) -> str:
    count = f"{each.count:,.1f}".removesuffix(".0")
    return f"{each.share:.{places}%} ({100 * each.low:.{places}f}–{each.high:.{places}%}), {count} of {each.of:,}"


def _mean(each: Mean) -> str:
    if each.mean is None:
        return "none"
    return f"{each.mean:,.1f}" + ("" if each.margin is None else f" ± {each.margin:,.1f}")


def _bar(label: str, each: Share, mark: float | None = None, more: str = "") -> Row:
    return Row(label, _share(each) + more, each, mark)


def _against_share(name: str, wins: Wins) -> Row:
    times, low, high = (each / wins.fair for each in (wins.won.share, wins.won.low, wins.won.high))
    count = f"{wins.won.count:,.1f}".removesuffix(".0")
    return Row(name, f"{times:.2f}× ({low:.1f}–{high:.1f}), {count} of {wins.won.of:,}", wins.won, wins.fair)


def heading(summary: Summary) -> str:
    faults = len(summary.faults)
    ended = f"{summary.games:,} game{'s' * (summary.games != 1)} of {summary.ruleset}"
    return f"{ended}, and {faults:,} with a fault" if faults else f"{ended}, with no fault"


def sections(summary: Summary) -> list[Section]:
    return [each for each in _sections(summary) if each.rows or each.tally] if summary.games else []


def _sections(summary: Summary) -> Iterator[Section]:
    victories = [_bar(kind.capitalize(), each) for kind, each in summary.victories.items()]
    yield Section("Victories", [*victories, Row("Turns played", _mean(summary.turns))])
    if len(summary.rivals) > 1 or len(summary.setups) > 1:
        yield from _rivals(summary)
    for group, table in summary.wins.items():
        ranked = table if group == "seat" else sorted(table, key=lambda name: -table[name].won.share / table[name].fair)
        rows = [_against_share(f"Seat {name}" if group == "seat" else name, table[name]) for name in ranked]
        yield Section(f"Wins by {group}", rows if len(rows) > 1 else (), "As a multiple of a fair share.")
    eras = [
        _bar(name, era.leader_reached, more=f", turn {_mean(era.leader_turn)}" * bool(era.leader_turn.of))
        for name, era in summary.eras.items()
    ]
    yield Section("Eras", eras[1:], "How often and when the final leader reached each.")
    lead = [
        _bar("Leader at a third wins", summary.lead.leader_at_third_wins),
        Row("Changes in a game", _mean(summary.lead.changes)),
        Row("After the first third", _mean(summary.lead.changes_after_third)),
    ]
    yield Section("The lead", lead)
    failures = [Row("Refused", _share(summary.refused, 2))]
    failures.append(Row("Failed later", _share(summary.failed_later, 2)))
    failures += [Row(f"{count:,}×", reason) for reason, count in summary.failures.items()]
    yield Section("Orders that went wrong", failures, "At the check or later, of all given; and the commonest reports.")
    yield Section("CPU", [Row("Milliseconds a turn", _mean(summary.cpu_ms))], "Views, planning and resolution.")
    for title, tally in (("Built", summary.built), ("Orders", summary.orders), ("Events", summary.events)):
        yield Section(title, (), tally=tally)


def _rivals(summary: Summary) -> Iterator[Section]:
    rivals = summary.rivals.items()
    placings = [
        Row(kind, f"{_mean(each.placing)} (middle {each.middle:g}), score {_mean(each.score)}") for kind, each in rivals
    ]
    yield Section("Mean placing", placings)
    scores = [_bar(f"{kind} over {other}", won, 0.5) for kind, each in rivals for other, won in each.outscores.items()]
    yield Section("Who outscores whom", scores)
    places = [
        _bar(f"{kind} over {other}", won, 0.5) for kind, each in rivals for other, won in each.places_above.items()
    ]
    yield Section("Who places above whom", places if places != scores else (), "A victory outranks any score.")


def as_text(summary: Summary) -> str:
    lines = [f"{heading(summary)}. Brackets and ± give 95% intervals."]
    lines += [f"  {count:,} with {setup}" for setup, count in summary.setups.items()]
    for title, rows, note, tally in sections(summary):
        lines += ["", f"{title}. {note}" if note else title]
        width = max((len(row.label) for row in rows), default=0)
        lines += [f"  {row.label:<{width}}  {row.text}" for row in rows]
        if tally:
            seen = ", ".join(f"{key}={count}" for key, count in tally.counts.items())
            for text in (f"Seen: {seen or 'none'}", f"Never: {', '.join(tally.never) or 'none'}"):
                lines.append(fill(text, _WIDTH, initial_indent="  ", subsequent_indent="    "))
    for fault in summary.faults:
        lines += ["", f"Seed {fault.seed}, turn {fault.turn}: {fault.error}", f"  {fault.command}"]
    return "\n".join(lines)
