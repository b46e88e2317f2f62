"""Splitting an army and disbanding one."""

from collections import Counter
from collections.abc import Iterator
from itertools import accumulate

from discord import ButtonStyle, ui

from hegemon_bot.chat.council.military.common import army_page, command, commanding
from hegemon_bot.chat.council.session import Council, Entry
from hegemon_bot.chat.council.steps import Step, deed, screen
from hegemon_bot.chat.forms import text_field
from hegemon_bot.chat.markdown import escape
from hegemon_bot.chat.pages import Page, clip, row
from hegemon_engine.model.armies import Army, Disband, Split
from hegemon_engine.notation import names
from hegemon_engine.rules.active_effects import room_in
from hegemon_engine.rules.armies import army_name, heads, is_settler
from hegemon_engine.rules.changes import own_army
from hegemon_engine.view import View
from hegemon_renderer.words.forces import troops
from hegemon_renderer.words.names import counted, persons, soldiers

_FORM_FIELDS = 5


def muster(army: Army) -> dict[str, int]:
    """Its soldiers by troop type."""
    counts: Counter[str] = Counter()
    for regiment in army.regiments:
        counts[regiment.troop] += regiment.soldiers
    return dict(counts)


def is_divisible(view: View, army: Army) -> bool:
    if _is_numbered(army):
        return len(army.regiments) > 1
    return army.soldiers > min(_least_part(view, troop) for troop in muster(army)) and not is_settler(view.rules, army)


def _is_numbered(army: Army) -> bool:
    """Numbered regiments leave whole, one of just the size asked for or else those listed first."""
    return bool(army.regiments[0].number)


def in_whole_regiments(army: Army, troop: str, count: int) -> int:
    """How many leave when so many are asked for."""
    if not _is_numbered(army) or count in _sizes(army, troop):
        return count
    return next((total for total in _file(army, troop) if total >= count), count)


def _sizes(army: Army, troop: str) -> list[int]:
    return [regiment.soldiers for regiment in army.regiments if regiment.troop == troop]


def _file(army: Army, troop: str) -> list[int]:
    """The soldiers in a troop's first regiment, in its first two, and so on."""
    return list(accumulate(_sizes(army, troop)))


def halves(view: View, army: Army) -> tuple[tuple[str, int], ...]:
    if _is_numbered(army):
        by_troop = sorted(regiment.troop for regiment in army.regiments)
        return tuple((troop, _file(army, troop)[taken - 1]) for troop, taken in Counter(by_troop[1::2]).items())
    parts = ((troop, count // 2, _least_part(view, troop)) for troop, count in muster(army).items())
    return tuple((troop, half - half % least) for troop, half, least in parts if half >= least)


def _least_part(view: View, troop: str) -> int:
    """A ship that carries is never cut in two."""
    return view.rules.troops[troop].size if view.rules.troops[troop].carries else 1


@screen("split")
async def split(council: Council, number: int) -> Page:
    view, army = council.view, own_army(council.view, number)
    return council.page(
        f"## ✂️ Split {army_name(view.rules, army)}\n{escape(clip(troops(view.rules, army.regiments), 1000))}",
        f"-# Those who leave take the number {view.nation.next_army}, and can be given orders at once.",
        council.menu("Who leaves?", _parties(view, army)),
        back=army_page(number),
    )


def _parties(view: View, army: Army) -> Iterator[Entry]:
    """The new army's number is in each step, so that a second tap cannot split again."""
    rules, counts, into = view.rules, muster(army), view.nation.next_army
    if half := halves(view, army):
        leaving = ", ".join(soldiers(rules, troop, count) for troop, count in half)
        yield Entry("Half", _detach_half(army.id, into), leaving)
    if _is_numbered(army):
        yield from _regiments(view, army, into)
        return
    for troop, count in counts.items():
        if len(counts) > 1:
            yield Entry(f"All {soldiers(rules, troop, count)}", _detach(army.id, into, troop, count))
        if count > (unit := rules.troops[troop].size):
            yield Entry(soldiers(rules, troop, unit), _detach(army.id, into, troop, unit))
    for first in range(0, len(counts), _FORM_FIELDS):
        kinds = ", ".join(rules.troops[troop].name for troop in list(counts)[first : first + _FORM_FIELDS])
        yield Entry("Exact numbers…", _ask_numbers(army.id, into, first), kinds, "✏️")


def _regiments(view: View, army: Army, into: int) -> Iterator[Entry]:
    for troop in muster(army):
        name, sizes = view.rules.troops[troop].name, _sizes(army, troop)
        for size in dict.fromkeys(sizes):
            yield Entry(f"The regiment of {size:,} {name}", _detach(army.id, into, troop, size))
        for taken, count in enumerate(_file(army, troop), start=1):
            if count < army.soldiers and count not in sizes:
                label = f"{counted(taken, 'regiment')} of {name}"
                yield Entry(label, _detach(army.id, into, troop, count), counted(count, "soldier"))


@deed("detach")
async def _detach(council: Council, number: int, into: int, troop: str, count: int) -> Step | None:
    return await command(council, Split(number, into, ((troop, count),)))


@deed("halve")
async def _detach_half(council: Council, number: int, into: int) -> Step | None:
    return await command(council, Split(number, into, halves(council.view, own_army(council.view, number))))


@deed("split_ask")
async def _ask_numbers(council: Council, number: int, into: int, first: int) -> ui.Modal:
    rules, army = council.view.rules, own_army(council.view, number)
    counts = list(muster(army).items())
    fields = (
        text_field(rules.troops[troop].name, troop, hint=f"How many leave, of {count:,}", longest=9, required=False)
        for troop, count in counts[first : first + _FORM_FIELDS] or counts[:_FORM_FIELDS]
    )
    return council.form(f"Split {army_name(rules, army)}", _detach_numbers(number, into), *fields)


@deed("split_as")
async def _detach_numbers(council: Council, number: int, into: int) -> Step | None:
    typed = {troop: council.answers.text(troop).strip() for troop in muster(own_army(council.view, number))}
    leaving = ((troop, count) for troop, text in typed.items() if text and (count := names.count(text)))
    return await command(council, Split(number, into, tuple(leaving)))


@screen("disband")
async def disband(council: Council, number: int) -> Page:
    view, army = council.view, own_army(council.view, number)
    name = army_name(view.rules, army)
    return council.page(
        f"## Disband {name}?\n{escape(clip(troops(view.rules, army.regiments), 1000))}\n{_fate(view, army)}",
        row(
            council.button(f"Disband {name}", commanding(Disband(number)), ButtonStyle.danger),
            council.button("Keep it", army_page(number)),
        ),
    )


def _fate(view: View, army: Army) -> str:
    people = heads(army.regiments)
    if not view.rules.cities.levies:
        return f"⚠️ **{counted(people, 'soldier')} would be lost**, and nothing is paid back. Their keep ends."
    if not (city := view.cities.get(army.tile)):
        return f"⚠️ It is outside your cities, so **{persons(people)} would be lost**. In a city they would settle."
    if (room := room_in(view, city)) < people:
        return f"⚠️ {escape(city.name)} has room for {room:,}, so **{persons(people - room)} would be lost**."
    return f"{escape(city.name)} gains {persons(people)}."
