"""Seeded nonsense for the readers of sheets, times and saves. Each trial gives its outcome, or raises what it found."""

from datetime import UTC, datetime, timedelta
from functools import cache
from itertools import islice, pairwise
from random import Random

import msgspec

from hegemon_bot.campaigns.errors import CampaignError
from hegemon_bot.campaigns.posts.quiet_hours import read_zone
from hegemon_bot.campaigns.saves import file_jobs
from hegemon_bot.campaigns.schedules.dates import read_date, write_date
from hegemon_bot.campaigns.schedules.durations import read_duration, write_duration
from hegemon_bot.campaigns.schedules.reading import MAX_LENGTH, read_schedule
from hegemon_bot.campaigns.workers import jobs
from hegemon_engine.model.edicts import Shelter
from hegemon_engine.model.game import Skill
from hegemon_engine.notation.sheets import apply_sheet, decode, write_sheet
from hegemon_engine.rules.changes import RefusedError
from hegemon_engine.rules.draft import draft_of
from hegemon_engine.saves.encoding import pack
from hegemon_engine.saves.games import SavedGame
from hegemon_engine.systems.fog import view_for
from tests.support.games import steps
from tests.support.mutations import damaged
from tests.support.oddities import DATES, DURATIONS, ODD, SCHEDULES, ZONES

GAMES = ("epochs-rumour-entangled-6", "realms-dark-entangled-7")
FIGURES = ["0", "00", "1", "12", "24", "31", "60", "99", "100", "101", "0000", "0001", "9999", "9" * 30, "0.0001"]
NUMBERS = [-(2**63), -1000, -1, 0, 1, 2, 7, 99, 255, 256, 10**4, 10**6, 10**9, 10**12, 2**63 - 1]


def garbled(random, samples):
    """One of the samples, with words lost, swapped for odd ones or taken from another."""
    words = random.choice(samples).split(" ")
    for _ in range(random.choice((0, 1, 1, 2, 3))):
        at, word = random.randrange(len(words) + 1), random.choice(random.choice(samples).split(" "))
        figured = "".join(random.choice(FIGURES) if sign.isdigit() and random.random() < 0.4 else sign for sign in word)
        new = random.choice((word, figured, random.choice(FIGURES), random.choice(ODD), ""))
        words[at : at + random.randrange(2)] = [new]
    text = " ".join(words)
    return damaged(text.encode(), random).decode(errors="replace") if random.random() < 0.2 else text


def try_time(seed):
    """What is read must be written so as to read back the same, and a schedule's deadlines must rise."""
    random = Random(seed)
    now = datetime(2026, 1, 1, tzinfo=UTC) + timedelta(minutes=random.randrange(1_500_000))
    samples = (SCHEDULES, DATES, DURATIONS, ZONES)[seed % 4]
    text = garbled(random, samples if random.random() < 0.7 else [*samples, *SCHEDULES, *DATES, *ZONES])[:MAX_LENGTH]
    try:
        if samples is SCHEDULES:
            value = read_schedule(text)
        elif samples is DATES:
            value = read_date(text, now, schedule := read_schedule(random.choice(SCHEDULES)))
        else:
            value = read_duration(text) if samples is DURATIONS else read_zone(text)
    except CampaignError:
        return "refused"
    if samples is SCHEDULES:
        assert read_schedule(str(value)) == value, text
        assert all(a < b for a, b in pairwise([now, *islice(value.deadlines(now, now), 4)])), text
        assert value.next_deadline(now, now) > now, text
    elif samples is DATES:
        again = read_date(write_date(value, schedule), now - timedelta(hours=2), schedule)
        assert abs(again.timestamp() - value.timestamp()) <= 3600, text  # A clock change repeats an hour.
    elif samples is DURATIONS:
        assert timedelta() <= value - read_duration(write_duration(value)) < timedelta(hours=1), text
    else:
        assert read_zone(str(value)) == value, text
    return "read"


@cache
def _sheets(name):
    """Each nation's view in each turn, with the lines of the orders that it gave."""
    views = [
        (view_for(step.world, nation, step.rules), orders)
        for step in steps(name)[::3]
        for nation, orders in step.orders.items()
    ]
    return [(view, write_sheet(draft_of(view, orders)).split("\n")) for view, orders in views if orders]


def try_sheet(seed, games=GAMES):
    """Eight lines. The orders that stand must fit the database, and be the same once written out and read again."""
    random = Random(seed)
    view, lines = random.choice(_sheets(games[seed % len(games)]))
    data = "\n".join(garbled(random, lines) for _ in range(8)).encode(random.choice(("utf-8", "utf-8", "utf-16")))
    try:
        draft, _ = apply_sheet(draft_of(view), decode(data))
    except RefusedError:
        return "refused"
    assert jobs.orders_in(pack(draft.orders)) == tuple(draft.orders), data
    assert apply_sheet(draft_of(view), write_sheet(draft))[0].orders == draft.orders, write_sheet(draft)
    return "read" if draft.orders else "refused"


@cache
def sound_save(name, turn=3):
    """A game with no history, whose world is therefore taken on trust, with orders given for its first turn."""
    step = steps(name)[turn]
    world = msgspec.structs.replace(step.world, turn=1)
    rivals = {nation: Skill.NORMAL for nation in world.standings if nation > 2}
    orders = {nation: tuple(step.orders[nation]) for nation in (1, 2)}
    return SavedGame(step.rules, world, world, rivals, orders=orders, edicts=(Shelter(nation=4),))


def _places(holder, form=()):
    """Every value in a tree of tables and lists, with a form that is the same for, say, each city's people."""
    for key, value in holder.items() if isinstance(holder, dict) else enumerate(holder):
        within = (*form, key if isinstance(key, str) and len(form) < 7 else "*")
        yield ".".join(within), holder, key
        if isinstance(value, dict | list):
            yield from _places(value, within)


def _spoil(random, holder, key):
    value = holder[key]
    if random.random() < 0.15 and isinstance(holder, dict):
        holder[random.choice(NUMBERS) if isinstance(key, int) else "nonsense"] = holder.pop(key)
        return "under another key"
    if isinstance(value, bool):
        holder[key] = not value
    elif isinstance(value, int | None):
        holder[key] = random.choice(NUMBERS)
    elif isinstance(value, str):
        holder[key] = random.choice(("", "nonsense", "x" * 5000, random.choice(ODD)))
    elif isinstance(value, dict):
        holder[key] = dict(list(value.items())[random.choice((1, len(value))) :])
    else:
        odd = [bytes([random.choice((0, 9, 200, 255))]) * len(value)] if isinstance(value, bytes) else []
        holder[key] = random.choice((value[:0], value[1:], value * 2, value[::-1], *odd))
    return f"{holder[key]!r:.40}"


def absurd_save(seed, games=GAMES):
    """A well-formed file with one absurd value in it, and which that is."""
    random, game = Random(seed), sound_save(games[seed % len(games)])
    tree = {key: getattr(game, key) for key in ("world", "rivals", "orders", "edicts")}
    tree, forms = msgspec.msgpack.decode(msgspec.msgpack.encode(tree)), {}
    for form, holder, key in _places(tree):
        forms.setdefault(form, []).append((holder, key))
    form = random.choice(list(forms))
    change = _spoil(random, *random.choice(forms[form]))
    return pack(tree | {"rules": game.rules, "first": tree.get("world")}), f"{form} = {change}"


def play_import(data, turns):
    """What an import lets through must play on."""
    try:
        contents = file_jobs.read(data)
    except CampaignError:
        return "refused"
    last, sheets, edicts = contents.last, contents.sheets, dict(enumerate(contents.edicts))
    for _ in range(turns):
        rivals = {nation: contents.skill for nation in contents.standings if nation not in sheets}
        last, sheets, edicts = (
            jobs.resolve_turn(contents.ruleset, last.world, last.link, sheets, rivals, None, edicts),
            {},
            {},
        )
        if last.over:
            break
    return "played"
