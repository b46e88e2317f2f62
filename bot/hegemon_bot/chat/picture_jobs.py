"""The council's cards, charts and animations, as jobs for a worker. Each takes a draft and a look."""

from collections.abc import Sequence

from msgspec.structs import replace

from hegemon_engine.core.numbers import Milli
from hegemon_engine.model.base import NationId
from hegemon_engine.model.battle import Battle
from hegemon_engine.model.events import Event
from hegemon_engine.rules.draft import Draft
from hegemon_engine.view import View
from hegemon_renderer import cards
from hegemon_renderer.animations import Replay, draw_fight, draw_replay
from hegemon_renderer.pictures import Picture
from hegemon_renderer.scene.cards.city import CityCard
from hegemon_renderer.scene.cards.trends import Census, Trend
from hegemon_renderer.scene.look import Look


def city(draft: Draft, look: Look, card: CityCard) -> Picture:
    return cards.draw_city(draft.view, card, look)


def tree(draft: Draft, _: Look) -> Picture:
    return cards.draw_tree(draft.view)


def era(draft: Draft, _: Look, key: str, science: Milli) -> Picture:
    return cards.draw_era(draft.view, key, science)


def breakthroughs(draft: Draft, _: Look) -> Picture:
    return cards.draw_breakthroughs(draft.view)


def relations(draft: Draft, look: Look) -> Picture:
    return cards.draw_relations(draft.view, look)


def battle(draft: Draft, look: Look, fought: Battle, turn: int) -> Picture:
    return cards.draw_battle(draft.opening, fought, turn, look)


def trend(draft: Draft, look: Look, past: list[Census], shown: Trend, played: list[NationId]) -> Picture:
    return cards.draw_trend(draft.opening, past, shown, played, look)


def replay(draft: Draft, look: Look, after: View, events: Sequence[Event], place: int) -> Replay | None:
    """The draft is that of the turn played. Its ruleset serves both views, since tables are cached by ruleset."""
    return draw_replay(draft.view, replace(after, rules=draft.view.rules), events, place, look)


def fight(draft: Draft, look: Look, battle: Battle) -> Picture | None:
    return draw_fight(draft.view, battle, look)
