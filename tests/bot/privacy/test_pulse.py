import pytest

from hegemon_bot.chat import pulse
from hegemon_engine.model.game import Fog
from tests.support.bot import eventually


@pytest.fixture(autouse=True)
def quick_pulse(monkeypatch):
    monkeypatch.setattr(pulse, "USUAL_PAUSE", 0.05)
    monkeypatch.setattr(pulse, "PAUSE_IN_DOUBT", 0.05)


@pytest.mark.parametrize("status", [503, None, 429, 401])
async def test_an_outage_of_the_web_api_alone_a_block_or_a_reset_token_brings_grace(host, table, clock, status):
    async def noticed():
        return not host.campaigns.ledger.serves(table.general.guild.id)

    async def woken():
        return host.campaigns.alarm.set_for > clock()

    await host.start_campaign(table.user("Ana"), table.user("Ben"), nations=2, fog=Fog.DARK)
    outage = table.fail("*", "*", status=status, times=10**6, retry_after=None)
    await eventually(noticed, "the bot to notice")
    clock.advance(days=1)
    await eventually(woken)
    assert table.server.gateway.is_online(table.general.guild)
    outage.times = 0
    await table.wait_for_message(containing="so turn 1 gets a grace period")
    assert (await host.campaign()).turn == 1


@pytest.mark.parametrize(("status", "times"), [(503, 1), (404, 3)])
async def test_one_failure_or_another_refusal_is_no_outage(host, table, caplog, status, times):
    table.fail("GET", "/users/@me", status=status, times=times)
    asked = len(table.requests)
    await table.until(lambda: len(table.requests) >= asked + times + 2)
    assert "web API" not in caplog.text


async def test_a_long_global_rate_limit_does_not_silence_the_bot_for_good(host, table, monkeypatch):
    monkeypatch.setattr(pulse, "PATIENCE", 0.2)
    fault = table.fail("GET", "/users/@me", status=429, retry_after=0.4, everywhere=True)
    await table.until(lambda: not fault.times)
    asked = len(table.requests)
    await table.until(lambda: len(table.requests) >= asked + 2, "the bot to ask again")
