"""Sits a test at the local table, where it can do what a person in a Discord app can, and nothing else.

async with open_table() as table:
    ...  # start a bot on table.api_url, table.gateway_url and table.token
    ana = table.user("Ana", manage_server=True)
    form = await ana.command("campaign new", turns=30)
    lobby = await ana.submit(form, name="Spring war")
    page = await table.user("Ben").press(lobby, "Join")
    gazette = await table.wait_for_message(containing="Turn 2")
"""

import asyncio
import contextlib
from datetime import UTC, datetime, timedelta

from discord import ComponentType, InteractionType, Permissions

from hegemon_bot.localtable import LocalTable
from hegemon_bot.localtable.attachments import Upload
from hegemon_bot.localtable.directory import BOT_RANK
from hegemon_bot.localtable.entities import Role
from hegemon_bot.localtable.inputs import InputError, form_fields
from hegemon_bot.localtable.interactions import DEFER_REPLY, DEFER_UPDATE
from hegemon_bot.localtable.traffic import Fault
from hegemon_bot.localtable.wire import Problem
from tests.support.openapi import description_from_environment
from tests.support.replies import Form, Reply, pick

__all__ = ["Form", "InputError", "Player", "Reply", "Table", "Upload", "open_table"]

# Refusals that a correct bot meets too. Every other refusal fails the test.
CIRCUMSTANCES = {
    Problem.UNAUTHORIZED,
    Problem.UNKNOWN_CHANNEL,
    Problem.UNKNOWN_GUILD,
    Problem.UNKNOWN_MEMBER,
    Problem.UNKNOWN_MESSAGE,
    Problem.UNKNOWN_USER,
    Problem.UNKNOWN_ROLE,
    Problem.TOO_MANY_PINS,
    Problem.TOO_MANY_ROLES,
    Problem.THREAD_ARCHIVED,
    Problem.THREAD_LOCKED,
    Problem.GUILD_DOWN,
    Problem.MISSING_ACCESS,
    Problem.MISSING_PERMISSIONS,
    Problem.DMS_CLOSED,
    Problem.NO_SHARED_GUILD,
}


@contextlib.asynccontextmanager
async def open_table(*, answer_within=20, patience=60, clock=lambda: datetime.now(UTC), **settings):
    """A table that fails the test on exit if the bot sent anything invalid or left an interaction unanswered.

    The bot has `answer_within` seconds to acknowledge, and any wait fails after `patience` seconds. Other settings
    go to LocalTable.
    """
    table = Table(clock, patience, answer_within=answer_within, **settings)
    async with table.server:
        try:
            yield table
        except Exception as error:
            for problem in table.take_problems():
                error.add_note(problem)
            raise
        problems = table.take_problems()
    assert not problems, "\n".join(problems)


class Table:
    """`general` is the channel that players act in unless told otherwise. `requests` are all the bot has made."""

    def __init__(self, clock, patience, **settings):
        self.server = LocalTable(clock=lambda: clock() + self._ahead, **settings)
        self.directory = self.server.directory
        self.general = self.server.channels[0]
        self.patience = patience
        self.requests = []
        self._ahead = timedelta()
        self._description = description_from_environment()
        self._objections = []
        self._refusals_taken = 0
        self._unanswered_taken = set()
        self.server.traffic.observers.append(self._observe)

    api_url = property(lambda self: self.server.api_url)
    gateway_url = property(lambda self: self.server.gateway_url)
    page_url = property(lambda self: self.server.page_url)
    token = property(lambda self: self.server.token)
    refusals = property(lambda self: self.server.traffic.refusals)

    @property
    def pinged(self):
        """The name of everyone who was notified of a mention so far, once for each message."""
        return [user.name for user in self.server.messages.pings]

    def user(self, name, *, manage_server=False, channel=None, roles=(), dms_open=True):
        """A member of the channel's guild, acting in that channel. The same name is the same person everywhere."""
        channel = channel or self.general
        user = self.directory.user(name)
        user.dms_open = user.dms_open and dms_open
        self.directory.join(channel.guild, user, manage_server=manage_server)
        channel.guild.members[user] += roles
        return Player(self, user, channel)

    def channel(self, name, *, guild=None):
        """The channel of that name in the guild of that name. Either is made if it is new."""
        return self.directory.channel(self.directory.guild(guild) if guild else self.server.guild, name)

    def thread(self, name, *, parent=None, members=None):
        """It has its parent's permissions. With `members` it is private, and the bot is not in it until mentioned."""
        parent = parent or self.general
        return self.directory.channel(parent.guild, name, parent, members and {each.user for each in members})

    def set_thread(self, thread, *, archived=False, locked=False):
        self.directory.set_thread(thread, archived=archived, locked=locked)

    def role(self, name, *, mentionable=True, above_bot=False, **permissions):
        """The role of that name, whoever made it. It is made if new, and changed as in `manage_roles=True`."""
        role = self.directory.role(self.server.guild, name, mentionable=mentionable)
        role.permissions = Permissions(role.permissions.value)
        role.permissions.update(**permissions)
        if above_bot:
            role.position = BOT_RANK + 1
        return self.directory.put_role(self.server.guild, role)

    def set_bot_role(self, **permissions):
        """Changes what the bot may do in the whole guild, as in `set_bot_role(manage_roles=False)`."""
        own = self.server.guild.members[self.directory.bot][0]
        own.permissions.update(**permissions)
        self.directory.put_role(self.server.guild, own)

    def remove_bot(self, channel=None):
        """From the channel's guild."""
        self.directory.remove_bot((channel or self.general).guild)

    def invite_bot(self, channel=None):
        self.directory.invite_bot((channel or self.general).guild)

    @contextlib.contextmanager
    def outage(self, channel=None):
        """Inside the block Discord reports the channel's guild as unavailable, and answers 503 for it."""
        guild = (channel or self.general).guild
        self.directory.set_down(guild, True)
        try:
            yield
        finally:
            self.directory.set_down(guild, False)

    def deny(self, *permissions, channel=None):
        """The bot lacks exactly these permissions, such as "attach_files". Name none to give them all back."""
        self.directory.deny(channel or self.general, self.directory.bot, *permissions)

    def hide(self, channel, player):
        """From now on they cannot see the channel or its threads."""
        self.directory.deny(channel, player.user, "view_channel")

    def delete(self, thing):
        """A moderator deletes a message, a role, a thread, or a channel with its threads."""
        if isinstance(thing, Reply):
            self.server.messages.delete(thing.message)
        elif isinstance(thing, Role):
            self.directory.delete_role(self.server.guild, thing)
        else:
            self.directory.delete_channel(thing)

    def advance(self, **duration):
        """Ages tokens and nonces, as in `advance(minutes=20)`."""
        self._ahead += timedelta(**duration)

    def fail(self, method, path, *, status=503, code=0, times=1, carried_out=False, **rate_limit):
        """The next matching requests get this status, as in `fail("POST", "/channels/*/messages")`.

        discord.py itself tries again after 429, and a second or more after 500, 502 and 504, but not after 503.
        Set `times` of the returned fault to 0 to end it early. A 429 takes `retry_after` and `everywhere`.
        """
        fault = Fault(method, path, times, status, code, carried_out, **rate_limit)
        self.server.traffic.faults.append(fault)
        return fault

    def lose_reply(self, method, path, *, times=1):
        """The next matching requests take effect, but the connection is cut before the bot hears so."""
        return self.fail(method, path, status=None, times=times, carried_out=True)

    def drop_gateway(self, *, resumable=True):
        self.server.gateway.drop(resumable=resumable)

    def messages(self, channel=None):
        """What everyone can read in a channel, oldest first."""
        return [Reply(self, message) for message in self.server.messages.history(channel or self.general)]

    async def wait_for_message(self, channel=None, *, containing="", after=None):
        """The newest public message holding that text, as soon as there is one that is newer than `after`."""

        def newest():
            fitting = (each for each in reversed(self.messages(channel)) if containing in each.text)
            return next(
                (each for each in fitting if not each.message.loading and (not after or each.id > after.id)), None
            )

        try:
            return await self.until(newest, f"a message containing {containing!r}")
        except AssertionError as error:
            error.add_note(f"The channel holds: {self.messages(channel)}")
            raise

    async def wait_for_bot(self, channel=None):
        """Returns once a bot is connected and commands are synced."""
        guild = (channel or self.general).guild
        await self.until(lambda: self.server.gateway.is_online(guild) and self.server.commands.synced, "the bot")

    async def until(self, look, what="the condition"):
        """The first true value of `look`, which is asked again after every request and change at the table."""
        try:
            async with asyncio.timeout(self.patience):
                return await self.server.changes.until(look)
        except TimeoutError:
            raise AssertionError(f"Waited {self.patience} s in vain for {what}.") from None

    def take_problems(self):
        """What the bot did wrong since the last call. Taken problems no longer fail the test."""
        refusals, self._refusals_taken = self.refusals[self._refusals_taken :], len(self.refusals)
        objections, self._objections = self._objections, []
        unanswered = [
            each
            for each in self.server.interactions.by_token.values()
            if each not in self._unanswered_taken and (each.callback is None or self._is_thinking(each))
        ]
        self._unanswered_taken.update(unanswered)
        invalid = [str(refusal) for refusal in refusals if refusal.problem not in CIRCUMSTANCES]
        return invalid + objections + [f"{_describe(each)} went unanswered." for each in unanswered]

    async def answer_to(self, interaction):
        """Waits until the bot's answer is complete, and fails at once if the table refuses it."""
        known = len(self.refusals)
        source = self.server.messages.by_id.get(interaction.source_id)

        def refused():
            own = (each for each in self.refusals[known:] if interaction.token in each.path)
            return next((each for each in own if each.problem not in CIRCUMSTANCES), None)

        what = _describe(interaction)
        await self.until(lambda: interaction.too_late or self._is_complete(interaction, source) or refused(), what)
        assert not refused(), f"{what}: {refused()}"
        assert not interaction.too_late, f"{what} was not acknowledged in time."
        if interaction.form:
            return Form(interaction)
        written = [*interaction.answers, interaction.original_id]
        message = next(filter(None, map(self.server.messages.by_id.get, written)), None)
        return message and Reply(self, message, interaction)

    def _is_thinking(self, interaction):
        original = self.server.messages.by_id.get(interaction.original_id)
        return interaction.callback == DEFER_REPLY and original is not None and original.loading

    def _is_complete(self, interaction, source):
        if interaction.callback == DEFER_UPDATE:
            return interaction.answers or self.server.messages.by_id.get(source.id) is not source
        return interaction.callback is not None and not self._is_thinking(interaction)

    def _observe(self, request):
        self.requests.append(request)
        if objection := self._description and self._description.objection(request):
            self._objections.append(f"{request.method} {request.path} breaks the OpenAPI description: {objection}")
        self.server.changes.notify()


class Player:
    """A person in one channel. Each act returns the bot's complete answer: a Reply, or a Form to submit.

    It is None if the bot answered by deleting its message. What an app would not allow raises InputError.
    """

    def __init__(self, table, user, channel):
        self.table = table
        self.user = user
        self.channel = channel
        self.id = user.id
        self.name = user.name
        self.mention = f"<@{user.id}>"
        self._client = table.server.client

    @property
    def dms(self):
        """The channel of this person's direct messages with the bot."""
        return self.table.directory.dms(self.user)

    @property
    def roles(self):
        """The names of the roles that this person holds."""
        return {role.name for role in self.channel.guild.members[self.user]}

    def leave_server(self):
        """The bot is not told. `table.user(name)` brings them back, without their roles."""
        self.table.directory.leave(self.channel.guild, self.user)

    def at(self, channel):
        """The same person in another channel, as in `ana.at(ana.dms).command("play")`."""
        return Player(self.table, self.user, channel)

    def sees(self):
        """The channel as this person sees it, their ephemeral messages included."""
        seen = self._client.seen_by(self.user)
        return [Reply(self.table, message) for message in seen if message.channel_id == self.channel.id]

    def say(self, text):
        return Reply(self.table, self._client.say(self.user, self.channel, text))

    async def command(self, name, /, **options):
        """A choice is given by name or value, a file as an Upload, and a player, role or channel as itself."""
        name, values = await self._typed(name, options)
        return await self.table.answer_to(self._client.run(self.user, self.channel, name, values))

    async def autocomplete(self, name, /, **options):
        """The suggestions for the last option given, as {name shown: value}."""
        name, values = await self._typed(name, options)
        interaction = self._client.complete(self.user, self.channel, name, values, list(values)[-1])
        await self.table.answer_to(interaction)
        return {choice["name"]: choice["value"] for choice in interaction.suggestions}

    async def press(self, reply, label, *, nth=None):
        """Presses the button with that label or emoji on the message as it is now. A unique part of a label will do.

        `nth` counts from 0 among buttons that share the label.
        """
        await self.table.wait_for_bot(self.channel)
        button = self._current(reply).button(label, nth)
        if "custom_id" not in button:
            raise InputError(f"{label!r} is a link: the bot never hears of it.")
        return await self.table.answer_to(self._client.use(self.user, reply.id, button["custom_id"]))

    async def choose(self, reply, *labels, menu=None):
        """Chooses options by label, or players, roles and channels. `menu` is a placeholder, if several menus fit."""
        await self.table.wait_for_bot(self.channel)
        select = self._current(reply).menu(menu, holding=labels[0] if labels else None)
        values = [_menu_value(select, label) for label in labels]
        return await self.table.answer_to(self._client.use(self.user, reply.id, select["custom_id"], values))

    async def submit(self, form, by_label=None, /, **fields):
        """Fields are named by custom id or label. A menu takes a label or a list of them, a file field an Upload."""
        await self.table.wait_for_bot(self.channel)
        known = form_fields(form.interaction.form)
        values = {}
        for key, value in ((by_label or {}) | fields).items():
            field = next((field for _, field in known if field["custom_id"] == key), None)
            field = field or pick(key.replace("_", " "), known, "field")
            values[field["custom_id"]] = _field_value(field, value)
        return await self.table.answer_to(self._client.submit(self.user, form.interaction, values))

    async def forge(self, reply, custom_id, *, values=None, fields=None):
        """What no app allows: a press on the message with any custom id. `values` make it a menu, `fields` a form."""
        kind, data = InteractionType.component, {"component_type": ComponentType.button.value}
        if values is not None:
            data = {"component_type": ComponentType.string_select.value, "values": values}
        if fields is not None:
            entries = ({"type": ComponentType.text_input.value, "custom_id": k, "value": v} for k, v in fields.items())
            labels = [{"type": ComponentType.label.value, "component": entry} for entry in entries]
            kind, data = InteractionType.modal_submit, {"components": labels}
        data, begin = data | {"custom_id": custom_id}, self.table.server.interactions.begin
        return await self.table.answer_to(begin(kind, self.user, self.channel, data, source=reply.message))

    def _current(self, reply):
        return Reply(self.table, self._client.visible(self.user, reply.id))

    async def _typed(self, name, options):
        await self.table.wait_for_bot(self.channel)
        command = self._client.command(self.user, self.channel, name.removeprefix("/"))
        values = {}
        for key, value in options.items():
            key = key if key in command.options else key.replace("_", "-")
            choices = {each["name"]: each["value"] for each in command.options.get(key, {}).get("choices") or ()}
            values[key] = choices.get(value, getattr(value, "id", value))
        return command.name, values


def _menu_value(menu, label):
    if "options" not in menu:
        return getattr(label, "id", label)
    options = menu["options"]
    if label in [option["value"] for option in options] and label not in [option["label"] for option in options]:
        return label
    return pick(label, [(option["label"], option["value"]) for option in options], "option")


def _field_value(field, value):
    if "style" in field or isinstance(value, bool):
        return value
    return [_menu_value(field, each) for each in (value if isinstance(value, list) else [value])]


def _describe(interaction):
    kinds = {InteractionType.component: "press or choice", InteractionType.modal_submit: "form"}
    return f"{interaction.user.name}'s {kinds.get(interaction.type) or '/' + interaction.command}"
