"""The land, the difficulty, teams, 64 nations, and the names that players give their nations."""

import re

import pytest
from msgspec.structs import replace

from hegemon_bot.campaigns.guards import Person
from hegemon_bot.campaigns.lobby.entrants import entrants_of
from hegemon_bot.chat.hosting.gazette import Gazette
from hegemon_bot.chat.markdown import escape
from hegemon_bot.chat.pages import MOST_TEXT
from hegemon_bot.storage import seats
from hegemon_bot.storage.rows.seats import ONLOOKERS, Follower, Seat
from hegemon_engine.model.base import NOBODY
from hegemon_engine.model.diplomacy import WarDeclared
from hegemon_engine.model.game import Skill, Victory
from hegemon_engine.model.subjects import Bond, Subjection
from hegemon_engine.ruleset.optional import SYSTEMS
from tests.support.council import open_council, seat, sitting_of
from tests.support.courting import marches

UNRULY = ["@everyone @here", "**x_ ||y|| ~~z", "[a](https://x.io)", "# a\n-# b\n> c", "discord.gg/abc\\"]


@pytest.fixture
def ana(host, table):
    return table.user("Ana")


async def opened(table, player, **options):
    made = await player.submit(await player.command("campaign new", name="Spring war", **options))
    return made, await table.wait_for_message(containing="Spring war")


async def test_the_commands_options_and_the_players_choices_make_the_world(host, table, ana):
    _, lobby = await opened(table, ana, nations=4, land="continents", difficulty="hard", teams=2)
    await ana.submit(await ana.press(lobby, "Name my nation"), name=" Sea  Kings ")
    await ana.choose(lobby, "Team 2")
    await table.user("Ben").command("campaign join", name="Hill Folk", team=2)
    await host.all_posted()
    assert "**Ana** · “Sea Kings”, team 2" in lobby.now().text
    assert "Continents" in lobby.now().text
    await ana.press(lobby, "Start")
    view = (await sitting_of(host, ana)).view
    assert [(each.name, each.team) for each in view.standings.values()][:2] == [("Sea Kings", 2), ("Hill Folk", 2)]
    assert [each.team for each in view.standings.values()][2:] == [1, 1]
    assert view.terms.difficulty is Skill.HARD


async def test_the_host_sets_up_by_menus_and_nobody_else_can(host, table, ana):
    made, lobby = await opened(table, ana)
    ben = table.user("Ben")
    assert "has no teams" in (await ben.command("campaign join", team=1)).text
    await ana.choose(await ana.choose(await ana.choose(made, "Land: Islands"), "3 teams"), "Difficulty: easy")
    await ben.command("campaign join", team=3)
    assert "no team 4" in (await ben.command("campaign join", team=4)).text
    assert "Only the campaign's host" in (await ben.press(lobby, "Set up")).text
    await ana.choose(await ana.press(lobby, "Set up"), "2 teams")
    campaign = await host.campaign()
    assert (campaign.land, campaign.teams, campaign.skill, campaign.seats[0].team) == ("islands", 2, Skill.EASY, 0)


async def test_solo_takes_the_same_choices_and_refuses_impossible_ones(host, ana):
    assert "no land called “moon”" in (await ana.command("solo", land="moon")).text
    assert "at most 2 teams" in (await ana.command("solo", nations=3, teams=3)).text
    assert "Leave out land" in (await ana.command("solo", ruleset="conqueror", land="islands")).text
    assert "islands" in (await ana.autocomplete("solo", land="isl")).values()
    council = await ana.command("solo", nations=3, teams=2, land="Islands", name="Sea Kings", difficulty="easy")
    sitting = await sitting_of(host, ana)
    assert "## Sea Kings" in council.text
    assert [each.team for each in sitting.view.standings.values()] == [1, 2, 1]
    assert (sitting.campaign.land, sitting.view.terms.difficulty) == ("islands", Skill.EASY)


async def test_a_map_of_100_by_100_is_offered_and_refuses_more_nations_than_it_holds(host, table, ana):
    made, lobby = await opened(table, ana)
    made = await ana.choose(await ana.choose(made, "Rules: Realms"), "Map: 100 × 100")
    await host.all_posted()
    assert "a map of 100 × 100" in lobby.now().text
    assert "too small for 60 nations" in (await ana.submit(await ana.press(made, "Name, size"), nations="60")).text
    await ana.command("campaign join")
    await ana.press(lobby, "Start")
    land = (await sitting_of(host, ana)).view.land
    assert (land.width, land.height) == (100, 100)
    assert "too small for 64 nations" in (await ana.command("solo", nations=64, size="100x100")).text


def test_whoever_chose_no_team_joins_the_smallest():
    taken = [Seat(1, 1, "Ana"), Seat(2, 2, "Ben", team=1), Seat(3, 3, "Cleo", team=1)]
    assert [each.team for each in entrants_of(taken, 6, 3)] == [2, 1, 1, 3, 2, 3]


async def test_a_name_that_is_taken_or_unfit_is_refused_and_the_seat_kept_as_it_was(host, table, ana):
    await opened(table, ana)
    await table.user("Ben").command("campaign join", name="Sea Kings")
    await ana.command("campaign join", name="Hill Folk")
    assert "already called" in (await ana.command("campaign join", name="sea kings")).text
    assert "hidden characters" in (await ana.command("campaign join", name="a\u202eb")).text
    assert [each.name for each in (await host.campaign()).seats] == ["Sea Kings", "Hill Folk"]


async def test_no_name_pings_anybody_or_breaks_a_layout(host, table):
    players = [table.user(f"P{number}") for number in range(len(UNRULY) + 1)]
    ana, typed = players[0], [*UNRULY, f"a{players[0].mention}"]
    _, lobby = await opened(table, ana, nations=len(players), teams=2)
    shown = [await each.command("campaign join", name=name) for each, name in zip(players, typed, strict=True)]
    await host.all_posted()
    shown.append(lobby.now())
    await ana.press(lobby, "Start")
    await host.all_posted()
    shown += [await host.pass_deadline(), *table.messages()]
    for player in players:
        shown += [await player.command(name) for name in ("nation show", "scores")]
    shown += [await ana.command(name) for name in ("play", "report", "court list", "campaign status")]
    names = [" ".join(name.split()) for name in typed]
    assert [each.name for each in (await sitting_of(host, ana)).view.standings.values()] == names
    assert all(escape(name) in host.gazettes()[-1].text for name in names)
    for reply in shown:
        rest = re.sub(rf"host {ana.mention}", "", reply.text)
        assert not [name for name in (*typed, *names) if name in rest], reply.text
        assert not re.search(r"@everyone|@here|(?<!\\)<@|https://|discord\.gg|^-# b|^> c", rest, re.MULTILINE)
    assert table.pinged == []


def crowded(game):
    """Its standings swollen to 64, with the longest names and all that can be said of each."""
    model, yoke = game.world.standings[2], Subjection(1, Bond.VASSALAGE, 1)
    return {
        number: replace(
            model,
            name=f"N{number:02}".ljust(24, "*"),
            score=9000 - number,
            team=1 + number % 2,
            honours=100,
            reputation=-100,
            subjection=yoke if number > 1 else None,
        )
        for number in range(1, 65)
    }


async def test_the_lobby_of_64_players_fits(host, table, ana):
    form = await ana.command("campaign new", nations=63)
    assert form.options("Nations")[-2:] == ["63 nations", "64 nations"]
    await ana.choose(await ana.submit(form, nations="64 nations"), "32 teams")
    campaign = await host.campaign()
    for number in range(64):
        await host.campaigns.lobby.join(campaign.id, Person(number + 1, "_" * 32), name=f"N{number}x".ljust(24, "*"))
    async with host.campaigns.ledger.changing(campaign.id) as change:
        for number, place in enumerate(ONLOOKERS * 20, start=100):
            await seats.follow(change.connection, campaign.id, Follower(number, "_" * 32, place, change.now))
    await host.campaigns.lobby.arrange(campaign.id, Person(ana.id, "Ana"), name="*" * 60, off=tuple(SYSTEMS))
    status = await ana.command("campaign status")
    assert "64 of 64 seats taken" in status.text
    assert "Team 24" in status.options("Team")


@pytest.mark.parametrize("over", [False, True], ids=["running", "ended"])
async def test_the_gazette_of_64_nations_fits_and_keeps_its_players(host, table, ana, over):
    game = marches(ages=True)
    campaign = await seat(host, game, ana, table.user("Ben"))
    standings = crowded(game)
    standings[2] = replace(standings[2], score=1)
    victory = Victory("score", tuple(range(1, 65, 2)), (tuple(range(1, 65, 2)), tuple(range(2, 65, 2))))
    public = await host.campaigns.archive.view(campaign, NOBODY)
    public = replace(public, standings=standings, victory=victory if over else None)
    gazette = Gazette(campaign, 2, public, [WarDeclared(public=True, nation=1, on=on, begins=9) for on in range(2, 65)])
    view = gazette.page(None).view()
    text = "\n".join(getattr(each, "content", "") for each in view.walk_children())
    assert view.content_length() <= MOST_TEXT
    assert len(gazette.plain_text()) <= 2000
    assert ("for team 2" if over else "(Ben)") in text
    assert "`/scores` has them all" in text


async def test_the_scores_show_teams_subjects_reputation_honours_and_ambitions(host, ana):
    game = marches(ages=True, subjects={"blue": ("red", "vassalage")})
    game.world.standings[2] = replace(game.world.standings[2], team=3, honours=15, reputation=-12)
    await open_council(host, game, ana)
    text = (await ana.command("scores")).text
    assert "-# Team 3 · your vassals · 15 honours · reputation distrusted (−12)" in text
    assert all(game.rules.ambitions[each.ambition].name in text for each in game.world.challenges)
    assert "### Ambitions" in text


async def test_the_ending_shows_every_placing_however_many(host, ana):
    game = marches()
    game.world.standings = crowded(game)
    game.world.victory = Victory("score", (64,), tuple((number,) for number in range(64, 0, -1)))
    campaign = await seat(host, game, ana)
    await host.campaigns.lobby.end(campaign.id, Person(ana.id, ana.name), campaign.revision)
    page, placed = await ana.command("play"), []
    while len(placed) < 64:
        placed += re.findall(r"^(\d+)\\\. \*\*N(\d+)", page.text, re.MULTILINE)
        page = await ana.press(page, "⏩")
    assert [(int(place), int(number)) for place, number in placed] == [(65 - each, each) for each in range(64, 0, -1)]
