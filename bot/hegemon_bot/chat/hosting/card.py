"""A campaign's card: its lobby, which lives on as its status."""

from collections import Counter

from discord import ButtonStyle
from discord.utils import format_dt

from hegemon_bot.campaigns.service import Campaigns
from hegemon_bot.chat.markdown import escape
from hegemon_bot.chat.pages import MOST_OPTIONS, Page, Part, button, divider, fit_lines, menu, option, page, row
from hegemon_bot.chat.routes import COUNCIL, Route
from hegemon_bot.storage.rows import Campaign, Pause, Phase, Seat
from hegemon_engine.core.numbers import listing
from hegemon_engine.model.base import NOBODY, NationId
from hegemon_engine.model.game import Fog
from hegemon_engine.rules.pace import year_label
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.view import View
from hegemon_engine.worldgen.lands import lands_of
from hegemon_renderer.words.names import counted

JOIN = Route[int]("lobby-join")
LEAVE = Route[int]("lobby-leave")
CIVILIZATION = Route[int]("lobby-civilization")
BIOME = Route[int]("lobby-biome")
TEAM = Route[int]("lobby-team")
NAME = Route[int]("lobby-name")
SET_UP = Route[int]("lobby-set-up")
START = Route[int]("lobby-start")
BY_LOT = "-"

GREY = 0x80848E
SEATS_TEXT = 2500
MOST_WINNERS = 4
FOGS = {Fog.DARK: "dark fog", Fog.RUMOUR: "fog with rumours", Fog.OPEN: "no fog"}
PAUSES = {
    Pause.FAILED: "The turn could not be resolved. The host can try again with `/host resolve`.",
    Pause.UNHEARD: "The gazette could not be posted. Once the cause is mended, `/host resolve` resumes.",
    Pause.ABANDONED: "Every player has been away for three turns. It resumes when one opens the **Council**.",
    Pause.DESERTED: "Every player has left. `/host end` frees the channel.",
}


async def card(campaigns: Campaigns, campaign: Campaign) -> Page:
    """It holds only what everyone may know."""
    if campaign.revision:
        return _status(campaign, await campaigns.archive.view(campaign, NOBODY))
    if campaign.phase is Phase.ENDED:
        return page(f"## {escape(campaign.name)}\nCalled off before it began.", colour=GREY)
    return _lobby(campaign, await campaigns.archive.rules(campaign))


def council_row(campaign: Campaign) -> Part:
    return row(button("Council", COUNCIL.id(campaign.id), ButtonStyle.primary))


def choices_of(seat: Seat, rules: Ruleset) -> str:
    """As in "Romans, hills, team 2". Empty if all is left to the lot."""
    civilization = seat.civilization and rules.civilizations[seat.civilization].name
    biome = seat.biome and rules.biomes[seat.biome].name.lower()
    name, team = seat.name and f"“{seat.name}”", f"team {seat.team}" * bool(seat.team)
    return escape(", ".join(filter(None, (name, civilization, biome, team))))


def nation_and_player(campaign: Campaign, public: View, nation: NationId) -> str:
    player = next((seat.player for seat in campaign.seats if seat.nation == nation), "rival")
    return f"**{escape(public.standings[nation].name)}** ({escape(player)})"


def verdict(campaign: Campaign, public: View) -> str:
    if public.victory is None:
        return f"Ended by the host in turn {campaign.turn}."
    named = [nation_and_player(campaign, public, nation) for nation in public.victory.winners]
    if len(named) > MOST_WINNERS:
        named[MOST_WINNERS - 1 :] = [f"{len(named) - MOST_WINNERS + 1} more"]
    winners = listing(named)
    if public.victory.kind == "defeat":
        return "Time ran out." if campaign.turn > campaign.last_turn else "No nation is left."
    if public.victory.kind == "draw":
        return f"It ends in a draw between {winners}." if winners else "It ends in a draw."
    how = {"conquest": "by conquest", "space": "in the space race", "score": "on score"}[public.victory.kind]
    teams = {public.standings[nation].team for nation in public.victory.winners}
    team = f" for team {min(teams)}" if len(teams) == 1 and min(teams) else ""
    return f"🏆 Victory {how}{team}: {winners}"


def deadline_line(campaign: Campaign) -> str:
    if campaign.pause:
        return f"**Paused.** {PAUSES[campaign.pause]}"
    if campaign.deadline is None:
        return "The turn resolves on **Ready**."
    sooner = ", or once all are ready" if campaign.early else ""
    return f"**Deadline** {format_dt(campaign.deadline, 'R')}{sooner}\n-# {format_dt(campaign.deadline, 'F')}"


def dice_line(campaign: Campaign) -> str:
    sealed = f"-# SHA-256 of the dice's secret: {campaign.commitment}"
    return f"{sealed}\n-# The secret: {campaign.revealed_secret}" if campaign.revealed_secret else sealed


def _lobby(campaign: Campaign, rules: Ruleset) -> Page:
    empty = campaign.nations - len(campaign.seats)
    seats = [" · ".join(filter(None, (f"- **{escape(s.player)}**", choices_of(s, rules)))) for s in campaign.seats]
    taken = {seat.civilization for seat in campaign.seats}
    free = [option(each.name, key, each.leader) for key, each in rules.playable.items() if key not in taken]
    biomes = [option(each.name, key, f"Skill: {each.skill}") for key, each in rules.biomes.items()]
    mates = Counter(seat.team for seat in campaign.seats)
    teams = [
        option(f"Team {team}", str(team), f"{counted(mates[team], 'player')} so far")
        for team in range(1, campaign.teams + 1)
    ]
    teams[:0] = [option("Any", "0", "Whichever is smallest at the start")] * bool(teams)
    return page(
        f"## {escape(campaign.name)}\n{escape(rules.summary)}\n{_terms(campaign, rules)}",
        divider(),
        f"### {len(campaign.seats)} of {campaign.nations} seats taken\n{fit_lines(seats, SEATS_TEXT)}".strip(),
        f"-# {'A rival takes the empty seat' if empty == 1 else 'Rivals take the empty seats'} at the start."
        if empty
        else None,
        menu("Civilization (optional)", CIVILIZATION.id(campaign.id), [option("Any", BY_LOT), *free][:MOST_OPTIONS]),
        menu("Start biome (optional)", BIOME.id(campaign.id), [option("Any", BY_LOT), *biomes][:MOST_OPTIONS]),
        menu("Team (optional)", TEAM.id(campaign.id), teams[:MOST_OPTIONS]),
        row(
            button("Join", JOIN.id(campaign.id), ButtonStyle.success),
            button("Name my nation", NAME.id(campaign.id)),
        ),
        row(
            button("Leave", LEAVE.id(campaign.id)),
            button("Set up", SET_UP.id(campaign.id)),
            button("Start", START.id(campaign.id), ButtonStyle.primary),
        ),
    )


def _status(campaign: Campaign, public: View) -> Page:
    title, small_print = f"## {escape(campaign.name)}", f"{_terms(campaign, public.rules)}\n{dice_line(campaign)}"
    if campaign.phase is Phase.ENDED:
        return page(f"{title}\n{verdict(campaign, public)}", small_print, council_row(campaign), colour=GREY)
    seats, active = [_seat_line(campaign, public, seat) for seat in campaign.seats], campaign.active_seats
    ready = f"{sum(seat.ready for seat in active)} of {len(active)} ready" if active else "Nobody is playing"
    return page(
        f"{title}\n**{year_label(public)}** · turn {campaign.turn} of {campaign.last_turn}\n{deadline_line(campaign)}",
        divider(),
        f"### {ready}\n{fit_lines(seats, SEATS_TEXT)}" if seats else None,
        council_row(campaign),
        small_print,
    )


def _seat_line(campaign: Campaign, public: View, seat: Seat) -> str:
    sign = "💀" if seat.fallen else "✅" if seat.ready else "🤖" if seat.with_rival else "💤" if seat.absent else "⏳"
    hands = " · a rival plays" if seat.with_rival else " · caretaker" if seat.absent else ""
    return f"{sign} {nation_and_player(campaign, public, seat.nation)}{hands}"


def _terms(campaign: Campaign, rules: Ruleset) -> str:
    land = lands_of(rules).get(campaign.land)
    facts = [rules.name, land and land.name, f"{campaign.last_turn} turns", FOGS[campaign.fog]]
    facts += [f"{campaign.skill} difficulty", f"{campaign.teams} teams" * bool(campaign.teams)]
    game = escape(" · ".join(filter(None, facts)))
    sooner = ", sooner if all are ready" if campaign.early and campaign.schedule != "when ready" else ""
    return f"-# {game}\n-# Turns resolve {escape(campaign.schedule)}{sooner} · host <@{campaign.host_id}>"
