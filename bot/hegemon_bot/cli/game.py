"""`hegemon game`: a game in a file, played a command at a time."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from hegemon_bot.cli import duels, game_files
from hegemon_bot.cli.output import fail, print_json, progress
from hegemon_bot.cli.pictures import check_picture_name, write_picture
from hegemon_bot.cli.views import view_document, view_summary
from hegemon_engine.ai.planner import advise as advice_for
from hegemon_engine.core.numbers import listing
from hegemon_engine.model.base import NOBODY
from hegemon_engine.model.battle import NeedsChoice
from hegemon_engine.model.game import Fog, Skill
from hegemon_engine.notation.sheets import LARGEST_SHEET, Answer, Refused, apply_sheet, decode, write_sheet
from hegemon_engine.notation.writing import write
from hegemon_engine.rules.changes import RefusedError
from hegemon_engine.rules.draft import Draft, draft_of
from hegemon_engine.rules.pace import year_label
from hegemon_engine.saves.encoding import pack
from hegemon_engine.saves.games import SavedGame, Verdict
from hegemon_engine.saves.games import verify as verdicts_on
from hegemon_engine.systems.fog import view_for
from hegemon_renderer.scene.look import Layer, Look
from hegemon_renderer.words.headlines import headlines
from hegemon_renderer.words.orders import confirmation
from hegemon_renderer.words.spans import plain

app = typer.Typer(help="Play a game that is kept in a file.", no_args_is_help=True)

Save = Annotated[Path, typer.Argument(help="The game's file.")]
Nation = Annotated[int | None, typer.Option(help="Whose seat to take, counting from 1. Needed if there are several.")]


@app.command()
def new(
    save: Save,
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
    force: Annotated[bool, typer.Option("--force", help="Replace the file if it holds something else.")] = False,
) -> None:
    """Make a game. Rivals play every nation until it is given a sheet."""
    game_files.check_writable(save)
    game = game_files.make_game(
        ruleset,
        nations,
        turns,
        seed,
        fog,
        size,
        rivals,
        drawn=drawn,
        city=city,
        land=land,
        difficulty=difficulty,
        off=off,
        mods=mods or (),
    )
    data = pack(game)
    if not force and save.exists() and game_files.stored(save) not in (b"", data):
        fail(f"{save} already exists. Choose another name, or add --force to replace it.")
    game_files.write_whole(save, data)
    world, chosen = game.world, game.rules.maps.get(game.world.terms.map)
    print(f"{game.rules.name}{f': {chosen.name}' if chosen else ''}, {world.terms.last_turn} turns, in {save}")
    for number, standing in world.standings.items():
        home = f", in {listing(each.name for each in world.cities_of(number).values())}" if chosen else ""
        print(f"{number:>3}  {standing.name}{home}")


@app.command()
def orders(
    save: Save,
    nation: Nation = None,
    sheet: Annotated[Path | None, typer.Argument(help="A file of orders, one a line; - for standard input.")] = None,
) -> None:
    """Add a sheet's orders, and print the nation's whole sheet. Each line's answer goes to standard error."""
    answers: list[Answer] = []
    with game_files.changing(save) as game:
        draft = _draft(game, nation)
        if sheet is not None:
            if game.sealed:
                fail("A battle is under way, so this turn's orders are final. Go on with `hegemon game resolve`.")
            draft, answers = apply_sheet(draft, _read_sheet(sheet))
            if draft.orders or not (answers or game.world.victory):
                game.give(draft.view.nation.id, draft.orders)
    for answer in answers:
        typer.echo(_told(answer), err=True)
    if draft.orders:
        print(write_sheet(draft))
    if refused := sum(isinstance(answer, Refused) for answer in answers):
        if refused < len(answers):
            fail(f"Refused: {refused} of {len(answers)} orders. The others stand.")
        raise typer.Exit(2)


def _told(answer: Answer) -> str:
    if isinstance(answer, Refused):
        return f"Line {answer.line} refused ({answer.text}): {answer.reason}" if answer.line else answer.reason
    return f"Line {answer.line}: {plain(confirmation(answer.view, answer.order, answer.preview))}"


@app.command()
def advise(save: Save, nation: Nation = None) -> None:
    """Print the advisor's sheet, with its reasons as comments."""
    draft = _draft(game_files.read_game(save), nation)
    view = draft.view
    for advice in advice_for(draft):
        print(f"# {advice.title}. {advice.reason}")
        for order in advice.orders:
            print(write(view, order))
            view = draft_of(view, [order]).view


@app.command()
def view(
    save: Save, nation: Nation = None, json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False
) -> None:
    """Show what a nation knows, with this turn's orders applied."""
    game = game_files.read_game(save)
    known = _draft(game, nation).view
    events = game.turns[-1].events if game.turns else ()
    if json:
        print_json(view_document(known, events))
    else:
        print(view_summary(known, events))


@app.command("map")
def draw(
    save: Save,
    out: Annotated[
        Path | None, typer.Option(help="The picture to write: .png, .jpg or .webp.", show_default="text")
    ] = None,
    nation: Nation = None,
    whole: Annotated[bool, typer.Option("--whole", help="Show the whole world, not the nation's home.")] = False,
    layer: Annotated[Layer, typer.Option(case_sensitive=False, help="What the map shows.")] = Layer.ALL,
) -> None:
    """Draw a nation's map, with its orders."""
    from hegemon_renderer.maps import camera_on, draw_map, home_camera
    from hegemon_renderer.text.maps import write_map

    if out:
        check_picture_name(out)
    known = _draft(game_files.read_game(save), nation).view
    camera = camera_on(known, ()) if whole else home_camera(known)
    if not out:
        print(write_map(known, camera, look=Look(layer)).plain())
        return
    picture = draw_map(known, camera, look=Look(layer))
    write_picture(out, picture.data)
    print(picture.alt)


@app.command()
def resolve(
    save: Save,
    strike: Annotated[
        list[str] | None,
        typer.Option(help="In a battle by hand: a role, all or withdraw. In a duel, regiment:target, as in 2:5."),
    ] = None,
    auto: Annotated[bool, typer.Option("--auto", help="Let battles commanded by hand finish themselves.")] = False,
) -> None:
    """Resolve the turn, and print its headlines. A battle commanded by hand stops it, to ask for a strike."""
    with game_files.changing(save) as game:
        if game.world.victory:
            fail(f"This game ended on turn {game.world.turn - 1}. Make another with `hegemon game new`.")
        record = duels.command(game, strike or [])
        if auto and isinstance(record, NeedsChoice):
            record = game.play()
    if isinstance(record, NeedsChoice):
        print(duels.board(game.rules, record, len(strike or [])))
        return
    public = view_for(game.world, NOBODY, game.rules)
    print(f"Turn {record.turn}, {year_label(public, record.turn)}, is resolved.")
    for headline in headlines(public, record.events):
        print(f"- {plain(headline)}")


@app.command()
def verify(save: Save) -> None:
    """Check the chain of hashes, and replay every turn. Exits 1 if the record is false."""
    game = game_files.read_game(save)
    verdicts: list[Verdict] = list(progress(verdicts_on(game), len(game.turns), "Replaying"))
    if verdicts and verdicts[-1].outcome in ("broken chain", "different result"):
        print(f"Turn {verdicts[-1].turn} does not verify: {verdicts[-1].outcome}.")
        raise typer.Exit(1)
    skipped = [verdict.turn for verdict in verdicts if verdict.outcome == "other rules"]
    print(f"The chain is whole. Turns replayed with the same result: {len(verdicts) - len(skipped)}.")
    if skipped:
        print(f"Turns {skipped[0]} to {skipped[-1]} could not be replayed: they rest on another version of the rules.")


def _draft(game: SavedGame, nation: int | None) -> Draft:
    if nation is None:
        nation, *others = game.world.standings
        if others:
            fail(f"Say whose seat to take. --nation runs from 1 to {len(game.world.standings)}.")
    if nation not in game.world.standings:
        fail(f"This game has no nation {nation}. --nation runs from 1 to {len(game.world.standings)}.")
    return draft_of(view_for(game.world, nation, game.rules), game.orders.get(nation, ()))


def _read_sheet(sheet: Path) -> str:
    try:
        with sys.stdin.buffer if str(sheet) == "-" else sheet.open("rb") as file:
            return decode(file.read(LARGEST_SHEET + 1))
    except OSError as error:
        fail(f"Cannot read the sheet {sheet}: {error.strerror}.")
    except RefusedError as refused:
        fail(str(refused))
