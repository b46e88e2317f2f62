"""Making a campaign, taking and leaving its seats, starting it and ending it."""

import secrets
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from sqlalchemy.ext.asyncio import AsyncConnection

from hegemon_bot.campaigns import guards
from hegemon_bot.campaigns.archive import Archive
from hegemon_bot.campaigns.errors import CampaignError
from hegemon_bot.campaigns.guards import Person
from hegemon_bot.campaigns.ledger import Change, Ledger, require_free_channel
from hegemon_bot.campaigns.lobby import waiting
from hegemon_bot.campaigns.lobby.entrants import check_team
from hegemon_bot.campaigns.lobby.option_changes import CHANGED_MEANWHILE, rearrange, require_choices
from hegemon_bot.campaigns.lobby.options import (
    BY_LOT,
    Options,
    as_played,
    columns_of,
    options_of,
    require_company,
    sequel_to,
    setup_for,
    setup_of,
)
from hegemon_bot.campaigns.modding.assembly import Recipe
from hegemon_bot.campaigns.modding.custom_content import piece_in
from hegemon_bot.campaigns.modding.file_checker import FileChecker, files_of
from hegemon_bot.campaigns.schedules.schedule import WhenReady
from hegemon_bot.campaigns.turns.lifecycle import close, open_turn
from hegemon_bot.campaigns.workers import jobs
from hegemon_bot.campaigns.workers.pool import Workers
from hegemon_bot.storage import campaigns, uploads
from hegemon_bot.storage.rows.campaigns import Campaign, Phase
from hegemon_bot.storage.rows.posts import PostKind
from hegemon_bot.storage.rows.seats import Seat
from hegemon_bot.storage.rows.uploads import MAP, RULESET, Upload
from hegemon_engine.model.game import Entrant
from hegemon_engine.ruleset.loading import load_ruleset
from hegemon_engine.ruleset.optional import without_systems
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.saves.encoding import pack
from hegemon_engine.worldgen.game import check_setup


def draw_secret() -> bytes:
    return secrets.token_bytes(32)


class Lobby:
    """Besides `CampaignError`, bad options raise the engine's `SetupError` and `RulesetError`."""

    def __init__(
        self,
        ledger: Ledger,
        archive: Archive,
        workers: Workers,
        file_checker: FileChecker,
        draw_secret: Callable[[], bytes],
    ) -> None:
        self._ledger = ledger
        self._archive = archive
        self._workers = workers
        self._file_checker = file_checker
        self._draw_secret = draw_secret

    async def create(
        self, host: Person, guild_id: int, channel_id: int, options: Options, *, after: Campaign | None = None
    ) -> Campaign:
        """The host takes no seat until they join. Nor do those who played the campaign that it comes `after`.

        That one's ruleset, map and mods come with it.
        """
        files = await self._files(after) if after else ()
        if files:
            self._file_checker.require_allowed()
        require_company(rules := await self._archive.rules(after) if after and files else _rules_for(options))
        options = as_played(options, rules)
        async with self._ledger.database.write(guild_id) as connection:
            await require_free_channel(connection, channel_id)
            await self._ledger.limits.admit_game(connection, host.id, guild_id)
            change = await self._add(connection, host, options, rules, guild_id=guild_id, channel_id=channel_id)
            await uploads.put(connection, files, campaign_id=change.campaign.id)
            await change.post(PostKind.CARD)
            if piece_in(rules, MAP):
                await change.post(PostKind.MAP)
            if after:
                await change.announce(
                    f"{host.name} calls a rematch of {after.name}. Press Join on the card above to play.",
                    mentions=sorted({seat.user_id for seat in after.seats} - {host.id}),
                )
        self._ledger.alarm.ring()
        return change.campaign

    async def rematch(self, campaign_id: int, host: Person) -> Campaign:
        """A lobby with the same options in the same channel, hosted by the player or host who asks."""
        old = await self._ledger.get(campaign_id)
        if not (old.phase is Phase.ENDED and old.guild_id and old.channel_id):
            raise CampaignError("Only a campaign that is over can have a rematch.")
        if not (old.seat_of(host.id) or host.id == old.host_id or host.manages_server):
            raise CampaignError(f"Only those who played {old.name} can call a rematch. /campaign new makes your own.")
        options = replace(options_of(old, await self._archive.rules(old)), name=sequel_to(old.name), starts_at=None)
        return await self.create(host, old.guild_id, old.channel_id, options, after=old)

    async def require_free(self, channel_id: int) -> None:
        """For refusing early, before a form is filled in or a file is checked."""
        async with self._ledger.database.read() as connection:
            await require_free_channel(connection, channel_id)

    async def start_solo(
        self, player: Person, options: Options, entrant: Entrant = BY_LOT, seats: int = 1, rules: Ruleset | None = None
    ) -> Campaign:
        """A private game that starts at once, resolves on Ready, and posts nothing. Its player has the first seats."""
        rules = rules or _rules_for(options)
        options = as_played(replace(options, schedule=str(WhenReady()), hot_seat=seats > 1), rules, entrant)
        if seats > options.nations:
            raise CampaignError(f"{options.nations} nations have no {seats} seats. Take fewer, or add nations.")
        options = replace(options, name=options.name or (rules.maps[options.map].name if options.map else "Solo game"))
        async with self._ledger.database.read() as connection:
            await self._ledger.limits.admit_game(connection, player.id, None)
        secret = self._draw_secret()
        outcome = await self._workers.run(jobs.make_world, pack(rules), setup_for(options, entrant), secret)
        async with self._ledger.database.write(player.id) as connection:
            change = await self._add(connection, player, options, rules)
            for nation in range(seats, 1, -1):
                await waiting.seat(change, Seat(nation, player.id, player.name))
            first = Seat(1, player.id, player.name, entrant.civilization, entrant.biome, entrant.name)
            await waiting.seat(change, first)
            await _begin(change, secret, outcome)
        return change.campaign

    async def join(
        self,
        campaign_id: int,
        player: Person,
        civilization: str | None = None,
        biome: str | None = None,
        *,
        name: str | None = None,
        team: int | None = None,
        another: bool = False,
    ) -> Campaign:
        """Takes a seat, or changes the choices of the last one taken. None keeps a choice; "" or 0 leaves it open.

        With every seat taken, it joins the waiting list.
        """
        await self._archive.rules(await self._ledger.get(campaign_id))
        async with self._ledger.changing(campaign_id) as change:
            campaign, rules = change.campaign, await self._archive.rules(change.campaign)
            guards.require_lobby(campaign)
            held, free = campaign.seat_of(player.id), waiting.free_nations(campaign)
            if held and another:
                _require_another_seat(campaign)
            elif not held and not free:
                await waiting.enlist(change, player)
                return change.campaign
            held = held if held and not another else Seat(free[0], player.id, player.name)
            seat = replace(
                held,
                civilization=held.civilization if civilization is None else civilization,
                biome=held.biome if biome is None else biome,
                name=held.name if name is None else " ".join(name.split()),
                team=held.team if team is None else team,
            )
            check_team(seat.team, campaign.teams)
            require_choices(campaign, seat, rules)
            await campaigns.remove_seat(change.connection, campaign_id, seat.nation)
            await waiting.seat(change, seat)
            check_setup(rules, setup_of(change.campaign))
            await change.post(PostKind.CARD)
        return change.campaign

    async def arrange(self, campaign_id: int, host: Person, **terms: Any) -> Campaign:
        """Changes any of the `Options` before the start."""
        guards.require_host(before := await self._ledger.get(campaign_id), host)
        guards.require_lobby(before)
        old = options_of(before, rules := await self._archive.rules(before))
        new = replace(old, **terms)
        remade = (
            await self._remade(before, host, old, new) if (new.ruleset, new.off) != (old.ruleset, old.off) else None
        )
        async with self._ledger.changing(campaign_id) as change:
            guards.require_host(change.campaign, host)
            guards.require_lobby(change.campaign)
            if change.campaign.ruleset != before.ruleset:
                raise CampaignError(CHANGED_MEANWHILE)
            await rearrange(change, host, rules, terms, remade)
        return change.campaign

    async def leave(self, campaign_id: int, player: Person) -> Campaign:
        """Before the start. After it, see `Seating.leave`."""
        async with self._ledger.changing(campaign_id) as change:
            guards.require_lobby(change.campaign)
            await waiting.withdraw(change, player.id)
        return change.campaign

    async def give_up(self, campaign_id: int, player: Person) -> None:
        """Ends a solo game."""
        async with self._ledger.changing(campaign_id) as change:
            guards.require_unfinished(change.campaign)
            guards.require_seat(change.campaign, player.id)
            if not change.campaign.solo:
                raise CampaignError("Only a solo game can be given up. /campaign leave gives up a seat.")
            await close(change)

    async def start(self, campaign_id: int, host: Person) -> Campaign:
        """If the lobby changes while the world is being made, it is made anew."""
        while True:
            campaign = await self._ledger.get(campaign_id)
            guards.require_host(campaign, host)
            guards.require_lobby(campaign)
            if not campaign.seats:
                raise CampaignError("Nobody has joined yet. Press Join to play yourself, or wait for a player.")
            if started := await self.begin(campaign, f"{host.name} started {campaign.name}."):
                return started

    async def begin(self, lobby: Campaign, news: str) -> Campaign | None:
        """Rivals take the empty seats. None if the lobby is no longer as given by the time that its world is made."""
        secret, rules = self._draw_secret(), await self._archive.packed_rules(lobby)
        outcome = await self._workers.run(jobs.make_world, rules, setup_of(lobby), secret)
        async with self._ledger.changing(lobby.id) as change:
            if _essentials(change.campaign) != _essentials(lobby):
                return None
            benched = "Those on the waiting list are now substitutes." if await waiting.bench(change) else ""
            players = sorted({seat.user_id for seat in change.campaign.seats})
            await change.announce(f"{news} {benched}".strip(), mentions=players if lobby.starts_at else [])
            await _begin(change, secret, outcome)
        return change.campaign

    async def end(self, campaign_id: int, host: Person, revision: int) -> Campaign:
        """With no winner. A turn that is being resolved is dropped, and the dice's secret is published."""
        async with self._ledger.changing(campaign_id) as change:
            guards.require_host(change.campaign, host)
            guards.require_unfinished(change.campaign)
            guards.require_revision(change.campaign, revision)
            ended = replace(change.campaign, phase=Phase.ENDED)
            when = f"in turn {ended.turn}. The dice's secret was {ended.revealed_secret}" if revision else "unstarted"
            await close(change, f"{host.name} ended {ended.name} {when}.")
        return change.campaign

    async def _files(self, campaign: Campaign) -> tuple[Upload, ...]:
        rules = await self._archive.rules(campaign)
        async with self._ledger.database.read() as connection:
            return await files_of(connection, campaign, rules)

    async def _remade(self, lobby: Campaign, host: Person, old: Options, new: Options) -> Ruleset:
        """The host's files must fit another ruleset, or one with other systems."""
        recipe = Recipe(new.ruleset, new.off, await self._files(lobby))
        if recipe.file(RULESET) and new.ruleset != old.ruleset:
            raise CampaignError("This campaign has its host's own ruleset. Remove that first, with /host mods.")
        return jobs.rules_in(await self._file_checker.assemble(host.id, recipe)) if recipe.files else _rules_for(new)

    async def _add(
        self, connection: AsyncConnection, host: Person, options: Options, rules: Ruleset, **place: int
    ) -> Change:
        name = options.name or f"{host.name}’s campaign"
        return await self._ledger.add(
            connection, pack(rules), name=name, host_id=host.id, revision=0, turn=0, **columns_of(options), **place
        )


def _rules_for(options: Options) -> Ruleset:
    return without_systems(load_ruleset(options.ruleset), options.off)


def _require_another_seat(campaign: Campaign) -> None:
    if not campaign.hot_seat:
        raise CampaignError("Each player has one seat here. The host can allow hot seat with Set up, on the card.")
    if not waiting.free_nations(campaign):
        raise CampaignError(f"All {campaign.nations} seats are taken. The host can add more with Set up, on the card.")


def _essentials(lobby: Campaign) -> tuple[object, ...]:
    return lobby.phase, lobby.ruleset, lobby.starts_at, bool(lobby.seats), setup_of(lobby)


async def _begin(change: Change, secret: bytes, outcome: jobs.Outcome) -> None:
    await change.update(secret=secret, started_at=change.now, starts_at=None)
    await open_turn(change, outcome)
