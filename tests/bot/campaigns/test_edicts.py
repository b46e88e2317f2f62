from hegemon_bot.campaigns import edicts
from hegemon_engine.model.base import NOBODY
from hegemon_engine.model.edicts import Admit, Retitle, Shelter
from hegemon_engine.model.settlers import Join
from tests.support.campaigns import NotingCourier
from tests.support.samples import standings_of


async def decree(club, campaign, *made):
    async with club.ledger.changing(campaign.id) as change:
        return [await edicts.decree(change, edict) for edict in made]


async def pending(club, campaign):
    async with club.ledger.database.read() as connection:
        return await edicts.pending(connection, campaign.id)


async def test_a_shelter_shows_at_once_and_a_latecomer_comes_with_the_turn(club):
    campaign = await club.begin(nations=3)
    assert not (await club.archive.view(campaign, 1)).standings[3].sheltered
    _, ticket, dropped = await decree(club, campaign, Shelter(3), Admit(name="Sea Kings"), Admit())
    async with club.ledger.changing(campaign.id) as change:
        assert [await edicts.withdraw(change, dropped) for _ in range(2)] == [True, False]
    assert (await club.archive.view(campaign, 1)).standings[3].sheltered == 5
    assert (await club.archive.study(campaign, 1, standings_of))[3].sheltered == 5

    campaign = await club.pass_deadline(campaign)
    assert (campaign.nations, await pending(club, campaign)) == (4, {})
    assert [each.ticket for each in await club.archive.events(campaign, NOBODY) if each.kind == "admitted"] == [ticket]
    assert [each.sheltered for each in (await club.archive.view(campaign, 4)).standings.values()] == [0, 0, 5, 6]
    assert not (await club.archive.view(campaign, 4, revision=1)).cities
    assert await club.archive.orders(await club.pass_deadline(campaign), 4), "a rival plays it until somebody does"


async def test_a_replaced_name_is_gone_at_once_from_every_turn_and_in_every_process(club):
    campaign = await club.begin(nations=2)
    sitting = await club.desk.sit_here(club.ben.id, campaign.channel_id)
    await club.desk.give(sitting, [Join(3, sitting.view.nation.capital)])
    campaign = await club.pass_deadline(campaign)
    view = await club.archive.view(campaign, 2)
    city, nation = view.cities[view.nation.capital], view.standings[2].name

    async def shown():
        views = [await club.archive.view(campaign, 2, revision) for revision in (1, None)]
        events = await club.archive.events(campaign, 2, 2)
        return repr(
            [events, await club.archive.study(campaign, 1, standings_of), *((v.cities, v.standings) for v in views)]
        )

    assert city.name in repr(await club.archive.events(campaign, 2))
    assert f"'{nation}'" in await shown()
    elsewhere = NotingCourier()
    elsewhere.absent_from.add(campaign.guild_id)
    async with club.process(elsewhere) as other:
        await decree(other, campaign, Retitle(nation, "Oops", 2), Retitle(city.name, "Fairhaven", city=city.tile))
        await decree(other, campaign, Retitle("Oops", "Sea Kings", 2))
    for retitles in (0, 2, 0):
        assert sum("retitled" in each.kind for each in await club.archive.events(campaign, 2)) == retitles
        text = await shown()
        assert [f"'{name}'" in text for name in (nation, city.name, "Oops", "Sea Kings", "Fairhaven")] == [
            0,
            0,
            0,
            1,
            1,
        ]
        campaign = await club.pass_deadline(campaign)
