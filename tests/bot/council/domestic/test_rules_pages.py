from msgspec.structs import replace

from hegemon_bot.campaigns.guards import Person
from hegemon_bot.campaigns.lobby.options import Options
from hegemon_engine.ruleset.loading import load_ruleset
from tests.support.domestic import open_with, two_cities


async def test_somebody_with_no_game_reads_the_default_rules_by_their_links(host, table):
    ana = table.user("Ana")
    page = await ana.command("rules")
    assert "The rules of Epochs" in page.text
    assert len((await ana.choose(page, "Technologies")).options()) == 69
    await ana.choose(page, "Pottery")
    await host.restart()
    assert "60 production" in (await ana.choose(page, "Granary")).text
    assert "## Buildings" in (await ana.press(page, "Back")).text


async def test_namesakes_are_told_apart_and_a_slip_gets_a_suggestion(host, table):
    ana = table.user("Ana")
    offered = await ana.autocomplete("rules", topic="monar")
    assert list(offered) == ["Monarchy (government)", "Monarchy (technology)"]
    assert "**Era:**" in (await ana.command("rules", topic=offered["Monarchy (technology)"])).text
    assert "Did you mean Granary?" in (await ana.command("rules", topic="granery")).text


async def test_the_rules_are_the_campaigns_own(host, table):
    rules = load_ruleset("realms")
    dear = replace(rules.buildings["farm"], cost={"wood": 777})
    game = two_cities(ruleset=replace(rules, buildings=rules.buildings | {"farm": dear}))
    ana = table.user("Ana")
    page = await open_with(host, game, ana, "rules", topic="building:farm")
    assert "777 wood" in page.text
    assert "Council" in page.buttons
    assert await ana.autocomplete("rules", topic="pottery") == {}


async def test_a_lobbys_rules_can_be_read_before_it_starts(host, table):
    ana = table.user("Ana")
    person, lobby = Person(ana.id, ana.name), host.campaigns.lobby
    campaign = await lobby.create(person, ana.channel.guild.id, ana.channel.id, Options(ruleset="realms"))
    await lobby.join(campaign.id, person)
    page = await ana.command("rules")
    assert "The rules of Realms" in page.text
    assert "100 people" in (await ana.choose(page, "Plots and jobs")).text


async def test_the_contents_lead_to_the_rules_of_loyalty(host, table):
    ana = table.user("Ana")
    assert "A city first wavers" in (await ana.choose(await ana.command("rules"), "Control of cities")).text
