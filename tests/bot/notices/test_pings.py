from hegemon_bot.storage.rows.posts import PostKind
from tests.support.notices import begin, ready


def pin_requests(table):
    return [each.method for each in table.requests if "/pins/" in each.path]


async def test_the_card_is_pinned_when_it_may_be_again_if_reposted_and_not_after_the_end(host, table):
    ana, ben = table.user("Ana"), table.user("Ben")
    table.deny("pin_messages")
    await begin(host, ana, ben, turns=2)
    await host.pass_deadline()
    assert pin_requests(table) == []

    async def pinned():
        await host.all_posted()
        return [message for message in table.messages() if message.pinned]

    table.deny()
    await ana.command("settings")
    await ready(host, ana)
    (card,) = await pinned()
    table.delete(card)
    await ready(host, ben)
    assert [each.id for each in await pinned()] == [(await host.campaign()).card_id] != [card.id]
    await host.pass_deadline()
    assert (await pinned(), pin_requests(table)) == ([], ["PUT", "PUT", "DELETE"])


async def test_a_gazette_pings_those_who_took_the_role_and_outlives_it(host, table):
    ana, ben = table.user("Ana", roles=[table.role("Staff", manage_roles=True, above_bot=True)]), table.user("Ben")
    await begin(host, ana, ben)
    assert "Only the campaign's host" in (await ben.command("host role")).text
    offers = [await ana.command("host role"), await ana.command("host role")]
    for offer in offers:
        page = await ana.press(offer, "Make a role")
    assert sum(each.method == "POST" and each.path.endswith("/roles") for each in table.requests) == 1
    await ana.press(page, "Ping me")
    gazette = await host.pass_deadline()
    assert (gazette.pinged, ana.roles) == ({"Ana"}, {"Staff", "general gazette"})

    await ben.press(gazette, "Ping me")
    await ready(host, ana)
    assert "no longer" in (await ana.press(gazette, "Ping me")).text
    table.fail("POST", "/channels/*/messages", status=400, code=200000)
    plain = await host.pass_deadline()
    assert (plain.message.v2, plain.pinged) == (False, {"Ben"})

    table.set_bot_role(manage_roles=False)
    assert "lacks the Manage Roles" in (await ana.press(gazette, "Ping me")).text
    table.delete(table.role("general gazette"))
    await ana.command("settings")
    await host.pass_deadline()
    assert [each.pinged for each in host.gazettes() if "Gazette · Turn 4" in each.text] == [set()]
    assert sum("has been deleted" in message.text for message in table.messages()) == 1
    assert "pings no role" in (await ben.press(gazette, "Ping me")).text


async def test_no_role_is_handed_out_that_has_powers_or_that_the_host_could_not_give(host, table):
    fans, staff, elders = table.role("Fans"), table.role("Staff", manage_roles=True), table.role("Elders")
    staff.position, elders.position = 5, 6
    ana, ben = table.user("Ana", roles=[table.role("Staff", manage_guild=True)]), table.user("Ben")
    await begin(host, ben, ana)
    assert "you lack the Manage Roles" in (await ben.command("host role", role=fans)).text
    assert "you lack the Manage Roles" in (await ben.press(await ben.command("host role"), "Make a role")).text

    table.deny("mention_everyone")
    refused = {
        table.role("Elders"): "not below your highest",
        table.role("Quiet", mentionable=False): "cannot ping",
        table.role("Mods", ban_members=True): "carries permissions",
        table.role("Owners", above_bot=True): "not below the bot's own",
    }
    for role, reason in refused.items():
        assert reason in (await ana.command("host role", role=role)).text
    assert (await host.campaign()).role_id is None

    page = await ana.command("host role", role=fans)
    gazette = await host.pass_deadline()
    table.role("Fans", administrator=True)
    assert "carries permissions" in (await ben.press(gazette, "Ping me")).text
    assert ben.roles == set()
    await ana.press(page, "Stop pinging")
    assert "Ping me" not in (await host.pass_deadline()).buttons


async def test_a_post_pings_exactly_those_whom_it_names(host, table):
    ana, ben, cy = table.user("Ana"), table.user("Ben"), table.user("Cy")
    await begin(host, ana, ben)
    async with host.campaigns.ledger.changing((await host.campaign()).id) as change:
        await change.post(PostKind.NOTICE, f"{ben.mention} @everyone", calls_host=True, mentions=[cy.id, ana.id])
    await host.all_posted()
    assert table.messages()[-1].pinged == {"Ana", "Cy"}
