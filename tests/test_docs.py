import re
from pathlib import Path

import pytest
from discord import app_commands

from hegemon_bot.chat.app import COMMANDS
from scripts import reference
from scripts.reference.markdown import anchor

ROOT = Path(__file__).resolve().parent.parent
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").rglob("*.md"))]
SOURCES = ("engine", "renderer", "bot", "migrations", "scripts", "tests")
NOT_FILES = ("discord.py", "pilgrims.py", "test_auctions.py")
"""A library, and what the reader of CONTRIBUTING.md makes."""
NOT_COMMANDS = {"health", "metrics", "command"}
"""The monitor's two addresses, and a stand-in for any command."""


@pytest.fixture(scope="module")
def generated():
    return reference.pages()


def prose(page):
    return re.sub(r"(?ms)^ *```.*?^ *```", "", page.read_text("utf-8"))


def links(page):
    """Those within the repository, as paths and anchors."""
    for target in re.findall(r"\]\(([^):]+)\)", prose(page)):
        path, _, heading = target.partition("#")
        yield (page.parent / path).resolve() if path else page, heading


def test_the_reference_is_current(generated):
    kept = {path.name: path.read_text("utf-8") for path in reference.FOLDER.glob("*.md")}
    stale = sorted(name for name in kept | generated if kept.get(name) != generated.get(name))
    assert not stale, f"docs/reference/ is out of date. Run: {reference.COMMAND}"


@pytest.mark.parametrize(
    ("page", "row"),
    [
        ("slash-commands.md", r"`/host rollback` \| Undo .*`\[turns\]` .*1 to 3"),
        ("slash-commands.md", r"`/map` .*\*all, political, "),
        ("command-line.md", r"`--jobs N` \| .* From 1 to 256\. \| one a core"),
        ("ruleset-keys.md", r"`radius` \| 1 to 4 \| required \| `2` \| Of the land"),
        ("ruleset-keys.md", r"`upkeep` .* Gold a turn"),
        ("epochs.md", r"\*\*Temple\*\* \| .*content people \| \d+ production \| \d gold a turn \| Ceremonial Burial"),
        ("realms.md", r"\*\*Skirmishers\*\* .*Poor against horse and heavy armour\."),
    ],
)
def test_the_reference_joins_what_its_sources_say(generated, page, row):
    assert re.search(rf"(?m)^\| {row}", generated[page])


def test_every_link_leads_to_a_file_and_a_heading():
    anchors = {page: {anchor(each) for each in re.findall(r"(?m)^#+ (.*)", prose(page))} for page in PAGES}
    broken = [
        f"{page.name}: {path.name}#{heading}"
        for page in PAGES
        for path, heading in links(page)
        if not path.exists() or (heading and heading not in anchors[path])
    ]
    assert not broken


def test_every_source_file_that_the_docs_name_exists():
    files = [f"/{path.relative_to(ROOT).as_posix()}" for top in SOURCES for path in (ROOT / top).rglob("*.py")]
    named = {
        (page.name, name) for page in PAGES for name in re.findall(r"[`# ]([\w/]+\.py)\b", page.read_text("utf-8"))
    }
    gone = [
        f"{page}: {name}"
        for page, name in sorted(named)
        if not any(file.endswith(f"/{name.removeprefix('engine/')}") or file == f"/{name}" for file in files)
    ]
    assert not [each for each in gone if not each.endswith(NOT_FILES)], "These have moved or gone."


def test_the_readme_lists_every_page():
    assert set(PAGES[1:]) - {path for path, _ in links(PAGES[0])} == set()


def test_every_slash_command_and_option_in_the_docs_exists():
    options = {each.name: set() for each in COMMANDS}
    for top in COMMANDS:
        for each in top.walk_commands() if isinstance(top, app_commands.Group) else [top]:
            options[each.qualified_name] = {option.display_name for option in each.parameters}
    groups = {each.name for each in COMMANDS if isinstance(each, app_commands.Group)}
    wrong = []
    for page in PAGES:
        for line in re.findall(r"`/([a-z]+(?: [^`]*)?)`", prose(page)):
            words = line.split()
            name = " ".join(words[: 2 if words[0] in groups else 1])
            named = set(re.findall(r" ([a-z]+):", line))
            if name not in NOT_COMMANDS and not (name in options and named <= options[name]):
                wrong.append(f"{page.name}: /{line}")
    assert not wrong
