"""What runs in a worker to write a game's file, or to check one that anybody may have made."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from math import prod
from statistics import mode
from typing import NamedTuple

from msgspec.structs import replace

from hegemon_bot.campaigns.errors import CampaignError
from hegemon_bot.campaigns.modding.custom_content import FORBIDDEN, is_as_bundled
from hegemon_bot.campaigns.saves.size_checks import check_sizes
from hegemon_bot.campaigns.workers import jobs
from hegemon_engine.ai.caretaker import StandIn
from hegemon_engine.model.base import NOBODY, NationId
from hegemon_engine.model.cities import LONGEST_NAME
from hegemon_engine.model.edicts import Admit, Edict, Retitle, Shelter
from hegemon_engine.model.game import Skill, Standing, Terms
from hegemon_engine.mods.loading import ModError, check_mods
from hegemon_engine.rules.draft import MOST_ORDERS
from hegemon_engine.ruleset.loading import tables_of
from hegemon_engine.ruleset.nations import LONGEST_GAME
from hegemon_engine.ruleset.schema_check import dotted
from hegemon_engine.ruleset.validation import faults_of
from hegemon_engine.saves.encoding import SaveError, digest, is_outdated, pack, unpack
from hegemon_engine.saves.games import SavedGame, replayed
from hegemon_engine.saves.record import TurnRecord, first_link, link_of
from hegemon_engine.saves.soundness import check_world
from hegemon_engine.systems.edicts import under_edicts
from hegemon_engine.systems.fog import view_for
from hegemon_engine.turn import RULES_VERSION
from hegemon_engine.world import World
from hegemon_engine.worldgen.entrants import MOST_TEAMS

LARGEST_FILE, LARGEST_UNPACKED = 25 * 2**20, 64 * 2**20
MOST_NATIONS, MOST_EDICTS = 64, 1000
PATIENCE = 12 * 60
"""Seconds. An interaction can be answered for 15 minutes."""

WAY_OUT = "Nothing was imported. Use a file as /host export or hegemon game wrote it."

log = logging.getLogger(__name__)


class Contents(NamedTuple):
    """A file whose rules and chain are sound. Its turns have yet to be replayed."""

    ruleset: bytes
    first: jobs.Outcome
    last: jobs.Outcome
    records: list[bytes]
    secret: bytes
    terms: Terms
    standings: dict[NationId, Standing]
    skill: Skill
    sheets: dict[NationId, bytes]
    """The open turn's orders, for each nation that a person played."""
    edicts: tuple[Edict, ...]


def write(
    ruleset: bytes,
    first: bytes,
    last: bytes,
    records: list[bytes],
    players: dict[NationId, bytes | None],
    skill: Skill,
    edicts: tuple[Edict, ...],
) -> bytes:
    world = unpack(last, World)
    rivals = {nation: skill for nation in world.standings if nation not in players}
    turns = [unpack(record, TurnRecord) for record in records]
    orders = {nation: jobs.orders_in(sheet) for nation, sheet in players.items()}
    game = SavedGame(jobs.rules_in(ruleset), unpack(first, World), world, rivals, turns, orders, edicts=edicts)
    if is_outdated(first):
        game.chain_anew()
    return pack(game)


def read(data: bytes, own_rules: bool = True) -> Contents:
    """Without `own_rules` it must be of a bundled ruleset, and no mod of it is so much as compiled."""
    with _refusing():
        check_sizes(data, LARGEST_UNPACKED)
        game = unpack(data, SavedGame, LARGEST_UNPACKED)
        if any(record.rules_version > RULES_VERSION for record in game.turns):
            raise CampaignError("That game was played on a newer Hegemon. Ask whoever runs this bot to upgrade it.")
        if game.sealed or game.choices:
            raise CampaignError("That game has stopped in a battle. Finish its turn with hegemon game resolve first.")
        if not (own_rules or is_as_bundled(game.rules)):
            raise CampaignError(
                f"{FORBIDDEN}, and that game has some, or figures from another version of Hegemon. "
                "Nothing was imported."
            )
        _check_rules(game)
        opening, link = _check_chain(game)
        _check_worlds(game)
        records, world = [pack(record) for record in game.turns], game.world
        players = (nation for nation in world.standings if nation not in game.rivals and nation not in game.partners)
        contents = Contents(
            pack(game.rules),
            jobs.outcome_of(game.first, opening, None),
            jobs.outcome_of(world, link, records[-1] if records else None),
            records,
            world.secret,
            world.terms,
            under_edicts(world, game.rules, game.edicts).standings,
            mode(game.rivals.values()) if game.rivals else world.terms.difficulty,
            {nation: pack(game.orders.get(nation, ())[:MOST_ORDERS]) for nation in players},
            game.edicts,
        )
        if not contents.last.over:
            _try_turn(contents)
        return contents


def replay(ruleset: bytes, before: jobs.Outcome, records: list[bytes], last: bytes) -> list[jobs.Outcome]:
    """What each turn led to. From the first that older rules resolved, the last world stands in, with no link."""
    with _refusing():
        world = unpack(before.world, World) if before.link else None
        outcomes, final = [], unpack(last, World)
        for data in records:
            record = unpack(data, TurnRecord)
            if world is None or record.rules_version != RULES_VERSION:
                world = None
                outcomes.append(jobs.outcome_of(replace(final, turn=record.turn + 1, victory=None), "", data))
            elif world := replayed(world, record, jobs.rules_in(ruleset)):
                outcomes.append(jobs.outcome_of(world, record.link, data))
            else:
                raise SaveError(f"Turn {record.turn} does not come out as the file says.")
        return outcomes


@contextmanager
def _refusing() -> Iterator[None]:
    """The engine trusts its worlds, so one that was made by hand can fail in any way."""
    try:
        yield
    except CampaignError:
        raise
    except SaveError as error:
        raise CampaignError(f"{str(error)[:300]} {WAY_OUT}") from None
    except Exception:
        log.warning("A file could not be imported.", exc_info=True)
        raise CampaignError(f"The game in that file makes no sense. {WAY_OUT}") from None


def _check_rules(game: SavedGame) -> None:
    """As a host's own files are checked."""
    if faults := faults_of(tables_of(replace(game.rules, mods=()))):
        raise SaveError(f"Its ruleset has a fault at {dotted(faults[0].key) or 'its top'}: {faults[0].message}")
    try:
        check_mods(game.rules)
    except ModError as error:
        raise SaveError(str(error)) from None


def _check_chain(game: SavedGame) -> tuple[str, str]:
    """Returns its first link and its last."""
    link = opening = first_link(game.first, game.rules)
    for turn, record in enumerate(game.turns, 1):
        if (record.turn, record.link) != (turn, link_of(link, record)):
            raise SaveError(f"Its history was changed at turn {turn}.")
        link = record.link
    if digest(game.world) != (game.turns[-1].digest if game.turns else digest(game.first)):
        raise SaveError("Its world is not the one that its history leads to.")
    return opening, link


def _check_worlds(game: SavedGame) -> None:
    for world, turn in ((game.first, 1), (game.world, len(game.turns) + 1)):
        names = [each.name for each in world.standings.values()] + [each.name for each in world.cities.values()]
        names += [each.name for each in game.edicts if isinstance(each, Admit | Retitle)]
        sheltered = {each.nation for each in game.edicts if isinstance(each, Shelter)}
        sides = world.land.width, world.land.height
        soundness = {
            "turns": world.turn == turn and turn - 1 <= world.terms.last_turn <= LONGEST_GAME,
            "nations": 0 < len(world.standings) <= MOST_NATIONS
            and list(world.standings) == list(range(1, len(world.standings) + 1)),
            "teams": all(0 <= each.team <= MOST_TEAMS for each in world.standings.values()),
            "names": all(len(name) <= 2 * LONGEST_NAME for name in names),
            "tiles": 0 < min(sides) <= max(sides) <= game.rules.map.largest and prod(sides) == len(world.land.terrain),
            "dice": len(world.secret) == 32,
            "edicts": len(game.edicts) <= MOST_EDICTS and sheltered <= game.world.standings.keys(),
        }
        if faulty := [what for what, sound in soundness.items() if not sound]:
            raise SaveError(f"Its {faulty[0]} are not those of a game that this bot can host.")
    check_world(game.first, game.rules)
    if any(record.rules_version != RULES_VERSION for record in game.turns):  # Otherwise the replay vouches for it.
        check_world(game.world, game.rules)
    for nation in (NOBODY, *game.world.standings):
        view_for(game.world, nation, game.rules)


def _try_turn(contents: Contents) -> None:
    """A game whose open turn cannot be resolved would only be stuck."""
    last, edicts = contents.last, dict(enumerate(contents.edicts))
    rivals = (nation for nation in contents.standings if nation not in contents.sheets)
    skills: dict[NationId, Skill | StandIn] = dict.fromkeys(rivals, contents.skill)
    jobs.resolve_turn(contents.ruleset, last.world, last.link, contents.sheets, skills, None, edicts)
