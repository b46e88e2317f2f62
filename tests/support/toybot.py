"""A small bot in plain discord.py that uses everything the local table offers, for the table's own tests."""

import asyncio
import contextlib
import io
from typing import Literal
from unittest import mock

import discord
import yarl
from discord import app_commands, ui
from discord.gateway import DiscordWebSocket
from discord.http import Route
from PIL import Image

GUILDS_ONLY = discord.Intents(guilds=True)


def picture(colour="teal", name="map.png"):
    data = io.BytesIO()
    Image.new("RGB", (800, 600), colour).save(data, "PNG")
    return discord.File(io.BytesIO(data.getvalue()), name)


def layout(*items):
    view = ui.LayoutView(timeout=None)
    for item in items:
        view.add_item(item)
    view.stop()
    return view


def council(text):
    buttons = ui.ActionRow(
        ui.Button(label="End turn", custom_id="end", style=discord.ButtonStyle.success),
        ui.Button(label="Name a city", custom_id="name", style=discord.ButtonStyle.primary),
        ui.Button(emoji="🔍", custom_id="zoom"),
        ui.Button(label="Launch", custom_id="launch", disabled=True),
        ui.Button(label="Ignore", custom_id="ignore", style=discord.ButtonStyle.danger),
    )
    armies = [
        discord.SelectOption(label=f"{name} army", value=name, description="100 spears") for name in ("1st", "2nd")
    ]
    return layout(
        ui.Container(
            ui.TextDisplay(text),
            ui.MediaGallery(discord.MediaGalleryItem("attachment://map.png", description="Your lands")),
            ui.Section("**Rome** has nothing to build.", accessory=ui.Button(label="Accept", custom_id="accept")),
            ui.Separator(),
            ui.ActionRow(ui.Select(custom_id="army", placeholder="Choose an army", options=armies)),
            buttons,
            accent_colour=0xC9A227,
        )
    )


def city_form():
    form = ui.Modal(title="Name a city", custom_id="city")
    focus = [
        discord.SelectOption(label="Growth", value="g", default=True),
        discord.SelectOption(label="War", value="w"),
    ]
    form.add_item(ui.Label(text="City name", component=ui.TextInput(custom_id="name", max_length=20)))
    form.add_item(
        ui.Label(text="Focus", description="For its governor", component=ui.Select(custom_id="f", options=focus))
    )
    form.add_item(ui.Label(text="Charter", component=ui.FileUpload(custom_id="charter", required=False)))
    form.stop()
    return form


class City(app_commands.Group):
    queue = app_commands.Group(name="queue", description="What a city builds")

    @queue.command(description="Add to a city's queue")
    @app_commands.describe(item="What to build", count="How many", haste="How soon")
    async def add(
        self, interaction, item: str, count: app_commands.Range[int, 1, 9] = 1, haste: Literal["now", "later"] = "later"
    ):
        await interaction.response.send_message(f"{count} {item} {haste}")

    @add.autocomplete("item")
    async def items(self, _, typed: str):
        names = [name for name in ("Granary", "Great Wall", "Temple") if typed.lower() in name.lower()]
        return [app_commands.Choice(name=name, value=name.lower()) for name in names]


@app_commands.command(description="Open your council")
async def play(interaction):
    await interaction.response.defer(ephemeral=True)
    await interaction.followup.send(view=council("## Turn 1"), file=picture())


@app_commands.command(description="Repeat some text")
async def echo(interaction, text: str):
    await interaction.response.send_message(text.replace("\\n", "\n"))


@app_commands.command(description="Read an order sheet")
async def read(interaction, sheet: discord.Attachment):
    await interaction.response.send_message(f"{sheet.filename}: {(await sheet.read()).decode()}", ephemeral=True)


@app_commands.command(description="Greet somebody somewhere")
async def greet(interaction, who: discord.Member, where: discord.TextChannel, role: discord.Role, loud: bool):
    await interaction.response.send_message(f"{who.display_name} {where.name} {role.name} {loud}")


@app_commands.command(description="Only for managers")
@app_commands.default_permissions(manage_guild=True)
@app_commands.guild_only()
async def host(interaction):
    await interaction.response.send_message(f"manager: {interaction.permissions.manage_guild}")


@app_commands.command(description="Leave the answer to the test")
async def manual(interaction):
    interaction.client.held.put_nowait(interaction)


class Toy:
    async def setup_hook(self):
        self.held = asyncio.Queue()
        self.tree = app_commands.CommandTree(self)
        for command in (play, echo, read, greet, host, manual, City(description="Cities")):
            self.tree.add_command(command)
        await self.tree.sync()

    async def before_identify_hook(self, shard_id, *, initial=False):
        """discord.py would pause five seconds here."""

    async def on_interaction(self, interaction):
        match interaction.data.get("custom_id"):
            case "end":
                await interaction.response.defer()
                await interaction.edit_original_response(view=council("## Turn 2"), attachments=[picture("olive")])
            case "army":
                await interaction.response.edit_message(view=council(f"Chose {interaction.data['values'][0]}"))
            case "name":
                await interaction.response.send_modal(city_form())
            case "city":
                name, focus, _ = (each["component"] for each in interaction.data["components"])
                files = interaction.data.get("resolved", {}).get("attachments", {}).values()
                charter = b"".join([await self.http.get_from_cdn(file["url"]) for file in files]).decode()
                text = f"Founded {name['value']} for {focus['values'][0]} {charter}".strip()
                await interaction.response.edit_message(view=council(text))
            case "accept" | "zoom":
                self.held.put_nowait(interaction)


class ToyBot(Toy, discord.Client):
    pass


class ShardedToyBot(Toy, discord.AutoShardedClient):
    pass


@contextlib.contextmanager
def aimed_at(table):
    with (
        mock.patch.object(Route, "BASE", table.api_url),
        mock.patch.object(DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL(table.gateway_url)),
    ):
        yield


@contextlib.asynccontextmanager
async def toy_bot(table, kind=ToyBot, *, token=None, intents=GUILDS_ONLY, **options):
    """A bot that is connected and ready. What stops it from getting that far is raised."""
    with aimed_at(table):
        async with kind(intents=intents, guild_ready_timeout=0.01, **options) as bot:
            running = asyncio.create_task(bot.start(token or table.token))
            ready = asyncio.create_task(bot.wait_until_ready())
            try:
                await asyncio.wait([running, ready], return_when=asyncio.FIRST_COMPLETED)
                if running.done():
                    running.result()
                yield bot
            finally:
                ready.cancel()
                await bot.close()
                await asyncio.gather(running, return_exceptions=True)
