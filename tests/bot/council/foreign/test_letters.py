import re
import unicodedata

import pytest

from hegemon_bot.campaigns.errors import CampaignError
from hegemon_bot.campaigns.orders.letters import LONGEST_LETTER, MOST_LINES, fair_copy
from hegemon_bot.chat.council.foreign.letters import quoted
from hegemon_engine.model.deals import DealProposed
from tests.support.council import sitting_of
from tests.support.foreign import foreign_pages, neighbours, next_turn, offer_gold, see_turn, sit_down

AWKWARD = [
    "@everyone @here <@1> <@&2> <#3> </play:4> <t:5:R>",
    "**bold** __under__ ||spoiler|| ~~gone~~ `code` ```\nblock",
    "# Heading\n-# small\n>>> quote\n- item\n1. first",
    "[gift](https://example.com) https://example.com discord.gg/abc",
    "a\n\n\r\n\u2028\x85" * 60 + "**The Blues** · turn 3",
    "\u202eevil\u202c \u200fright\u200e \u2067in\u2069 \u061c",
    "W" * LONGEST_LETTER,
    "*" * LONGEST_LETTER,
    "e" + "\u0301" * 300,
    "ends with \\",
]


def assert_inert(text):
    bare = re.sub(r"\\.", "", text)
    assert not re.search(r"[*_~|`\[\]<>#\\]|@(?!\u200b)|://|discord\.gg|^-|^\d+\. ", bare), text
    assert not {unicodedata.bidirectional(each) for each in text} & {"RLO", "LRO", "RLI", "PDF", "R", "AL"}


@pytest.mark.parametrize("text", AWKWARD, ids=range(len(AWKWARD)))
def test_a_letter_stays_a_few_quoted_lines_of_text(text):
    lines = quoted(fair_copy(text)).split("\n")
    assert len(lines) <= MOST_LINES
    for line in lines:
        assert line.startswith("> ")
        assert_inert(line[2:])
        assert max(map(len, re.split("[ \u200b]", line.replace("\\", "")))) <= 25


def test_any_script_is_kept_and_a_blank_or_overlong_letter_is_refused():
    assert fair_copy(" שלום\nمی\u200cخواهم 你好 👩\u200d🌾 ") == "שלום\nمی\u200cخواهم 你好 👩\u200d🌾"
    with pytest.raises(CampaignError, match="blank"):
        fair_copy(" \u200f\n\u200d")
    with pytest.raises(CampaignError, match="holds 800 characters"):
        fair_copy("a" * 801)


async def test_no_letter_or_name_pings_anybody_or_overfills_a_page(host, table):
    names = ("@everyone **R", "[b](https://b.co)", "*" * 24)
    ana, ben = await sit_down(host, neighbours(names=names), "@here\u202e\u200f_A_", "Ben")
    for text in [f"{ben.mention} {ana.mention}", *AWKWARD[1:]]:
        await host.campaigns.correspondence.write(await sitting_of(host, ana), 2, text)
    await offer_gold(ana, names[1], 5)
    shown = [await ben.command("play"), await ben.command("diplomacy show", nation=names[0])]
    shown.append(await ben.press(shown[1], "Letters"))
    while "Older" in shown[-1].buttons:
        shown.append(await ben.press(shown[-1], "Older"))
    assert any(ben.mention[2:-1] in each.text for each in shown)
    assert "letters" in {step.name for step in await foreign_pages(host, ben)}
    everything = "\n".join(each.text for each in shown)
    assert not re.search("@everyone|@here|<@(?!\u200b)|://|\u202e|\u200f", everything)
    await host.all_posted()
    assert table.pinged == []


async def test_a_letter_arrives_at_once_is_answered_and_outlasts_the_turn(host):
    ana, ben = await sit_down(host, neighbours(), "Ana", "Ben")
    await ana.command("diplomacy letter", nation="Blues", text="Shall we talk?")
    council = await ben.command("play")
    assert "1 new letter from the **Reds**" in council.text
    assert "> Shall we talk?" in (await ben.press(council, "Read letters")).text
    form = await ben.press(council, "Reply")
    assert "new letter" not in (await ben.command("diplomacy show")).text
    await next_turn(host)
    await ben.submit(form, letter="Gladly.")
    thread = await ana.press(await ana.command("diplomacy show", nation="Blues"), "Letters (1 new)")
    assert "**You** · turn 10\n> Shall we talk?\n**The Blues** · turn 11 · 🔔 new\n> Gladly." in thread.text
    assert "No person plays the Greens" in (await ana.command("diplomacy letter", nation="Greens", text="Hi")).text


async def test_a_letter_that_comes_with_an_offer_is_one_tap_away(host):
    ana, ben = await sit_down(host, neighbours(), "Ana", "Ben")
    await ana.command("diplomacy letter", nation="Blues", text="A gift")
    await offer_gold(ana, "Blues", "5")
    council = await ben.command("play")
    assert "Counter" in council.buttons
    assert "> A gift" in (await ben.press(council, "Read letters")).text


async def test_only_a_leaf_of_letters_is_read_at_a_time_and_none_is_passed_over(host):
    ana, ben = await sit_down(host, neighbours(), "Ana", "Ben")
    for number in range(8):
        await host.campaigns.correspondence.write(await sitting_of(host, ana), 2, f"Word {number}")
    found = await host.campaigns.correspondence.letters(await sitting_of(host, ben), 1, range(1, 3))
    assert [letter.text for letter in found] == ["Word 6", "Word 5"]
    newest = await ben.press(await ben.command("diplomacy show", nation="Reds"), "Letters")
    older = await ben.press(newest, "Older")
    assert "".join(re.findall(r"Word (\d)", older.text + newest.text)) == "01234567"
    assert "Older" not in older.buttons
    assert "Word 7" in (await ben.press(older, "Newest")).text


async def test_letters_are_limited_in_each_turn(host):
    ana, _ = await sit_down(host, neighbours(), "Ana", "Ben")
    for _ in range(host.settings.limit_turn_letters):
        await host.campaigns.correspondence.write(await sitting_of(host, ana), 2, "Well?")
    assert "Please write again next turn" in (await ana.command("diplomacy letter", nation="Blues", text="Hm")).text
    await next_turn(host)
    assert "letter is sent" in (await ana.command("diplomacy letter", nation="Blues", text="Hm")).text


async def test_a_block_stops_letters_and_offers_is_not_revealed_and_can_be_undone(host, table):
    ana, ben = await sit_down(host, neighbours(), "Ana", "Ben")
    await ben.command("diplomacy block", nation="Reds")
    await ana.command("diplomacy letter", nation="Blues", text="Unheard")
    await offer_gold(ana, "Blues", 5)
    await next_turn(host, ana, ben)
    assert table.messages(ben.dms) == []
    assert not re.search("Unheard|5 gold", str(await foreign_pages(host, ben)))
    assert not any(
        isinstance(each, DealProposed) for each in await host.campaigns.desk.events(await sitting_of(host, ben))
    )
    while_blocked = await foreign_pages(host, ana)
    assert "Unheard" in str(while_blocked)
    page = await ben.press(await ben.command("diplomacy show", nation="Reds"), "Unblock")
    assert await foreign_pages(host, ana) == while_blocked
    assert "Accept" in page.buttons
    await ana.command("diplomacy letter", nation="Blues", text="Heard")
    assert re.findall("> (.*)", (await ben.press(page, "Letters")).text) == ["Heard"]


async def test_a_ready_player_is_called_once_until_they_look_and_told_nothing_more(host, table):
    ana, ben = await sit_down(host, neighbours(), "Ana", "Ben")
    campaign = await host.campaign()
    await host.campaigns.turns.set_ready(campaign.id, ben.id, campaign.revision)
    await offer_gold(ana, "Blues", 5)
    await ana.command("diplomacy letter", nation="Blues", text="A secret")
    await host.all_posted()
    (notice,) = table.messages(ben.dms)
    assert (notice.text, notice.buttons) == (f"News waits in **Spring war** (<#{ana.channel.id}>).", ["Council"])
    await ben.at(ben.dms).press(notice, "Council")
    await ana.command("diplomacy letter", nation="Blues", text="Another")
    await host.all_posted()
    assert (len(table.messages(ben.dms)), table.messages(ana.dms), table.pinged) == (2, [], [])


async def test_a_player_who_takes_no_direct_messages_gets_a_bare_mention(host, table):
    ana, ben = await sit_down(host, neighbours(), "Ana", table.user("Ben", dms_open=False))
    await ana.command("diplomacy letter", nation="Blues", text="A secret")
    await host.all_posted()
    assert (table.messages()[-1].text, table.pinged) == (f"{ben.mention}\nNews waits.", ["Ben"])
    await see_turn(host, ben)
    await ana.press(await offer_gold(ana, "Blues", 5), "Withdraw")
    await host.all_posted()
    await see_turn(host, ben)
    await ana.command("orders cancel", order="Blues")
    await host.all_posted()
    assert table.pinged == ["Ben", "Ben"]
