"""The slow work of councils and gazettes. It is done in a worker, which this module spares from discord.py."""

from collections.abc import Sequence
from typing import NamedTuple

from hegemon_bot.campaigns.orders.by_hand import command_refusal
from hegemon_bot.campaigns.orders.mail import Mail, Outgoing
from hegemon_engine.ai.advice import Advice
from hegemon_engine.ai.conquest.estimates import march_turns
from hegemon_engine.ai.planner import advise
from hegemon_engine.core.numbers import Breakdown, Milli
from hegemon_engine.model.armies import ArmyId
from hegemon_engine.model.base import NationId, Refusal
from hegemon_engine.model.game import Entrant, Setup
from hegemon_engine.model.orders import Order
from hegemon_engine.notation.sheets import Accepted, apply_sheet
from hegemon_engine.rules.draft import Draft
from hegemon_engine.rules.forecast import forecast
from hegemon_engine.rules.supply import Upkeep
from hegemon_engine.rules.warnings import Trouble, alerts, battle_alerts
from hegemon_engine.ruleset.loading import load_ruleset
from hegemon_engine.systems.fog import view_for
from hegemon_engine.worldgen.game import new_game
from hegemon_renderer.maps import Camera, Mark, camera_on, home_camera
from hegemon_renderer.media import PICTURES, Map, Medium
from hegemon_renderer.text.model import TextMap
from hegemon_renderer.words.orders import confirmation
from hegemon_renderer.words.spans import Text, text


class Briefing(NamedTuple):
    changes: dict[str, Breakdown]
    """What the deadline adds to each stock."""
    upkeep: Upkeep
    science: Milli
    warnings: dict[str, list[ArmyId]]
    """Each with the armies whose attack it concerns, if any."""
    advice: list[Advice]


class Verdict(NamedTuple):
    """The answer to one line of a sheet, or with line 0 to all of it."""

    line: int
    written: str
    stands: bool
    answer: Text


def own_map(draft: Draft, medium: Medium, camera: Camera | None, marks: tuple[Mark, ...]) -> Map:
    """With no camera, it is a glance at the realm."""
    shown = medium.map(draft.view, camera or home_camera(draft.view), marks)
    return shown.glance() if isinstance(shown, TextMap) and not camera else shown


def political_map(draft: Draft, medium: Medium) -> Map:
    return medium.political(draft.view)


def survey(ruleset: str, key: str, start: str, medium: Medium = PICTURES) -> tuple[Map, dict[str, dict[str, int]]]:
    """A drawn map as one start finds it, and the turns' march from each of its cities to the others, nearest first."""
    rules = load_ruleset(ruleset)
    view = view_for(new_game(rules, Setup((Entrant(city=start),), map=key), b"survey"), 1, rules)
    tiles = {name: view.grid.find(city.at) or 0 for name, city in rules.maps[key].cities.items()}
    marches = {}
    for name, tile in tiles.items():
        turns = {other: march_turns(view, tile, there) for other, there in tiles.items() if other != name}
        marches[name] = dict(sorted(turns.items(), key=lambda each: each[1]))
    return medium.map(view, camera_on(view, tiles.values())), marches


def briefing(draft: Draft) -> Briefing:
    """A dilemma is no warning here, since the same page offers its choices."""
    outlook = forecast(draft.view)
    warnings = battle_alerts(draft.view)
    warnings |= {alert.text: [] for alert in alerts(draft.view, outlook) if alert.trouble is not Trouble.DILEMMA}
    return Briefing(outlook.stocks, outlook.upkeep, outlook.science.total, warnings, advise(draft))


def read_sheet(
    draft: Draft, sheet: str, post: dict[NationId, Outgoing], alone: bool
) -> tuple[tuple[Order, ...], list[Verdict]]:
    """All the nation's orders once the sheet's are added, and an answer to each line."""
    mail = Mail(draft.opening, post, frozenset())

    def veto(orders: Sequence[Order]) -> Refusal | None:
        return mail.refusal(orders) or (None if alone else command_refusal(draft.view, orders))

    after, answers = apply_sheet(draft, sheet, veto)
    return after.orders, [
        Verdict(each.line, each.text, True, confirmation(each.view, each.order, each.preview))
        if isinstance(each, Accepted)
        else Verdict(each.line, each.text, False, text(each.reason))
        for each in answers
    ]
