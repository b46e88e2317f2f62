"""`hegemon simulate`: rivals play a whole game, or many."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from time import process_time
from typing import Annotated, Any

import typer
from msgspec import Struct

from hegemon_bot.cli import game_files
from hegemon_bot.cli.balance.outcomes import Options
from hegemon_bot.cli.balance.survey import survey
from hegemon_bot.cli.output import fail, print_json, progress
from hegemon_engine.core.numbers import listing
from hegemon_engine.model.game import Fog, Skill
from hegemon_engine.model.mods import ModFailed, ModTold
from hegemon_engine.saves.encoding import pack
from hegemon_engine.saves.games import SavedGame
from hegemon_engine.systems.invariants import check_invariants
from hegemon_renderer.words.names import counted

MOST_SEEDS, MOST_JOBS = 100_000, 256
MOD_LINES = 10


class Moment(Struct):
    """The world after a turn, and the CPU time of that turn's views, planning and resolution."""

    turn: int
    cities: int
    armies: int
    cpu_ms: float


def play_out(game: SavedGame) -> Iterator[Moment]:
    while not game.world.victory:
        began = process_time()
        turn = game.play().turn
        spent = round((process_time() - began) * 1000, 1)
        yield Moment(turn, len(game.world.cities), sum(1 for _ in game.world.armies()), spent)


def simulate(
    ruleset: game_files.RulesetOption = "epochs",
    nations: game_files.NationsOption = None,
    turns: game_files.TurnsOption = None,
    seed: game_files.SeedOption = 1,
    fog: game_files.FogOption = Fog.RUMOUR,
    size: game_files.SizeOption = "",
    rivals: game_files.RivalsOption = "normal",
    land: game_files.LandOption = "",
    difficulty: game_files.DifficultyOption = Skill.NORMAL,
    drawn: game_files.MapOption = "",
    city: game_files.CityOption = "",
    off: game_files.OffOption = "",
    mods: game_files.ModsOption = None,
    save: Annotated[Path | None, typer.Option(help="Keep the finished game in this file.")] = None,
    seeds: Annotated[
        int | None, typer.Option(min=1, max=MOST_SEEDS, help="Play this many games, from --seed on.")
    ] = None,
    jobs: Annotated[
        int | None, typer.Option(min=1, max=MOST_JOBS, help="Games at once.", show_default="one a core")
    ] = None,
    results: Annotated[Path | None, typer.Option(help="Add each of the games to this file as it ends.")] = None,
    combine: Annotated[list[Path] | None, typer.Option(help="Count a --results file too. It may be repeated.")] = None,
    report: Annotated[Path | None, typer.Option(help="Write index.html, with charts, in this folder.")] = None,
    json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Have rivals play a whole game, or one for each of many seeds, and say how it went."""
    options = Options(
        ruleset, nations, turns, fog, size, rivals, land, difficulty, drawn, city, off, tuple(map(str, mods or ()))
    )
    if not seeds and (jobs or results or (report and not combine)):
        stray = "--jobs" if jobs else "--results" if results else "--report"
        fail(f"{stray} is for many games. Add --seeds, as in --seeds 20.")
    if not seeds and not combine:
        _play_one(options, seed, save, json=json)
    elif save:
        fail("--save keeps one game. Leave out --seeds and --combine, or keep many games' figures with --results.")
    else:
        survey(options, range(seed, seed + (seeds or 0)), jobs, results, combine or [], report, json=json)


def _play_one(options: Options, seed: int, save: Path | None, *, json: bool) -> None:
    if save:
        game_files.check_writable(save)
    game = options.game(seed)
    history = []
    for moment in progress(play_out(game), game.world.terms.last_turn, "Playing"):
        check_invariants(game.world, game.rules)
        history.append(moment)
    if save:
        game_files.write_whole(save, pack(game))
    _tell_of_mods(game)
    results = [_result(game, number) for number in game.world.standings]
    if json:
        events = Counter(event.kind for record in game.turns for event in record.events)
        ending = {"digest": game.turns[-1].digest, "victory": game.world.victory, "nations": results}
        print_json(ending | {"events": dict(sorted(events.items())), "history": history})
        return
    if victory := game.world.victory:
        winners = listing(game.world.standings[number].name for number in victory.winners)
        print(
            f"Turn {history[-1].turn}: "
            + (f"{victory.kind} victory for {winners}." if winners else f"a {victory.kind}.")
        )
    print(f"{'Nation':<14}{'Rival':<9}{'Score':>6}{'Cities':>8}{'Technologies':>14}  Era")
    for each in sorted(results, key=lambda each: -each["score"]):
        print("{name:<14}{rival:<8}{score:>6}{cities:>8}{technologies:>14}  ".format(**each) + (each["era"] or "-"))


def _tell_of_mods(game: SavedGame) -> None:
    """For a mod's author, on standard error: the last of what each told anybody, and all its failures."""
    for name, title in game.rules.mod_titles.items():
        told, failed = [], []
        for record in game.turns:
            for event in record.events:
                if isinstance(event, ModTold) and event.mod == name:
                    told.append(f"  Turn {record.turn}: {event.text}")
                elif isinstance(event, ModFailed) and event.mod == name:
                    failed.append(f"  Turn {record.turn}, failure {event.failures}: {event.reason}")
        heading = f"{title}: {counted(len(told), 'line')} told, {counted(len(failed), 'failure')}."
        typer.echo("\n".join([heading, *["  …"] * (len(told) > MOD_LINES), *told[-MOD_LINES:], *failed]), err=True)


def _result(game: SavedGame, number: int) -> dict[str, Any]:
    standing = game.world.standings[number]
    return {
        "name": standing.name,
        "rival": game.player_of(number),
        "score": standing.score,
        "cities": len(game.world.cities_of(number)),
        "technologies": len(game.world.nations[number].technologies),
        "era": game.rules.eras.get(standing.era),
    }
