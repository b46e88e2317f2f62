"""The report: one HTML page that needs no other file, no script and no network."""

from collections.abc import Iterable, Sequence
from html import escape
from math import ceil

from hegemon_bot.cli.balance.sections import Row, Section, heading, sections
from hegemon_bot.cli.balance.summary import Summary, Tally

_COLOURS = ("#d9b56a", "#6fb08a", "#4f8fc0", "#8a63b8", "#c8604f", "#7b8794")
_LEFT, _TOP, _WIDE, _HIGH = 36, 8, 274, 120
"""The plot of a chart by turn, inside a picture of 320 by 150."""
_STYLE = """
:root{color-scheme:light dark;--page:#f4f1ea;--card:#fff;--ink:#22262b;--dim:#5d6670;--track:#e9e6df;--bar:#6fa3cc}
@media(prefers-color-scheme:dark){
:root{--page:#16191d;--card:#21262c;--ink:#e8e6e1;--dim:#a2abb5;--track:#333a42;--bar:#3f78a6}}
body{margin:0 auto;padding:16px 12px;max-width:1160px;background:var(--page);color:var(--ink);
font:15px/1.4 system-ui,sans-serif;overflow-wrap:anywhere}
h1{font-size:24px;line-height:1.2;margin:8px 0}h2{font-size:17px;margin:0 0 4px}
p{margin:4px 0 10px;color:var(--dim);font-size:14px}code{font-size:13px}code span{display:inline-block}
main{columns:340px;column-gap:12px;margin-top:14px}
section{background:var(--card);border-radius:10px;padding:14px;margin:0 0 12px;break-inside:avoid}
.fault{border-left:4px solid #c8604f}
.row{display:flex;justify-content:space-between;gap:12px;align-items:baseline;margin-top:8px}
.row b{font-weight:500;flex:none;max-width:60%}
.row span{color:var(--dim);font-size:13px;text-align:right;font-variant-numeric:tabular-nums}
svg{display:block;width:100%}svg text{font-size:11px;fill:var(--dim)}
.track{fill:var(--track)}.bar{fill:var(--bar)}.range{stroke:var(--ink);stroke-width:1.5}
.mark{stroke:#d2552f;stroke-width:2.5}.grid{stroke:var(--dim);opacity:.3}
.chip{display:inline-block;background:var(--track);color:var(--ink);border-radius:5px;padding:1px 7px;margin:2px 0}
i{display:inline-block;width:10px;height:10px;border-radius:2px;margin-right:5px}
summary{cursor:pointer;padding:6px 0}
"""
_KEY = "Brackets, ± and the thin line on a bar give 95% intervals. An orange mark shows what chance alone would give."


def as_html(summary: Summary) -> str:
    setups = "<br>".join(f"{count:,} with {_command(setup)}" for setup, count in summary.setups.items())
    faults = "".join(
        f'<section class="fault"><h2>Seed {each.seed}, turn {each.turn}</h2><p>{escape(each.error)}</p>'
        f"{_command(each.command)}</section>"
        for each in summary.faults
    )
    charts = {"Eras": _eras(summary), "CPU": _cpu(summary.cpu_ms_by_turn)} if summary.games else {}
    cards = "\n".join(_card(each, charts.get(each.title, "")) for each in sections(summary))
    title = escape(heading(summary))
    return (
        '<!doctype html>\n<html lang="en"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width,initial-scale=1">'
        f"<title>{title}</title><style>{_STYLE}</style>\n"
        f"<h1>{title}</h1><p>{setups}</p><p>{_KEY}</p>\n<main>{faults}{cards}</main></html>\n"
    )


def _command(text: str) -> str:
    """No line breaks at an option's hyphens."""
    return "<code>" + " ".join(f"<span>{escape(word)}</span>" for word in text.split(" ")) + "</code>"


def _figures(text: str) -> str:
    return escape(text).replace(" ± ", "&nbsp;±&nbsp;").replace(" of ", "&nbsp;of&nbsp;")


def _card(section: Section, chart: str) -> str:
    note = f"<p>{escape(section.note)}</p>" if section.note else ""
    tally = _tally(section.tally) if section.tally else ""
    return f"<section><h2>{escape(section.title)}</h2>{note}{_rows(section.rows)}{chart}{tally}</section>"


def _rows(rows: Iterable[Row]) -> str:
    return "".join(
        f'<div class="row"><b>{escape(row.label)}</b><span>{_figures(row.text)}</span></div>{_bar(row)}' for row in rows
    )


def _bar(row: Row) -> str:
    if not (share := row.share):
        return ""
    mark = "" if row.mark is None else f'<line class="mark" x1="{row.mark:.1%}" x2="{row.mark:.1%}" y2="14"/>'
    return (
        '<svg height="14" aria-hidden="true"><rect class="track" y="2" width="100%" height="10" rx="3"/>'
        f'<rect class="bar" y="2" width="{share.share:.1%}" height="10" rx="3"/>'
        f'<line class="range" x1="{share.low:.1%}" x2="{share.high:.1%}" y1="7" y2="7"/>{mark}</svg>'
    )


def _tally(tally: Tally) -> str:
    never = " ".join(f'<span class="chip">{escape(key.replace("_", " "))}</span>' for key in tally.never)
    rows = (
        Row(key.replace("_", " "), f"{count:,}, in {games.count:,.0f} of {games.of:,} games", games)
        for (key, count), games in zip(tally.counts.items(), tally.games.values(), strict=True)
    )
    return (
        f"<p>{f'Never: {never}' if never else 'Every kind was seen.'}</p>"
        f"<details><summary>The {len(tally.counts)} that were seen</summary>{_rows(rows)}</details>"
    )


def _eras(summary: Summary) -> str:
    """Stacked, with the latest era at the bottom, so that each rises as nations reach it."""
    shares = [era.nations_by_turn for era in summary.eras.values()]
    if not shares:
        return ""
    areas, key = "", ""
    for at, name in enumerate(summary.eras):
        colour = _COLOURS[at % len(_COLOURS)]
        areas += _area([sum(each) for each in zip(*shares[at:], strict=True)], f'fill="{colour}"')
        key += f'<span class="chip"><i style="background:{colour}"></i>{escape(name)}</span> '
    return _chart("All nations' eras, by turn", areas, len(shares[0]), ("0%", "50%", "100%")) + f"<p>{key}</p>"


def _cpu(times: Sequence[float]) -> str:
    top = 20 * max(1, ceil(max(times) / 20))
    area = _area([each / top for each in times], 'class="bar"')
    return _chart("Milliseconds, by turn", area, len(times), ("0", str(top // 2), str(top)))


def _across(turn: int, turns: int) -> float:
    return round(_LEFT + _WIDE * (turn - 1) / max(1, turns - 1), 1)


def _area(heights: Sequence[float], paint: str) -> str:
    """Heights run from 0 to 1."""
    floor = _TOP + _HIGH
    points = " ".join(f"{_across(at, len(heights))},{floor - _HIGH * each:.1f}" for at, each in enumerate(heights, 1))
    return f'<polygon {paint} points="{_LEFT},{floor} {points} {_LEFT + _WIDE},{floor}"/>'


def _chart(title: str, areas: str, turns: int, levels: tuple[str, str, str]) -> str:
    axes = ""
    for at, label in enumerate(levels):
        y = _TOP + _HIGH - at * _HIGH // 2
        axes += f'<line class="grid" x1="{_LEFT}" x2="{_LEFT + _WIDE}" y1="{y}" y2="{y}"/>'
        axes += f'<text x="{_LEFT - 4}" y="{y + 4}" text-anchor="end">{label}</text>'
    for turn in sorted({max(1, turns * third // 3) for third in range(4)}):
        axes += f'<text x="{_across(turn, turns)}" y="{_TOP + _HIGH + 15}" text-anchor="middle">{turn}</text>'
    picture = f'<svg viewBox="0 0 320 150" role="img" aria-label="{escape(title)}">{areas}{axes}</svg>'
    return f'<div class="row"><b>{escape(title)}</b></div>{picture}'
