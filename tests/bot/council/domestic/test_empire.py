"""The table refuses whatever Discord would, so a page that opens is inside its limits."""

import re

import pytest

from tests.support.domestic import empire, open_with


def _number(printed):
    return float(printed.replace("−", "-").replace(",", "").strip("%\xa0"))


async def _explain_every_number(player, page):
    for label in page.options("Explain a number"):
        text = (await player.choose(page, label, menu="Explain a number")).text
        assert label.partition(":")[0] in text.splitlines()[0]
        sums = re.findall(r"^\*\*[^*]+: (\S+)\*\*((?:\n`.*)*)", text, re.MULTILINE)
        assert sums
        for total, lines in sums:
            assert sum(map(_number, re.findall("`(.+?)`", lines))) == pytest.approx(_number(total)), text


async def test_a_trouble_in_many_cities_is_told_once_and_hides_no_other(host, table):
    ana = table.user("Ana")
    page = await open_with(host, empire("epochs"), ana, "nation show")
    assert page.text.count("will riot") == 1
    assert "The treasury is empty" in page.text
    assert (await ana.choose(page, "Gold:")).text.count("Buildings sold") == 1


@pytest.mark.parametrize("ruleset", ["epochs", "realms"])
async def test_forty_cities_fit_and_every_number_adds_up(host, table, ruleset):
    ana = table.user("Ana")
    page = await open_with(host, empire(ruleset), ana, "city list")
    listed = []
    for _ in range(4):
        listed += page.options()
        page = await ana.press(page, "⏩")
    assert len(set(listed)) == 40
    for city in ("C0x", "C17x"):
        page = await ana.command("city show", city=city)
        for door in {"Build", "Buy", "Jobs"} & set(page.buttons):
            assert city in (await ana.press(page, door)).text.splitlines()[0]
            await ana.press(page, "Back")
    await _explain_every_number(ana, page)

    page = await ana.command("nation show")
    for door in set(page.buttons) - {"Council"}:
        assert door in (await ana.press(page, door)).text.split("\n")[0]
        await ana.press(page, "Back")
    await _explain_every_number(ana, page)
    page = await ana.command("research show")
    for era in (label for label in page.options() if label.endswith(" era")):
        assert (await ana.choose(page, era)).text.startswith(f"## {era}")
