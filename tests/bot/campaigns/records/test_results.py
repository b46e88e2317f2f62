import pytest

from hegemon_bot.campaigns.records import results
from hegemon_bot.campaigns.records.ratings import RIVALS, rated
from hegemon_bot.campaigns.workers import jobs
from hegemon_bot.storage import campaigns
from hegemon_bot.storage.rows.records import Part, Rating, Unrated
from hegemon_bot.storage.rows.seats import Seat
from hegemon_engine.model.game import Skill, Standing, Victory
from hegemon_engine.saves.encoding import pack
from tests.support.postgres import on_both

NEW = Rating()


def points(nation, places, rivals=NEW, part=Part.WHOLE):
    field = {each: rivals for side in places for each in side}
    return rated(NEW, nation, part, field, places).points


def test_every_placing_counts():
    ladder = [points(nation, {(each,): each for each in range(1, 7)}) for nation in range(1, 7)]
    assert ladder == sorted(set(ladder), reverse=True)
    assert ladder[0] > NEW.points > ladder[-1]


def test_a_team_moves_together_and_its_size_is_no_strength():
    places = {(1, 2, 3): 1, (4,): 4}
    assert {points(nation, places) for nation in (1, 2, 3)} == {points(1, {(1,): 1, (4,): 2})}


def test_harder_rivals_are_worth_more_to_beat_and_cost_less_to_lose_to():
    for nation in (1, 2):
        easy, normal, hard = (points(nation, {(1,): 1, (2,): 2}, RIVALS[skill]) for skill in Skill)
        assert easy < normal < hard


async def open_turn(club, campaign, turn, **holders):
    """Seats these people in these nations, and nobody else."""
    async with club.ledger.changing(campaign.id) as change:
        for seat in change.campaign.seats:
            await campaigns.remove_seat(change.connection, campaign.id, seat.nation)
        for name, nations in holders.items():
            for nation in nations:
                await campaigns.add_seat(change.connection, campaign.id, Seat(nation, getattr(club, name).id, name))
        await change.update(turn=turn)
        await results.begin_turn(change)


async def finish(club, campaign, *order, **columns):
    """After 20 turns, with the nations in this order. Gives why it is unrated, and the results by player."""
    standings = {nation: Standing(f"Nation {nation}", "romans") for nation in order}
    world = pack({"standings": standings, "victory": Victory("score", order[:1], tuple((each,) for each in order))})
    async with club.ledger.changing(campaign.id) as change:
        await change.update(turn=21, phase="ended", **columns)
        for _ in range(2):
            await results.conclude(change, jobs.Outcome("", world, None, 21, (), True))
    ending, placed = await club.records.ending(campaign)
    return ending.unrated, {result.player.lower(): result for result in placed}


@pytest.mark.parametrize(("order", "leaver", "substitute"), [((1, 3, 2), -1, 0), ((2, 3, 1), 0, 1)])
async def test_leaving_dodges_no_loss_and_a_substitute_risks_none(club, order, leaver, substitute):
    campaign = await club.begin(2, nations=3)
    await open_turn(club, campaign, 8, ana=[1], cleo=[2])
    await open_turn(club, campaign, 19, ana=[1], cleo=[2], dev=[3])
    _, placed = await finish(club, campaign, *order)
    signs = {name: (result.gain > 0) - (result.gain < 0) for name, result in placed.items()}
    assert (signs["ben"], signs["cleo"]) == (leaver, substitute)
    assert (placed["ben"].part, placed["ben"].won, placed["cleo"].won) == (Part.LEFT, False, bool(substitute))
    assert placed["dev"].rating is None


@on_both
async def test_ratings_carry_over_within_a_server_and_only_from_fair_campaigns(club):
    async def play(channel, guild=1, holders=None, **columns):
        campaign = await club.begin(1 if holders else 2, nations=3 if holders else 2, channel=channel, guild=guild)
        if holders:
            await open_turn(club, campaign, 1, **holders)
        return await finish(club, campaign, *range(1, campaign.nations + 1), **columns)

    first = (await play(1))[1]["ana"]
    assert (await play(2, imported=True))[0] is Unrated.IMPORTED
    assert (await play(3, holders={"ana": [1]}))[0] is Unrated.ALONE
    assert (await play(4, holders={"ana": [1, 3], "ben": [2]}))[0] is Unrated.HOT_SEAT
    assert (await play(5, guild=2))[1]["ana"].rating == first.rating
    second = (await play(6))[1]["ana"]
    assert second.rating.points == first.rating.points + second.gain > first.rating.points
    career = (await club.records.careers(1))[club.ana.id]
    assert (career.rank, career.rating, len(career.results)) == (1, second.rating, 5)
