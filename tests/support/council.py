"""Seats players at the table in a game that the test has drawn.

async def test_something(host, table):
    ana, game = table.user("Ana"), scenario("1  R . .", R="red: city 3000 + 100 warrior")
    council = await open_council(host, game, ana)      # solo; with more players, a campaign in their channel
    cities = await ana.press(council, "Cities")
    assert await orders_of(host, ana) == ()
"""

from unittest.mock import patch

from hegemon_bot.campaigns.guards import Person
from hegemon_bot.campaigns.lobby.lobby import Lobby
from hegemon_bot.campaigns.lobby.options import Options
from hegemon_bot.campaigns.workers import jobs
from hegemon_engine.saves.encoding import pack
from hegemon_engine.saves.record import first_link


class _DrawnWorld:
    """Stands in for the workers that would generate one."""

    def __init__(self, game):
        world = game.world
        fallen = tuple(nation for nation, standing in world.standings.items() if standing.fallen)
        self.outcome = jobs.Outcome(first_link(world, game.rules), pack(world), None, world.turn, fallen, over=False)

    async def run(self, *_):
        return self.outcome


async def seat(host, game, *players, solo=None):
    """Starts the game without showing it to anybody. The players take nations 1, 2...: red, blue..."""
    campaigns, world = host.campaigns, game.world
    lobby = Lobby(
        campaigns.ledger,
        campaigns.archive,
        _DrawnWorld(game),
        campaigns.file_checker,
        lambda: world.secret,
    )
    people = [Person(player.id, player.name) for player in players]
    terms = {"nations": len(world.standings), "turns": world.terms.last_turn, "fog": world.terms.fog}
    with patch("hegemon_bot.campaigns.lobby.lobby.load_ruleset", return_value=game.rules):
        if len(players) == 1 if solo is None else solo:
            return await lobby.start_solo(people[0], Options(**terms))
        channel, options = players[0].channel, Options(name="Spring war", schedule="daily at 20:00 UTC", **terms)
        campaign = await lobby.create(people[0], channel.guild.id, channel.id, options)
    for person in people:
        await lobby.join(campaign.id, person)
    campaign = await lobby.start(campaign.id, people[0])
    await host.all_posted(channel)
    return campaign


async def open_council(host, game, *players, solo=None):
    """The first player's council."""
    await seat(host, game, *players, solo=solo)
    return await players[0].command("play")


async def sitting_of(host, player):
    return await host.campaigns.desk.sit_here(player.id, player.channel.id)


async def orders_of(host, player):
    return (await sitting_of(host, player)).draft.orders
