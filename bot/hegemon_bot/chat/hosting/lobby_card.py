"""The card of a campaign that has not started."""

from collections import Counter

from discord import ButtonStyle

from hegemon_bot.chat.markdown import escape
from hegemon_bot.chat.pages import MOST_OPTIONS, Page, button, divider, fit_lines, menu, option, page, row
from hegemon_bot.chat.routes import Route
from hegemon_bot.storage.rows.campaigns import Campaign
from hegemon_bot.storage.rows.seats import Seat
from hegemon_engine.model.game import Fog
from hegemon_engine.ruleset.schema import Ruleset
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

SEATS_TEXT = 2500
FOGS = {Fog.DARK: "dark fog", Fog.RUMOUR: "fog with rumours", Fog.OPEN: "no fog"}


def lobby_card(campaign: Campaign, rules: Ruleset) -> Page:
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
        f"## {escape(campaign.name)}\n{escape(rules.summary)}\n{terms(campaign, rules)}",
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


def choices_of(seat: Seat, rules: Ruleset) -> str:
    """As in "Romans, hills, team 2". Empty if all is left to the lot."""
    civilization = seat.civilization and rules.civilizations[seat.civilization].name
    biome = seat.biome and rules.biomes[seat.biome].name.lower()
    name, team = seat.name and f"“{seat.name}”", f"team {seat.team}" * bool(seat.team)
    return escape(", ".join(filter(None, (name, civilization, biome, team))))


def terms(campaign: Campaign, rules: Ruleset) -> str:
    land = lands_of(rules).get(campaign.land)
    facts = [rules.name, land and land.name, f"{campaign.last_turn} turns", FOGS[campaign.fog]]
    facts += [f"{campaign.skill} difficulty", f"{campaign.teams} teams" * bool(campaign.teams)]
    game = escape(" · ".join(filter(None, facts)))
    sooner = ", sooner if all are ready" if campaign.early and campaign.schedule != "when ready" else ""
    return f"-# {game}\n-# Turns resolve {escape(campaign.schedule)}{sooner} · host <@{campaign.host_id}>"
