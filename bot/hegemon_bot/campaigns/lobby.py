"""Making a campaign, taking and leaving its seats, starting it and ending it."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from msgspec import structs
from sqlalchemy.ext.asyncio import AsyncConnection

from hegemon_bot.campaigns import guards, jobs
from hegemon_bot.campaigns.archive import Archive
from hegemon_bot.campaigns.entrants import check_team, check_team_count, entrants_of
from hegemon_bot.campaigns.errors import CampaignError
from hegemon_bot.campaigns.guards import Person
from hegemon_bot.campaigns.ledger import Change, Ledger
from hegemon_bot.campaigns.schedule_reading import read_schedule
from hegemon_bot.campaigns.schedules import WhenReady
from hegemon_bot.campaigns.turns import Turns, open_turn, seal_if_all_ready
from hegemon_bot.campaigns.workers import Workers
from hegemon_bot.storage import campaigns, games, posts
from hegemon_bot.storage.rows.campaigns import Campaign, Pause, Phase
from hegemon_bot.storage.rows.posts import PostKind
from hegemon_bot.storage.rows.seats import Seat
from hegemon_engine.model.game import Entrant, Fog, Setup, Skill
from hegemon_engine.ruleset.loading import load_ruleset
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.saves.encoding import pack
from hegemon_engine.worldgen.game import check_setup, settled

LONGEST_NAME = 60
BY_LOT = Entrant()


def draw_secret() -> bytes:
    return secrets.token_bytes(32)


def is_played_alone(rules: Ruleset) -> bool:
    return rules.nation_counts[-1] == 1


def require_company(rules: Ruleset) -> None:
    if is_played_alone(rules):
        raise CampaignError(
            f"{rules.name} is played alone, so it makes no campaign. /solo ruleset:{rules.name} starts it."
        )


@dataclass(frozen=True, slots=True, kw_only=True)
class Options:
    """What is chosen when a campaign is made. With no name it is called after its host."""

    name: str = ""
    ruleset: str = "epochs"
    map: str = ""
    """The key of a drawn map, for a solo game."""
    nations: int = 6
    turns: int = 60
    """With 0, as many as the map says, or else the usual number."""
    schedule: str = "when ready"
    fog: Fog = Fog.RUMOUR
    skill: Skill = Skill.NORMAL
    """How well the rivals play, and how often barbarians rise."""
    land: str = ""
    """A key of `lands_of`."""
    teams: int = 0
    """How many the nations are divided into."""
    early: bool = False
    """Resolve as soon as every player is ready, even with a clock."""


class Lobby:
    """Besides `CampaignError`, bad options raise the engine's `SetupError` and `RulesetError`."""

    def __init__(
        self, ledger: Ledger, archive: Archive, turns: Turns, workers: Workers, draw_secret: Callable[[], bytes]
    ) -> None:
        self._ledger = ledger
        self._archive = archive
        self._turns = turns
        self._workers = workers
        self._draw_secret = draw_secret

    async def create(self, host: Person, guild_id: int, channel_id: int, options: Options) -> Campaign:
        """The host takes no seat until they join."""
        require_company(load_ruleset(options.ruleset))
        rules = _checked_rules(options, Entrant())
        options = _as_played(options, settled(rules, _setup_for(options, Entrant())))
        async with self._ledger.database.write() as connection:
            await _require_free(connection, channel_id)
            change = await self._add(connection, host, options, rules, guild_id=guild_id, channel_id=channel_id)
            await change.post(PostKind.CARD)
        self._ledger.alarm.ring()
        return change.campaign

    async def require_free(self, channel_id: int) -> None:
        """A channel holds one unfinished campaign."""
        async with self._ledger.database.read() as connection:
            await _require_free(connection, channel_id)

    async def start_solo(self, player: Person, options: Options, entrant: Entrant = BY_LOT) -> Campaign:
        """A private game that starts at once, resolves on Ready, and posts nothing. Its player is nation 1."""
        rules = _checked_rules(options, entrant)
        setup = settled(rules, _setup_for(options, entrant))
        name = options.name or (rules.maps[setup.map].name if setup.map else "Solo game")
        options = replace(_as_played(options, setup), schedule=str(WhenReady()), name=name)
        secret = self._draw_secret()
        outcome = await self._workers.run(jobs.make_world, pack(rules), setup, secret)
        async with self._ledger.database.write() as connection:
            change = await self._add(connection, player, options, rules)
            await _seat(change, Seat(1, player.id, player.name, entrant.civilization, entrant.biome, entrant.name))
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
    ) -> Campaign:
        """Takes a seat, or changes the choices of one already held. None keeps a choice; "" or 0 leaves it open."""
        rules = await self._archive.rules(await self._ledger.get(campaign_id))
        async with self._ledger.changing(campaign_id) as change:
            campaign = change.campaign
            guards.refuse_latecomer(campaign, player.id)
            guards.require_lobby(campaign)
            held = campaign.seat_of(player.id) or _free_seat(campaign, player)
            seat = replace(
                held,
                civilization=held.civilization if civilization is None else civilization,
                biome=held.biome if biome is None else biome,
                name=held.name if name is None else " ".join(name.split()),
                team=held.team if team is None else team,
            )
            check_team(seat.team, campaign.teams)
            _require_free_civilization(campaign, seat, rules)
            await campaigns.remove_seat(change.connection, campaign_id, seat.nation)
            await _seat(change, seat)
            check_setup(rules, _setup_of(change.campaign))
            await change.post(PostKind.CARD)
        return change.campaign

    async def arrange(self, campaign_id: int, host: Person, **terms: Any) -> Campaign:
        """Changes `land`, `teams` or `skill` before the start. Whoever chose a team that is gone has chosen none."""
        rules = await self._archive.rules(await self._ledger.get(campaign_id))
        async with self._ledger.changing(campaign_id) as change:
            guards.require_host(change.campaign, host)
            guards.require_lobby(change.campaign)
            wanted = replace(change.campaign, **terms)
            check_team_count(wanted.teams, wanted.nations)
            for seat in (seat for seat in wanted.seats if seat.team > wanted.teams):
                await campaigns.change_seat(change.connection, campaign_id, seat.nation, team=0)
            await change.update(**terms)
            await change.reload()
            check_setup(rules, _setup_of(change.campaign))
            await change.post(PostKind.CARD)
        return change.campaign

    async def leave(self, campaign_id: int, player: Person, *, for_good: bool) -> Campaign:
        """Once the campaign has started it can only be left `for_good`: a rival takes over. A solo game ends."""
        async with self._ledger.changing(campaign_id) as change:
            campaign = change.campaign
            (guards.require_unfinished if for_good else guards.require_lobby)(campaign)
            seat = guards.require_seat(campaign, player.id)
            if campaign.solo:
                await _close(change)
                return change.campaign
            if campaign.under_way:
                guards.require_open_turn(campaign, campaign.revision)
            await campaigns.remove_seat(change.connection, campaign_id, seat.nation)
            await change.reload()
            await (_hand_to_rival(change, seat) if campaign.under_way else change.post(PostKind.CARD))
        self._turns.take_up(change.campaign)
        return change.campaign

    async def start(self, campaign_id: int, host: Person) -> Campaign:
        """Rivals take the empty seats. If somebody joins or leaves while the world is being made, it is made anew."""
        while True:
            campaign = await self._ledger.get(campaign_id)
            guards.require_host(campaign, host)
            _require_players(campaign)
            setup, secret = _setup_of(campaign), self._draw_secret()
            outcome = await self._workers.run(
                jobs.make_world, await self._archive.packed_rules(campaign), setup, secret
            )
            async with self._ledger.changing(campaign_id) as change:
                _require_players(change.campaign)
                if _setup_of(change.campaign) == setup:
                    await change.post(PostKind.NOTICE, f"{host.name} started {campaign.name}.")
                    await _begin(change, secret, outcome)
                    return change.campaign

    async def end(self, campaign_id: int, host: Person, revision: int) -> Campaign:
        """With no winner. A turn that is being resolved is dropped, and the dice's secret is published."""
        async with self._ledger.changing(campaign_id) as change:
            guards.require_host(change.campaign, host)
            guards.require_unfinished(change.campaign)
            guards.require_revision(change.campaign, revision)
            await _close(change)
            ended = change.campaign
            when = f"in turn {ended.turn}. The dice's secret was {ended.revealed_secret}" if revision else "unstarted"
            await change.announce(f"{host.name} ended {ended.name} {when}.")
        return ended

    async def _add(
        self, connection: AsyncConnection, host: Person, options: Options, rules: Ruleset, **place: int
    ) -> Change:
        schedule = read_schedule(options.schedule)
        campaign_id = await campaigns.add(
            connection,
            name=" ".join(options.name.split()) or f"{host.name}’s campaign",
            host_id=host.id,
            ruleset=await games.keep_ruleset(connection, pack(rules)),
            nations=options.nations,
            last_turn=options.turns,
            fog=options.fog,
            skill=options.skill,
            land=options.land,
            teams=options.teams,
            schedule=str(schedule),
            early=options.early or isinstance(schedule, WhenReady),
            phase=Phase.LOBBY,
            revision=0,
            turn=0,
            **place,
        )
        campaign = await campaigns.get(connection, campaign_id)
        assert campaign
        return Change(connection, campaign, self._ledger.clock())


async def _require_free(connection: AsyncConnection, channel_id: int) -> None:
    if (other := await campaigns.latest_in(connection, channel_id)) and other.phase is not Phase.ENDED:
        raise CampaignError(f"This channel already has a campaign, {other.name}. Use another, or /host end this one.")


def _checked_rules(options: Options, first: Entrant) -> Ruleset:
    if len(options.name) > LONGEST_NAME:
        raise CampaignError(f"A campaign's name has at most {LONGEST_NAME} characters. Choose a shorter one.")
    rules = load_ruleset(options.ruleset)
    if options.nations > (most := rules.nation_counts[-1]) > 1:
        raise CampaignError(f"{rules.name} has room for {most} nations. Choose no more than that.")
    check_team_count(options.teams, options.nations)
    check_setup(rules, _setup_for(options, first))
    return rules


def _as_played(options: Options, setup: Setup) -> Options:
    return replace(options, turns=setup.last_turn, fog=setup.fog)


def _setup_for(options: Options, first: Entrant) -> Setup:
    dealt = entrants_of((), options.nations, options.teams)
    entrants = (*(structs.replace(first, team=each.team) for each in dealt[:1]), *dealt[1:])
    return Setup(entrants, options.turns, options.fog, map=options.map, difficulty=options.skill, land=options.land)


def _setup_of(campaign: Campaign) -> Setup:
    entrants = entrants_of(campaign.seats, campaign.nations, campaign.teams)
    return Setup(entrants, campaign.last_turn, campaign.fog, difficulty=campaign.skill, land=campaign.land)


def _free_seat(campaign: Campaign, player: Person) -> Seat:
    free = set(range(1, campaign.nations + 1)) - {seat.nation for seat in campaign.seats}
    if not free:
        raise CampaignError(f"All {campaign.nations} seats are taken. /campaign new in another channel makes more.")
    return Seat(min(free), player.id, player.name)


def _require_free_civilization(campaign: Campaign, seat: Seat, rules: Ruleset) -> None:
    for other in campaign.seats:
        if other.nation != seat.nation and seat.civilization and other.civilization == seat.civilization:
            name = rules.civilizations[seat.civilization].name
            raise CampaignError(f"{other.player} chose {name} first. Choose another civilization.")


def _require_players(campaign: Campaign) -> None:
    guards.require_lobby(campaign)
    if not campaign.seats:
        raise CampaignError("Nobody has joined yet. Press Join to play yourself, or wait for a player.")


async def _seat(change: Change, seat: Seat) -> None:
    visit = await campaigns.next_visit(change.connection, seat.user_id)
    await campaigns.add_seat(change.connection, change.campaign.id, replace(seat, visit=visit))
    await change.reload()


async def _begin(change: Change, secret: bytes, outcome: jobs.Outcome) -> None:
    await change.update(secret=secret, started_at=change.now)
    await open_turn(change, outcome)


async def _hand_to_rival(change: Change, seat: Seat) -> None:
    news = f"{seat.player} left {change.campaign.name}, and a rival now leads their nation."
    if change.campaign.seats:
        await change.announce(news)
        await seal_if_all_ready(change)
    else:
        await change.update(phase=Phase.PAUSED, pause=Pause.DESERTED, deadline=None)
        await change.announce(f"{news} With no player left it is paused: /host end frees the channel.", calls_host=True)


async def _close(change: Change) -> None:
    await change.update(
        phase=Phase.ENDED, pause=None, deadline=None, lease=None, lease_until=None, battle=None, strikes=None
    )
    await campaigns.reclaim_channel(change.connection, change.campaign)
    await games.drop_orders(change.connection, change.campaign.id)
    await posts.release(change.connection, change.campaign.id, change.now)
