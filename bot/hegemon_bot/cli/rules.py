"""`hegemon rules`: print a ruleset's figures, or check a ruleset or a map that somebody wrote."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Annotated, Any

import typer
from rich.console import Console
from rich.table import Table

from hegemon_bot.cli.output import fail, print_json
from hegemon_bot.cli.pictures import check_picture_name, write_picture
from hegemon_bot.cli.ruleset_options import RULESET_HELP, on_map, rules_from
from hegemon_engine.ruleset.changes import changes_in, map_summary
from hegemon_engine.ruleset.custom import ruleset_at
from hegemon_engine.ruleset.loading import RulesetError
from hegemon_engine.ruleset.schema import Ruleset

app = typer.Typer(help="Show a ruleset, or check a ruleset or a map.", no_args_is_help=True)

_COLUMNS = {
    "terrains": ("yields", "move_cost", "defence"),
    "troops": ("attack", "defence", "move", "cost", "tech"),
    "buildings": ("cost", "upkeep", "tech"),
    "wonders": ("cost", "tech"),
    "technologies": ("era", "requires"),
    "governments": ("tech",),
    "civilizations": ("leader",),
    "maps": ("key", "turns", "cities"),
    "landmasses": ("key", "summary"),
}
_DUEL_COLUMNS = _COLUMNS | {"troops": ("size", "kills", "rations", "cost")}
"""A duel reads neither attack nor defence."""


@app.command()
def show(
    ruleset: Annotated[str, typer.Argument(help=RULESET_HELP)],
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON document.")] = False,
) -> None:
    """List a ruleset's terrains, troops, buildings, wonders, technologies, governments, civilizations and lands."""
    rules = rules_from(ruleset)
    lists = {section: _entries(rules, section) for section in _COLUMNS}
    if as_json:
        print_json({"name": rules.name, "summary": rules.summary, **lists})
        return
    console = Console(markup=False, highlight=False, emoji=False)
    console.print(f"{rules.name}: {rules.summary}")
    for line in changes_in(rules):
        console.print(f"  {line}")
    for section, entries in lists.items():
        if entries:
            console.print("", _table(section, entries, (_DUEL_COLUMNS if rules.duel else _COLUMNS)[section]), sep="\n")


@app.command()
def check(path: Annotated[Path, typer.Argument(help="A ruleset's .toml file, or a folder of them.")]) -> None:
    """List every problem of a ruleset, each with its file and key, or else what it changes. Exits 2 if it has any."""
    if path.suffix.lower() in (".wat", ".wasm"):
        fail(f"{path} is a mod, not a ruleset. Try it with: hegemon simulate --mod {path}")
    try:
        rules = ruleset_at(path)
    except RulesetError as error:
        fail(str(error))
    _rehearse(rules, path)
    typer.echo("\n".join([f"{path} has no problems.", *(f"  {line}" for line in changes_in(rules))]))


@app.command("map")
def check_map(
    file: Annotated[Path, typer.Argument(help="A map's text file, or a PNG with one pixel for each tile.")],
    ruleset: Annotated[str, typer.Option(help=RULESET_HELP)] = "epochs",
    out: Annotated[Path | None, typer.Option(help="Write a preview: .png, .jpg or .webp.")] = None,
) -> None:
    """List every problem of a map, each with its line and column, or else describe it. Exits 2 if it has any."""
    if out:
        check_picture_name(out)
        if out.resolve() == file.resolve():
            fail("The preview would take the place of the map. Give --out another name.")
    rules = on_map(rules_from(ruleset), file)
    _rehearse(rules, file)
    if out:
        from hegemon_bot.campaigns.modding.map_preview import preview

        write_picture(out, (picture := preview(rules)).data)
    typer.echo(f"{file} has no problems.\n  {picture.alt if out else map_summary(rules)}")


def _rehearse(rules: Ruleset, path: Path) -> None:
    from hegemon_bot.campaigns.modding.trials import rehearse

    try:
        rehearse(rules, path.name)
    except RulesetError as error:
        fail(str(error))


def _entries(rules: Ruleset, section: str) -> list[dict[str, Any]]:
    fields = [field for field in (*_COLUMNS[section], *_DUEL_COLUMNS[section]) if field != "key"]
    return [
        {"key": key, "name": entry.name, **{field: _value(rules, entry, field) for field in fields}}
        for key, entry in getattr(rules, "playable" if section == "civilizations" else section).items()
    ]


def _value(rules: Ruleset, entry: object, field: str) -> object:
    """Technologies and eras go by their names."""
    value = getattr(entry, field)
    match field:
        case "tech":
            return rules.technologies[value].name if value else None
        case "requires":
            return [rules.technologies[key].name for key in value]
        case "era":
            return rules.eras[value]
        case "cities":
            return [city.name or city.at for city in value.values()]
        case "rations":
            return list(value or (rules.supply.rations if rules.supply else ()))
    return value


def _table(section: str, entries: Iterable[Mapping[str, Any]], fields: tuple[str, ...]) -> Table:
    table = Table(section.capitalize(), *(field.replace("_", " ").capitalize() for field in fields), box=None)
    for entry in entries:
        table.add_row(entry["name"], *(_cell(entry[field]) for field in fields))
    return table


def _cell(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{amount:,} {resource}" for resource, amount in value.items() if amount)
    if isinstance(value, list):
        return ", ".join(f"{each:g}" if isinstance(each, float) else str(each) for each in value)
    return "" if value is None else str(value)
