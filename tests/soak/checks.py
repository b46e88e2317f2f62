"""Holds the database and the channels against what the players were told. Each check yields what is wrong."""

import re
from collections import Counter
from dataclasses import dataclass, field

from hegemon_bot.campaigns.workers.jobs import orders_in, rules_in
from hegemon_bot.localtable.wire import walk
from hegemon_engine.model.cities import Rename
from hegemon_engine.saves.encoding import unpack
from hegemon_engine.saves.games import SavedGame, verify
from hegemon_engine.saves.record import TurnRecord
from hegemon_engine.world import World

CHECKS = ("lost_orders", "wrong_turns", "wrong_posts", "stuck", "orphans", "unverified", "crashes")
LEAST_MARK = 1000
MASTHEAD = r" · (?:Gazette · Turn (\d+)|The final gazette)"


@dataclass
class Testimony:
    """What was seen from outside the bot."""

    standing: dict = field(default_factory=dict)
    """By campaign, turn and nation: the last city name confirmed, and then any sent later without an answer."""
    called: set = field(default_factory=set)
    """Each campaign and turn that its players tried to end."""
    links: dict = field(default_factory=dict)
    """By campaign and revision: its hash when first seen."""
    confirmed: int = 0


def lost_orders(window, standing):
    """An open turn's order must be on the nation's sheet, and a resolved turn's in its record."""
    for (campaign, turn, nation), names in standing.items():
        if found := window.rows("SELECT record FROM turns WHERE campaign_id = ? AND revision = ?", campaign, turn + 1):
            orders = unpack(found[0]["record"], TurnRecord).orders.get(nation, ())
        else:
            query = "SELECT data FROM orders WHERE campaign_id = ? AND revision = ? AND nation = ?"
            orders = [order for row in window.rows(query, campaign, turn, nation) for order in orders_in(row["data"])]
        if not any(isinstance(order, Rename) and order.name in names for order in orders):
            yield f"Campaign {campaign}, turn {turn}: nation {nation}'s confirmed order for {names[0]} is lost."


def rewritten_turns(window, links):
    """Adds to `links` the turns that are new."""
    stored = {(row[0], row[1]): row[2] for row in window.rows("SELECT campaign_id, revision, link FROM turns")}
    for (campaign, revision), link in links.items():
        if stored.get((campaign, revision)) != link:
            yield f"Campaign {campaign}: revision {revision} was stored once, and is now different or gone."
    links.clear()
    links.update(stored)


def wrong_turns(window, called, *, by_clock):
    """Each turn has one record, and only in the campaigns `by_clock` may one have ended unasked."""
    for campaign in _started(window):
        played = [record.turn for record in _records(window, campaign)]
        if played != list(range(1, campaign["turn"])):
            yield f"Campaign {campaign['id']} is at turn {campaign['turn']}, but has resolved {played}."
        unasked = [turn for turn in played if (campaign["id"], turn) not in called]
        if unasked and campaign["channel_id"] not in by_clock:
            yield f"Campaign {campaign['id']} resolved turns that nobody had ended: {unasked}."


def gazettes_in(messages):
    """The turn that each opens. The final one has 0."""
    mastheads = (re.search(MASTHEAD, each.text) for each in messages)
    return [int(each[1] or 0) for each in mastheads if each]


def wrong_posts(window, channels):
    """Each revision has one gazette, in order, unless it still waits in the outbox. Nothing else comes twice."""
    for campaign in _started(window):
        messages, last = channels[campaign["channel_id"]], campaign["revision"]
        posted = [turn or last for turn in gazettes_in(messages)]
        queued = window.rows("SELECT revision FROM outbox WHERE kind = 'gazette' AND campaign_id = ?", campaign["id"])
        if posted + [row[0] for row in queued if row[0] not in posted] != list(range(1, last + 1)):
            yield f"Campaign {campaign['id']} is at turn {last}, but has the gazettes of {posted}."
        marks = Counter(part.get("id", 0) for each in messages for part in walk(each.message.components))
        if doubled := [mark for mark, count in marks.items() if mark >= LEAST_MARK and count > 1]:
            yield f"Campaign {campaign['id']} has {len(doubled)} of its posts twice."


def stuck(window, before):
    """Each of these campaigns, as it was, must since have reached a new turn and posted its gazette."""
    for old in before:
        (new,) = window.rows("SELECT * FROM campaigns WHERE id = ?", old["id"])
        query = "SELECT 1 FROM outbox WHERE campaign_id = ? AND kind = 'gazette' AND revision <= ?"
        if new["revision"] == old["revision"] or window.rows(query, old["id"], old["revision"] + 1):
            state = {key: new[key] for key in ("phase", "pause", "lease", "deadline")}
            yield f"Campaign {new['id']} sticks at turn {new['turn']}: {state}."


def unverified(window):
    """SQLite finds the file sound, and every campaign replays from its first world to its last."""
    yield from (f"SQLite: {row[0]}" for row in window.rows("PRAGMA integrity_check") if row[0] != "ok")
    for campaign in _started(window):
        ((ruleset,),) = window.rows("SELECT data FROM rulesets WHERE digest = ?", campaign["ruleset"])
        worlds = window.rows("SELECT world FROM turns WHERE campaign_id = ? ORDER BY revision", campaign["id"])
        first, last = (unpack(worlds[end]["world"], World) for end in (0, -1))
        for verdict in verify(SavedGame(rules_in(ruleset), first, last, {}, turns=_records(window, campaign))):
            if verdict.outcome != "replayed":
                yield f"Campaign {campaign['id']}, turn {verdict.turn}: {verdict.outcome}."


def _started(window):
    return window.rows("SELECT * FROM campaigns WHERE revision > 0")


def _records(window, campaign):
    query = "SELECT record FROM turns WHERE campaign_id = ? AND record IS NOT NULL ORDER BY revision"
    return [unpack(row["record"], TurnRecord) for row in window.rows(query, campaign["id"])]
