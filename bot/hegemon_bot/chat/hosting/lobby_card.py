"""The card of a campaign that has not started."""

from collections import Counter
from typing import Any

from discord import ButtonStyle, ui
from discord.utils import format_dt

from hegemon_bot.campaigns.lobby.option_changes import may_play
from hegemon_bot.campaigns.lobby.options import base_of, biomes_of, options_of, phrases
from hegemon_bot.campaigns.modding.custom_content import piece_in, pieces_in
from hegemon_bot.chat.hosting.custom_content import PIECE, PIECES, piece_lines
from hegemon_bot.chat.markdown import escape
from hegemon_bot.chat.pages import MOST_OPTIONS, Page, Part, button, divider, fit_lines, menu, option, page, row
from hegemon_bot.chat.routes import SUBSTITUTE, WATCH, Route
from hegemon_bot.storage.rows.campaigns import Campaign
from hegemon_bot.storage.rows.seats import Place, Seat
from hegemon_bot.storage.rows.uploads import MAP
from hegemon_engine.model.game import Fog
from hegemon_engine.ruleset.loading import load_ruleset
from hegemon_engine.ruleset.nations import Civilization
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_renderer.words.names import counted

JOIN = Route[int]("lobby-join")
ANOTHER = Route[int]("lobby-another")
LEAVE = Route[int]("lobby-leave")
CIVILIZATION = Route[int]("lobby-civilization")
BIOME = Route[int]("lobby-biome")
TEAM = Route[int]("lobby-team")
NAME = Route[int]("lobby-name")
COAST = Route[int]("lobby-coast")
SET_UP = Route[int]("lobby-set-up")
START = Route[int]("lobby-start")
BY_LOT = "-"

SEATS_TEXT = 2200
USUAL_SUMMARY = 150
LINE_TEXT = 250
LINES = {Place.WAITING: "Waiting for a seat", Place.SUBSTITUTE: "Substitutes", Place.WATCHER: "Watching"}


def lobby_card(campaign: Campaign, rules: Ruleset) -> Page:
    empty = campaign.nations - len(campaign.seats)
    seats = [" · ".join(filter(None, (f"- **{escape(s.player)}**", choices_of(s, rules)))) for s in campaign.seats]
    rest = f"{'A rival takes the empty seat' if empty == 1 else 'Rivals take the empty seats'} at the start."
    summary, own = escape(rules.summary), piece_lines(rules)
    room = SEATS_TEXT - len(own) - max(0, len(summary) - USUAL_SUMMARY)
    return page(
        f"## {escape(campaign.name)}\n{summary}\n{start_line(campaign)}\n{terms(campaign, rules)}",
        own,
        row(*host_buttons(campaign, rules)),
        divider(),
        f"### {len(campaign.seats)} of {campaign.nations} seats taken\n{fit_lines(seats, room)}".strip(),
        f"-# {rest if empty else 'Join puts you on the waiting list.'}",
        "\n".join(filter(None, (_line(campaign, place) for place in LINES))),
        row(
            button("Join", JOIN.id(campaign.id), ButtonStyle.success),
            button("Watch", WATCH.id(campaign.id)),
            button("Substitute", SUBSTITUTE.id(campaign.id)),
        ),
        *_menus(campaign, rules),
        row(
            button("Name my nation", NAME.id(campaign.id)),
            button("Another seat", ANOTHER.id(campaign.id)) if campaign.hot_seat else None,
            button("Leave", LEAVE.id(campaign.id)),
        ),
        row(
            coast_button(campaign, rules),
            button("Set up", SET_UP.id(campaign.id)),
            button("Start", START.id(campaign.id), ButtonStyle.primary),
        ),
    )


def coast_button(campaign: Campaign, rules: Ruleset) -> ui.Button[Any] | None:
    """A host who chose a ready-made landmass, or imported the game, knows its shape, so everybody may."""
    known = campaign.land in rules.landmasses or is_imported_dark(campaign)
    return button("See the land", COAST.id(campaign.id)) if known else None


def is_imported_dark(campaign: Campaign) -> bool:
    """Under any other fog, the coasts are on every map."""
    return campaign.imported and campaign.fog is Fog.DARK


def host_buttons(campaign: Campaign, rules: Ruleset) -> list[ui.Button[Any]]:
    """They lead to whatever the host has brought."""
    drawn = [button("See the map", PIECE.id(campaign.id, MAP))] if piece_in(rules, MAP) else []
    return [button("Rules and mods", PIECES.id(campaign.id))] * (len(pieces_in(rules)) > len(drawn)) + drawn


def newest_first(rules: Ruleset) -> dict[str, Civilization]:
    """A menu may have no room for all, so the civilizations that a host has added lead."""
    usual = load_ruleset(base_of(rules)).civilizations
    return dict(sorted(rules.playable.items(), key=lambda each: each[0] in usual))


def start_line(campaign: Campaign) -> str:
    if date := campaign.starts_at:
        return f"Starts **{format_dt(date, 'F')}** ({format_dt(date, 'R')})."
    return "Starts when the host presses **Start**."


def choices_of(seat: Seat, rules: Ruleset) -> str:
    """As in "Romans, hills, team 2". Empty if all is left to the lot."""
    civilization = seat.civilization and rules.civilizations[seat.civilization].name
    biome = seat.biome and rules.biomes[seat.biome].name.lower()
    name, team = seat.name and f"“{seat.name}”", f"team {seat.team}" * bool(seat.team)
    return escape(", ".join(filter(None, (name, civilization, biome, team))))


def terms(campaign: Campaign, rules: Ruleset) -> str:
    options = options_of(campaign, rules)
    said = phrases(options, rules)
    if campaign.imported:
        said["land"] = "imported, so unrated"
    unusual = (key for key in ("side", "teams", "off", "hot_seat") if getattr(options, key))
    facts = [said[key] for key in ("ruleset", "land", "turns", "fog", "skill", *unusual)]
    facts += ["unrated"] * bool(pieces_in(rules) and not campaign.imported)
    sooner = f", {said['early']}" * options.early
    host = f"host <@{campaign.host_id}>" if campaign.host_id else "hosted by anybody with Manage Server"
    clock = f"Turns resolve {escape(campaign.schedule)}{sooner} · {host}"
    return f"-# {escape(' · '.join(filter(None, facts)))}\n-# {clock}"


def _line(campaign: Campaign, place: Place) -> str:
    names = fit_lines((escape(each.player) for each in campaign.following(place)), LINE_TEXT)
    return names and f"**{LINES[place]}:** " + names.replace("\n…", " …").replace("\n", ", ")


def _menus(campaign: Campaign, rules: Ruleset) -> list[Part]:
    taken = {seat.civilization for seat in campaign.seats}
    free = [
        option(each.name, key, each.leader)
        for key, each in newest_first(rules).items()
        if key not in taken and may_play(rules, key, list(campaign.seats))
    ]
    biomes = [option(each.name, key, f"Skill: {each.skill}") for key, each in biomes_of(rules).items()]
    biomes[:0] = [option("Any", BY_LOT)] * bool(biomes)
    mates = Counter(seat.team for seat in campaign.seats)
    teams = [
        option(f"Team {team}", str(team), f"{counted(mates[team], 'player')} so far")
        for team in range(1, campaign.teams + 1)
    ]
    teams[:0] = [option("Any", "0", "Whichever is smallest at the start")] * bool(teams)
    return [
        menu("Civilization (optional)", CIVILIZATION.id(campaign.id), [option("Any", BY_LOT), *free][:MOST_OPTIONS]),
        menu("Start biome (optional)", BIOME.id(campaign.id), biomes[:MOST_OPTIONS]),
        menu("Team (optional)", TEAM.id(campaign.id), teams[:MOST_OPTIONS]),
    ]
