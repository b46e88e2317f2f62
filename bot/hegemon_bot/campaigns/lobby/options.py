"""What is chosen before a campaign starts, and the checks on it."""

import re
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from msgspec import structs

from hegemon_bot.campaigns.errors import CampaignError
from hegemon_bot.campaigns.lobby.entrants import check_team_count, entrants_of
from hegemon_bot.campaigns.modding.custom_content import bundled_key, piece_in
from hegemon_bot.campaigns.schedules.reading import read_schedule
from hegemon_bot.campaigns.schedules.schedule import WhenReady
from hegemon_bot.storage.rows.campaigns import Campaign
from hegemon_bot.storage.rows.uploads import MAP
from hegemon_engine.core.numbers import listing
from hegemon_engine.model.game import Entrant, Fog, Setup, Skill
from hegemon_engine.ruleset.land import Biome
from hegemon_engine.ruleset.loading import load_ruleset, ruleset_names
from hegemon_engine.ruleset.optional import SYSTEMS, optional_systems
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.worldgen.game import check_setup, settled
from hegemon_engine.worldgen.lands import lands_of

LONGEST_NAME = 60
GREAT_MAP = 100
"""The side of the map that is offered besides a fitted one."""
BY_LOT = Entrant()
FOGS = {Fog.RUMOUR: "fog with rumours", Fog.DARK: "dark fog", Fog.OPEN: "no fog"}


@dataclass(frozen=True, slots=True, kw_only=True)
class Options:
    """With no name a campaign is called after its host."""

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
    side: int = 0
    """Of a square map, in tiles. With 0 the map is fitted to the nations."""
    teams: int = 0
    """How many the nations are divided into."""
    early: bool = False
    """Resolve as soon as every player is ready, even with a clock."""
    off: tuple[str, ...] = ()
    """The keys of the optional systems to do without."""
    hot_seat: bool = False
    """One person may take several seats."""
    starts_at: datetime | None = None


def is_played_alone(rules: Ruleset) -> bool:
    return rules.nation_counts[-1] == 1


def require_company(rules: Ruleset) -> None:
    if is_played_alone(rules):
        way_in = f"/solo ruleset:{rules.name} starts it" if bundled_key(rules) else "/mods takes it for a solo game"
        raise CampaignError(f"{rules.name} is played alone, so it makes no campaign. {way_in}.")


def base_of(rules: Ruleset) -> str:
    """The bundled ruleset that they are or extend, or else the usual one."""
    return bundled_key(rules) or (rules.extends if rules.extends in ruleset_names() else Options().ruleset)


def options_of(campaign: Campaign, rules: Ruleset) -> Options:
    """Those that would make the same campaign again, with whatever files it has."""
    return Options(
        name=campaign.name,
        ruleset=base_of(rules),
        nations=campaign.nations,
        turns=campaign.last_turn,
        schedule=campaign.schedule,
        fog=campaign.fog,
        skill=campaign.skill,
        land=campaign.land,
        side=campaign.side,
        teams=campaign.teams,
        early=campaign.early and campaign.schedule != str(WhenReady()),
        off=tuple(filter(None, campaign.off.split(","))),
        hot_seat=campaign.hot_seat,
        starts_at=campaign.starts_at,
    )


def limiting(rules: Ruleset) -> str:
    """The name of whatever sets the most nations."""
    drawn = rules.maps.get(rules.map.usual)
    return drawn.name if drawn and drawn.room == rules.nation_counts[-1] else rules.name


def biomes_of(rules: Ruleset) -> dict[str, Biome]:
    """Those that a player may choose. A drawn map has its own starts."""
    return {} if rules.map.usual in rules.maps else rules.biomes


def as_played(options: Options, rules: Ruleset, first: Entrant = BY_LOT) -> Options:
    """Checked, and with all that was left to the ruleset filled in."""
    if len(options.name) > LONGEST_NAME:
        raise CampaignError(f"A campaign's name has at most {LONGEST_NAME} characters. Choose a shorter one.")
    if options.nations > (most := rules.nation_counts[-1]) > 1:
        raise CampaignError(f"{limiting(rules)} has room for {most} nations. Choose no more than that.")
    check_team_count(options.teams, options.nations)
    check_setup(rules, setup_for(options, first))
    setup = settled(rules, setup_for(options, first))
    had = optional_systems(load_ruleset(options.ruleset)) if bundled_key(rules) or rules.extends else SYSTEMS
    return replace(
        options,
        name=" ".join(options.name.split()),
        map=setup.map,
        turns=setup.last_turn,
        fog=setup.fog,
        schedule=str(read_schedule(options.schedule)),
        off=tuple(key for key in had if key in options.off),
    )


def columns_of(options: Options) -> dict[str, Any]:
    """How a campaign holds them, its name and its ruleset aside."""
    same = ("nations", "schedule", "fog", "skill", "land", "side", "teams", "hot_seat", "starts_at")
    return {name: getattr(options, name) for name in same} | {
        "last_turn": options.turns,
        "early": options.early or options.schedule == str(WhenReady()),
        "off": ",".join(options.off),
    }


def setup_for(options: Options, first: Entrant) -> Setup:
    dealt = entrants_of((), options.nations, options.teams)
    entrants = (*(structs.replace(first, team=each.team) for each in dealt[:1]), *dealt[1:])
    return Setup(entrants, options.turns, options.fog, _size(options.side), options.map, options.skill, options.land)


def setup_of(campaign: Campaign) -> Setup:
    entrants = entrants_of(campaign.seats, campaign.nations, campaign.teams)
    size = _size(campaign.side)
    return Setup(entrants, campaign.last_turn, campaign.fog, size, difficulty=campaign.skill, land=campaign.land)


def _size(side: int) -> tuple[int, int] | None:
    return (side, side) if side else None


def phrases(options: Options, rules: Ruleset) -> dict[str, str]:
    """Each option in a few words of plain text, by its name."""
    land = lands_of(rules).get(options.land) or next(iter(lands_of(rules).values()), None)
    land = None if piece_in(rules, MAP) else land
    off = listing(SYSTEMS[key].name.lower() for key in options.off if key in SYSTEMS)
    return {
        "name": f"now called {options.name}",
        "ruleset": rules.name if bundled_key(rules) else "",
        "land": land.name if land else "",
        "side": f"a map of {options.side} × {options.side}" if options.side else "a fitted map" * bool(land),
        "nations": f"{options.nations} nations",
        "turns": f"{options.turns} turns",
        "fog": FOGS[options.fog],
        "skill": f"{options.skill} difficulty",
        "teams": f"{options.teams or 'no'} teams",
        "off": f"without {off}" if off else "every system on",
        "hot_seat": "hot seat allowed" if options.hot_seat else "one seat each",
        "schedule": f"turns resolve {options.schedule}",
        "early": "sooner if all are ready" if options.early else "no early resolution",
        "starts_at": f"starts {options.starts_at:%a %d %b %H:%M %Z}" if options.starts_at else "no start date",
    }


def sequel_to(name: str) -> str:
    """Spring war is followed by Spring war (2), and that by Spring war (3)."""
    numbered = re.fullmatch(r"(.*) \((\d{1,3})\)", name)
    stem, number = (numbered[1], int(numbered[2]) + 1) if numbered else (name, 2)
    return f"{stem[: LONGEST_NAME - len(f' ({number})')]} ({number})"
