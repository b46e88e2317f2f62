import pytest

from tests.support.table import InputError, Upload


async def test_a_subcommand_in_a_group_gets_its_typed_options(ana):
    reply = await ana.command("city queue add", item="granary", count=3, haste="now")
    assert (reply.text, reply.ephemeral) == ("3 granary now", False)


async def test_members_channels_and_roles_reach_the_bot_resolved(table, ana):
    options = {"who": table.user("Ben"), "where": table.channel("tavern"), "role": table.role("Kings"), "loud": True}
    assert (await ana.command("greet", **options)).text == "Ben tavern Kings True"


async def test_the_bot_can_download_an_attached_file(ana):
    reply = await ana.command("read", sheet=Upload("my orders.txt", b"march north"))
    assert reply.text == "my_orders.txt: march north"


async def test_autocomplete_gives_the_bots_suggestions(ana):
    assert await ana.autocomplete("city queue add", count=2, item="gr") == {
        "Granary": "granary",
        "Great Wall": "great wall",
    }


@pytest.mark.parametrize(
    ("name", "options", "reason"),
    [
        ("city", {}, "no command /city"),
        ("host", {}, "no command /host"),
        ("city queue add", {}, "needs its option item"),
        ("city queue add", {"item": "x", "colour": "red"}, "no option colour"),
        ("city queue add", {"item": "x", "count": "3"}, "whole number"),
        ("city queue add", {"item": "x", "count": 10}, "at most 9"),
        ("city queue add", {"item": "x", "haste": "never"}, "one of: now, later"),
        ("echo", {"text": "x" * 6001}, "1 to 6000 characters"),
        ("read", {"sheet": Upload("big.txt", bytes(20 * 2**20 + 1))}, "too large"),
    ],
)
async def test_a_command_that_an_app_would_not_send_is_not_sent(ana, name, options, reason):
    with pytest.raises(InputError, match=reason):
        await ana.command(name, **options)


async def test_a_managers_command_works_for_managers_and_not_in_dms(table, bot):
    ben = table.user("Ben", manage_server=True)
    assert (await ben.command("host")).text == "manager: True"
    assert (await ben.at(ben.dms).command("echo", text="psst")).text == "psst"
    with pytest.raises(InputError, match="no command"):
        await ben.at(ben.dms).command("host")


async def test_a_deferred_command_returns_the_finished_answer(ana):
    council = await ana.command("play")
    assert council.text == "## Turn 1\n**Rome** has nothing to build."
    assert council.buttons == ["Accept", "End turn", "Name a city", "🔍", "Ignore"]
    assert council.options("army") == ["1st army", "2nd army"]
    assert [(file.filename, file.width) for file in council.files] == [("map.png", 800)]


async def test_an_ephemeral_message_is_for_its_user_alone(table, ana):
    council = await ana.command("play")
    ben = table.user("Ben")
    assert ([each.id for each in ana.sees()], ben.sees(), table.messages()) == ([council.id], [], [])
    with pytest.raises(InputError, match="cannot see"):
        await ben.press(council, "End turn")


async def test_a_deferred_press_returns_the_edited_message(ana):
    before = await ana.command("play")
    after = await ana.press(before, "End turn")
    assert after.id == before.id
    assert "Turn 2" in after.text
    assert [file.data for file in after.files] != [file.data for file in before.files]


async def test_an_edit_that_lists_no_attachments_keeps_them(ana):
    before = await ana.command("play")
    after = await ana.choose(before, "2nd army")
    assert "Chose 2nd" in after.text
    assert after.files == before.files


@pytest.mark.parametrize(("label", "reason"), [("Launch", "disabled"), ("Surrender", "0 buttons match")])
async def test_only_a_button_on_offer_can_be_pressed(ana, label, reason):
    with pytest.raises(InputError, match=reason):
        await ana.press(await ana.command("play"), label)


async def test_a_form_carries_text_choices_and_files(ana):
    form = await ana.press(await ana.command("play"), "Name a city")
    assert (form.title, form.options("Focus")) == ("Name a city", ["Growth", "War"])
    reply = await ana.submit(form, name="Ostia", focus="War", charter=Upload("charter.txt", b"by decree"))
    assert "Founded Ostia for w by decree" in reply.text


async def test_an_untouched_field_keeps_its_preset(ana):
    form = await ana.press(await ana.command("play"), "Name a city")
    assert "Founded Ostia for g" in (await ana.submit(form, {"City name": "Ostia"})).text


@pytest.mark.parametrize(("fields", "reason"), [({}, "is required"), ({"name": "x" * 21}, "to 20 characters")])
async def test_a_form_that_an_app_would_not_send_is_not_sent(ana, fields, reason):
    form = await ana.press(await ana.command("play"), "Name a city")
    with pytest.raises(InputError, match=reason):
        await ana.submit(form, **fields)
