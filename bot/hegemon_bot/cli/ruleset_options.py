"""The ruleset that a command's options make: a bundled one or a file, with a map's file and mods."""

from collections.abc import Sequence
from pathlib import Path

from hegemon_bot.cli.output import fail
from hegemon_engine.ruleset.custom import bytes_at, ruleset_at
from hegemon_engine.ruleset.loading import RulesetError, load_ruleset, ruleset_names
from hegemon_engine.ruleset.schema import Ruleset

RULESET_HELP = "epochs, realms, conqueror, or a ruleset's .toml file."


def is_path(typed: str) -> bool:
    return bool(typed) and (bool(Path(typed).suffix) or Path(typed).name != typed or Path(typed).is_file())


def rules_from(ruleset: str) -> Ruleset:
    """A bundled ruleset's name goes before a file or a folder of that name."""
    bundled = ruleset.strip().lower() in ruleset_names() or not (is_path(ruleset) or Path(ruleset or "?").is_dir())
    try:
        return load_ruleset(ruleset) if bundled else ruleset_at(Path(ruleset))
    except RulesetError as error:
        fail(str(error))


def on_map(rules: Ruleset, file: Path) -> Ruleset:
    from hegemon_bot.campaigns.modding.trials import with_map_file

    try:
        return with_map_file(rules, file.name, bytes_at(file))
    except RulesetError as error:
        fail(str(error))


def with_mod_files(rules: Ruleset, files: Sequence[Path]) -> Ruleset:
    if not files:
        return rules
    from hegemon_engine.mods.loading import LARGEST_SOURCE, ModError, read_mod, with_mods

    try:
        return with_mods(rules, [read_mod(file.name, bytes_at(file, LARGEST_SOURCE)) for file in files])
    except (RulesetError, ModError) as error:
        fail(str(error))
