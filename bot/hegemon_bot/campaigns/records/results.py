"""Who has played a campaign, and what its end does to their records."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from hegemon_bot.campaigns.ledger import Change
from hegemon_bot.campaigns.records.ratings import RIVALS, rated
from hegemon_bot.campaigns.workers import jobs
from hegemon_bot.storage import games, records, uploads
from hegemon_bot.storage.rows.campaigns import Campaign
from hegemon_bot.storage.rows.posts import PostKind
from hegemon_bot.storage.rows.records import Ending, Part, Rating, Result, Tenure, Unrated
from hegemon_engine.model.base import NationId
from hegemon_engine.model.game import Victory
from hegemon_engine.saves.encoding import unpack

LEAST_SHARE = 1 / 4
"""Of a campaign's turns, for a latecomer to be rated."""


async def begin_turn(change: Change) -> None:
    """Notes who holds each seat, so that leaving it later hides nothing."""
    campaign = change.campaign
    if campaign.solo:
        return
    known = {(each.user_id, each.nation): each for each in await records.tenures_in(change.connection, campaign.id)}
    for seat in campaign.seats:
        old = known.get((seat.user_id, seat.nation))
        fell = seat.fallen and (bool(old and old.fell) or not seat.rival_played)
        hot_seat = len(campaign.held_by(seat.user_id)) > 1 or bool(old and old.hot_seat)
        since = min(old.since, campaign.turn) if old else campaign.turn
        new = Tenure(seat.user_id, seat.nation, seat.player, since, fell, hot_seat)
        if new != old:
            await records.put_tenure(change.connection, campaign.id, new)


async def conclude(change: Change, outcome: jobs.Outcome) -> None:
    """For a campaign that its last turn has ended."""
    await _close(change, outcome.world)


async def cut_short(change: Change) -> None:
    """For one that its host has ended. It has a chronicle, but no placings."""
    await _close(change, (await games.turn(change.connection, change.campaign.id, change.campaign.revision)).world)


async def _close(change: Change, world: bytes) -> None:
    """Only the first call for a campaign does anything."""
    campaign, connection = change.campaign, change.connection
    if await records.ending(connection, campaign.id):
        return
    await begin_turn(change)
    final = unpack(world, jobs.Summary)
    tenures = await records.tenures_in(connection, campaign.id)
    placed = list(_placed(campaign, tenures, final.victory))
    own_rules = bool(await uploads.held(connection, campaign_id=campaign.id))
    unrated = _why_unrated(campaign, tenures, final.victory, own_rules=own_rules)
    if campaign.guild_id and final.victory and not unrated:
        ratings = await records.ratings_in(connection, campaign.guild_id, [each.user_id for each in placed])
        placed = _with_ratings(campaign, tenures, placed, ratings, final)
    names = {nation: standing.name for nation, standing in final.standings.items()}
    await records.add_ending(connection, campaign.id, Ending(final.victory, names, unrated), placed)
    await change.post(PostKind.CHRONICLE)
    if campaign.offered:
        await change.post(PostKind.WITHDRAWAL)


def _why_unrated(
    campaign: Campaign, tenures: list[Tenure], victory: Victory | None, *, own_rules: bool
) -> Unrated | None:
    reasons = {
        Unrated.CUT_SHORT: victory is None,
        Unrated.IMPORTED: campaign.imported,
        Unrated.OWN_RULES: own_rules,
        Unrated.HOT_SEAT: any(tenure.hot_seat for tenure in tenures),
        Unrated.ALONE: min(len({each.user_id for each in tenures}), len({each.nation for each in tenures})) < 2,
    }
    return next((reason for reason, holds in reasons.items() if holds), None)


def _places(victory: Victory | None) -> dict[NationId, int]:
    places: dict[NationId, int] = {}
    for equals in victory.placings if victory else ():
        places |= dict.fromkeys(equals, len(places) + 1)
    return places


def _placed(campaign: Campaign, tenures: list[Tenure], victory: Victory | None) -> Iterator[Result]:
    """One for each person, for the first nation that counts. A latecomer who left again has none."""
    seated = {(seat.user_id, seat.nation) for seat in campaign.seats if not seat.with_rival}
    places, done = _places(victory), set()
    for tenure in tenures:
        stayed = tenure.fell or (tenure.user_id, tenure.nation) in seated
        if tenure.user_id not in done and (stayed or tenure.since == 1):
            done.add(tenure.user_id)
            part = Part.LEFT if not stayed else Part.WHOLE if tenure.since == 1 else Part.JOINED
            won = stayed and victory is not None and tenure.nation in victory.winners
            place = places.get(tenure.nation, 0)
            yield Result(campaign.id, tenure.user_id, tenure.player, tenure.nation, part, place, won)


def _with_ratings(
    campaign: Campaign, tenures: list[Tenure], placed: list[Result], ratings: dict[int, Rating], final: jobs.Summary
) -> list[Result]:
    """To the others, a nation is as strong as the last person rated for it, or else as a rival."""
    since = {(tenure.user_id, tenure.nation): tenure.since for tenure in tenures}
    played = campaign.turn - 1
    counted = [each for each in placed if campaign.turn - since[each.user_id, each.nation] >= LEAST_SHARE * played]
    field = dict.fromkeys(final.standings, RIVALS[campaign.skill])
    field |= {each.nation: ratings.get(each.user_id, Rating()) for each in counted}
    teams = defaultdict(list)
    for nation, standing in final.standings.items():
        teams[standing.team or -nation].append(nation)
    places = _places(final.victory)
    sides = {tuple(team): places[team[0]] for team in teams.values()}

    def with_rating(result: Result) -> Result:
        before = ratings.get(result.user_id, Rating())
        after = rated(before, result.nation, result.part, field, sides)
        return replace(result, rating=after, gain=after.points - before.points)

    return [with_rating(each) if each in counted else each for each in placed]
