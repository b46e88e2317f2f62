"""A matter of advice in words, at a length that suits a phone."""

import re
from collections import Counter
from collections.abc import Sequence
from textwrap import wrap

from hegemon_bot.chat.markdown import escape
from hegemon_bot.chat.pages import clip
from hegemon_engine.ai.advice import Advice
from hegemon_engine.core.numbers import listing
from hegemon_engine.model.armies import March, Merge, Pillage, Pursue, SetPlan, Split, Strike, TaskOrder
from hegemon_engine.model.diplomacy import DeclareWar
from hegemon_engine.model.loyalty import CourtingOrder
from hegemon_engine.model.orders import Order
from hegemon_engine.model.recruiting import Commission, Rally, SetArmoury
from hegemon_engine.model.sieges import Besiege
from hegemon_engine.model.transport import Disembark, Sortie
from hegemon_engine.rules.armies import enemies_at
from hegemon_engine.view import View
from hegemon_renderer.words.names import army_called, counted, soldiers
from hegemon_renderer.words.orders import describe
from hegemon_renderer.words.spans import plain, sentence

MOST_NAMED = 2
ITEM_TEXT, ORDER_TEXT = 350, 80
_LINE = 36
"""About how many characters fit beside a button on a phone."""
_ARTICLE = re.compile(" (?:an?|the) ")
_MEANS = (Split, Merge, SetPlan, Rally, SetArmoury)
"""Orders that only make ready for another."""


def told(view: View, advice: Advice, letter: str = "", *, briefly: bool = False) -> str:
    """Of a bundle's reason it leaves out the other matters, which the proposals name or count.

    Briefly, it gives one proposal, or none if the title says what to do. A matter that must be opened keeps its reason.
    """
    title, reason = f"**{letter}{escape(clip(advice.title, 70))}**", escape(advice.reason.partition(" Also: ")[0])
    if briefly:
        gist = [f"→ {escape(line)}" for line in proposals(view, advice, 1)] if advice.is_one_tap else [reason]
        return clip("\n-# ".join([title, *gist]), ITEM_TEXT)
    lines = [title, *(f"→ {escape(line)}" for line in proposals(view, advice)), f"-# {reason}"]
    return clip("\n".join(lines), ITEM_TEXT)


def abridged(view: View, shown: Sequence[Advice], room: int) -> int:
    """How many of the last, and least urgent, to tell briefly so that all take about `room` lines. Never the first."""
    full, brief = ([lines_in(told(view, each, briefly=way)) for each in shown] for way in (False, True))
    whole = next((count for count in range(len(shown), 1, -1) if sum(full[:count] + brief[count:]) <= room), 1)
    return max(0, len(shown) - whole)


def is_cut_short(view: View, shown: Sequence[Advice], room: int) -> bool:
    """Whether abridging leaves anything out."""
    brief = shown[len(shown) - abridged(view, shown, room) :]
    return any(told(view, each) != told(view, each, briefly=True) for each in brief)


def lines_in(text: str, width: int = _LINE) -> int:
    """About how many lines of a phone it takes."""
    return sum(len(wrap(line, width)) for line in text.splitlines())


def proposals(view: View, advice: Advice, most: int = MOST_NAMED) -> list[str]:
    """The orders that matter most. An attack is never passed over in silence."""
    if _is_its_title(view, advice):
        return []
    counts = Counter(sorted(advice.orders, key=lambda order: (not attacks(view, order), isinstance(order, _MEANS))))
    leads = _detachments(list(counts))
    for split in leads.values():
        del counts[split]
    alike: dict[str, list[Order]] = {}
    words = {order: _proposal(view, advice, order, leads.get(order)) for order in counts}
    for order, line in words.items():
        alike.setdefault(line.partition(": ")[2] or line, []).append(order)
    groups = list(alike.values())
    lines = [_together([words[order] for order in group], counts[group[0]]) for group in groups[:most]]
    if rest := [order for group in groups[most:] for order in group]:
        more, blows = sum(counts[order] for order in rest), sum(attacks(view, order) for order in rest)
        among = f", {counted(blows, 'attack')} among them" * bool(blows)
        lines[-1] += f", and {counted(more, 'more attack')}" if blows == more else f", and {more} more{among}"
    title = _ARTICLE.sub(" ", advice.title).casefold()
    return [line for line in lines if not title.endswith(_ARTICLE.sub(" ", line).casefold())]


def _is_its_title(view: View, advice: Advice) -> bool:
    """As "Bribe Veii" is."""
    if len(advice.orders) == 1 and isinstance(order := advice.orders[0], CourtingOrder):
        verb = plain(describe(view, order)).rpartition(": ")[2].split()[0]
        return advice.title.casefold().startswith(verb.casefold())
    return all(
        isinstance(each, Commission) and view.rules.items[each.item].name in advice.title for each in advice.orders
    )


def _together(lines: Sequence[str], times: int) -> str:
    """Orders that differ only in whom they are for."""
    if not lines[1:] or not all(": " in line for line in lines):
        return clip(lines[0], ORDER_TEXT) + f" (×{times * len(lines)})" * (times * len(lines) > 1)
    subjects = [line.partition(": ")[0] for line in lines]
    if subjects[MOST_NAMED:]:
        subjects[1:] = [f"{len(subjects) - 1} others"]
    return clip(f"{listing(subjects)}: {lines[0].partition(': ')[2]}", ORDER_TEXT)


def _detachments(orders: Sequence[Order]) -> dict[Order, Split]:
    """The first task of each army that does not exist yet, with the split that makes it. The two are told as one."""
    tasks = {order.army: order for order in reversed(orders) if isinstance(order, TaskOrder | Merge)}
    return {tasks[order.into]: order for order in orders if isinstance(order, Split) and order.into in tasks}


def attacks(view: View, order: Order) -> bool:
    if isinstance(order, March | Disembark):
        return bool(enemies_at(view, order.tile)) or order.tile in view.foreign_cities
    return isinstance(order, DeclareWar | Besiege | Pursue | Pillage | Sortie | Strike)


def _proposal(view: View, advice: Advice, order: Order, split: Split | None) -> str:
    """Without its subject if the title has just named it."""
    words = plain(describe(view, order))
    if split:
        total = sum(count for _, count in split.troops)
        who = counted(total, "soldier") if split.troops[1:] else soldiers(view.rules, *split.troops[0])
        words = f"{army_called(view, split.army)}: detach {who} to {words.partition(': ')[2]}"
    subject, _, rest = words.partition(": ")
    return (
        plain(sentence(rest, end=""))
        if rest and advice.title.removeprefix("Then: ").startswith(f"{subject} ")
        else words
    )
