"""Draws up a player's advice so that, once all of it is accepted, no more comes."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from hegemon_engine.ai.advice import Advice, bundle
from hegemon_engine.model.base import Refusal
from hegemon_engine.rules.draft import Draft, add

_MOST_ROUNDS = 3
"""In which the advisors look again at what their own proposals would leave."""


def agenda(draft: Draft, consult: Callable[[Draft], Iterable[Advice]]) -> list[Advice]:
    """The matters that can each be taken alone, and last whatever follows from taking them all."""
    items, sequels, taken = list[Advice](), list[Advice](), draft
    for item in consult(draft):
        alone = _taking(draft, item)
        if not item.is_one_tap:
            items += [item] if alone else []
        elif alone and (after := alone if taken is draft else _taking(taken, item)):
            items.append(item)
            taken = after
    seen = draft
    for _ in range(_MOST_ROUNDS):
        if taken is seen:
            break
        for item in consult(seen := taken):
            if item.is_one_tap and (after := _taking(taken, item)):
                sequels.append(item)
                taken = after
    return [*items, _sequel(sequels)] if sequels else items


def _taking(draft: Draft, item: Advice) -> Draft | None:
    for order in item.orders:
        if isinstance(after := add(draft, order), Refusal):
            return None
        draft = after
    return draft


def _sequel(sequels: Sequence[Advice]) -> Advice:
    whole = bundle(f"{len(sequels)} more matters", sequels) if sequels[1:] else sequels[0]
    return replace(whole, title=f"Then: {whole.title}", urgency=0, follows=True)
