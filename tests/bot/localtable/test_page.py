import discord

from tests.support.browser import PHONE, choose, expect, last_message, open_page, press, sit, type_command
from tests.support.table import open_table
from tests.support.toybot import council, picture, toy_bot


async def test_a_turn_is_played_by_tapping_on_a_phone(table, bot, tmp_path):
    (tmp_path / "charter.txt").write_text("by decree")
    async with open_page(table.page_url, size=PHONE) as page:
        await page.get_by_role("button", name="/play").click()
        message = last_message(page)
        await expect(message).to_contain_text("Only you can see this")
        first_map = await message.get_by_alt_text("Your lands").get_attribute("src")

        await choose(page, "2nd army")
        await expect(message).to_contain_text("Chose 2nd")
        await press(page, "Name a city")
        await page.get_by_role("textbox", name="City name").fill("Ostia")
        await choose(page, "War")
        await page.locator("dialog [type=file]").set_input_files(tmp_path / "charter.txt")
        await page.get_by_role("button", name="Submit").click()
        await expect(message).to_contain_text("Founded Ostia for w by decree")
        await press(page, "End turn")
        await expect(message.get_by_role("heading")).to_have_text("Turn 2")
        await expect(message.get_by_alt_text("Your lands")).not_to_have_attribute("src", first_map)
        assert await page.locator("#scroller").evaluate("view => view.scrollWidth <= view.clientWidth")

        await message.get_by_alt_text("Your lands").click()
        await expect(page.get_by_role("dialog").get_by_role("img")).to_have_js_property("naturalWidth", 800)
        await page.get_by_role("button", name="Close").click()

        await sit(page, "Ben")
        await expect(page.get_by_role("article")).to_have_count(0)
        await sit(page, "Player 1")
        await message.get_by_role("button", name="Dismiss").click()
        await expect(page.get_by_role("article")).to_have_count(0)


async def test_a_command_is_entered_by_keyboard_alone(table, bot, tmp_path):
    (tmp_path / "orders.txt").write_text("march north")
    async with open_page(table.page_url) as page:
        await page.keyboard.type("/queue")
        await page.keyboard.press("Enter")
        await page.keyboard.type("gr")
        await expect(page.get_by_role("option")).to_have_text(["Granary", "Great Wall"])
        for key in ("ArrowDown", "Enter", "h", "Tab", "Enter", "Enter"):
            await page.keyboard.press(key)
        await expect(last_message(page)).to_contain_text("1 great wall now")

        await type_command(page, "city queue add", item="wall", count=12)
        await expect(page.locator("#complaint")).to_have_text("count must be at most 9.")
        await page.get_by_label("count").fill("2")
        await page.keyboard.press("Enter")
        await expect(last_message(page)).to_contain_text("2 wall later")

        await page.keyboard.insert_text("/city queue add item:city wall haste: now count:4")
        await page.keyboard.press("Enter")
        await expect(last_message(page)).to_contain_text("4 city wall now")

        await type_command(page, "read", sheet=tmp_path / "orders.txt")
        await expect(last_message(page)).to_contain_text("orders.txt: march north")


async def test_markdown_is_drawn_and_markup_stays_text(table, ana, general):
    drawn = {
        "**bold *both***": "<strong>bold <em>both</em></strong>",
        "__under__ ~~gone~~ _it_ a_b_c": "<u>under</u> <s>gone</s> <em>it</em> a_b_c",
        r"\*\*plain\*\* **a\*b** 2 * 3 * 4": "**plain** <strong>a*b</strong> 2 * 3 * 4",
        "`**code**`\n```text\n# kept\n```": "<code>**code**</code>\n<pre># kept</pre>",
        "## Year\n-# small\n> said": "<h4>Year</h4><small>small</small><blockquote>said</blockquote>",
        "- a\n  - b\n- c": "<ul><li>a<ul><li>b</li></ul></li><li>c</li></ul>",
        ana.mention: '<span class="mention">@Ana</span>',
        "<img src=x> [a](javascript:b)": "&lt;img src=x&gt; [a](javascript:b)",
    }
    for text in drawn:
        await general.send(text)
    await general.send(embed=discord.Embed(description="Due <t:86400:D>"))
    async with open_page(table.page_url) as page:
        await expect(last_message(page)).to_contain_text("Due 2 January 1970")
        shown = await page.locator(".markdown").evaluate_all("all => all.map(each => each.innerHTML)")
        assert shown[:-1] == list(drawn.values())


async def test_an_edit_leaves_the_page_where_it_was(table, bot, general):
    for turn in range(3):
        await general.send(view=council(f"## Old turn {turn}"), file=picture())
    async with open_page(table.page_url, size=PHONE) as page:
        message = page.get_by_role("article").nth(1)
        button = message.get_by_role("button", name="End turn")
        await button.evaluate("button => button.scrollIntoView({block: 'center'})")
        before = await button.bounding_box()
        await button.press("Enter")
        await expect(message.get_by_role("heading")).to_have_text("Turn 2")
        await expect(button).to_be_focused()
        assert await button.bounding_box() == before


async def test_a_form_sends_ticks_people_and_several_choices(table, ana, bot):
    options = [discord.SelectOption(label=name) for name in ("Gold", "Food", "Wood")]
    radio, ticks = discord.ui.RadioGroup(), discord.ui.CheckboxGroup(max_values=2)
    for name in ("Peace", "War"):
        radio.add_option(label=name)
        ticks.add_option(label=f"{name} news")
    goods, partner, secret = (
        discord.ui.Select(options=options, max_values=2),
        discord.ui.UserSelect(),
        discord.ui.Checkbox(),
    )

    class Deal(discord.ui.Modal, title="Deal"):
        async def on_submit(self, interaction):
            chosen = [radio.value, *ticks.values, *goods.values, partner.values[0].name, str(secret.value)]
            await interaction.response.send_message(", ".join(chosen))

    form = Deal()
    for label, field in {"Treaty": radio, "News": ticks, "Goods": goods, "With": partner, "Secret": secret}.items():
        form.add_item(discord.ui.Label(text=label, component=field))
    async with open_page(table.page_url) as page:
        await type_command(page, "manual")
        await (await bot.held.get()).response.send_modal(form)
        await page.get_by_role("button", name="Submit").click()
        await expect(page.get_by_role("dialog")).to_contain_text("Treaty is required.")
        await page.get_by_role("radio", name="Peace").check()
        await page.get_by_role("checkbox", name="War news").check()
        await choose(page, "Gold")
        await page.get_by_role("option", name="Wood").click()
        await page.get_by_role("button", name="Done").click()
        await choose(page, "Ana")
        await page.get_by_role("checkbox", name="Secret").check()
        await page.get_by_role("button", name="Submit").click()
        await expect(last_message(page)).to_contain_text("Peace, War news, Gold, Wood, Ana, True")


async def test_thinking_is_shown_until_the_answer_comes(table, bot):
    async with open_page(table.page_url) as page:
        await type_command(page, "manual")
        interaction = await bot.held.get()
        await interaction.response.defer()
        await expect(last_message(page)).to_contain_text("Hegemon is thinking…")
        await interaction.followup.send("Done")
        await expect(last_message(page).locator(".body")).to_have_text("Done")


async def test_a_press_that_the_bot_ignores_is_shown_as_failed():
    async with open_table(answer_within=0) as table, toy_bot(table) as bot, open_page(table.page_url) as page:
        await bot.get_channel(table.general.id).send(view=council("Turn 1"), file=picture())
        await press(page, "Ignore")
        await expect(last_message(page)).to_contain_text("This interaction failed")
        assert len(table.take_problems()) == 1


async def test_the_box_is_forgiving_of_a_newcomers_typing(table, bot):
    @bot.tree.command(description="Look something up")
    async def look(interaction, topic: str = ""):
        await interaction.response.send_message(f"Looking at {topic}")

    await bot.tree.sync()
    async with open_page(table.page_url) as page:
        send, complaint = page.get_by_role("button", name="Send", exact=True), page.locator("#complaint")
        for finish in (send.click, lambda: page.keyboard.press("Enter")):
            await page.get_by_role("combobox", name="Message").fill("/city")
            await finish()
            await expect(page.get_by_role("option")).to_contain_text(["/city queue add"])
            await expect(complaint).to_be_empty()

        await type_command(page, "echo")
        await expect(complaint).to_contain_text("/echo needs its text")
        await page.keyboard.type("/play")
        await page.keyboard.press("Enter")
        await expect(last_message(page)).to_contain_text("Turn 1")

        await page.keyboard.type("/look city walls")
        await page.keyboard.press("Enter")
        await expect(last_message(page)).to_contain_text("Looking at city walls")

        await page.keyboard.type("/look to")
        await send.click()
        await expect(last_message(page)).to_contain_text("Looking at to")

        await page.keyboard.type("/look subject:x")
        await page.keyboard.press("Escape")
        await page.get_by_role("combobox", name="Message").fill("more")
        await send.click()
        await expect(complaint).to_have_text("/look has no place for “more”. Its options are: topic.")
