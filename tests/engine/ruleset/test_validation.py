import copy
import shutil
import tomllib
from functools import reduce
from importlib.resources import files
from pathlib import Path

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hegemon_engine.ruleset.loading import RulesetError, check_ruleset, ruleset_names
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.ruleset.validation import faults_of

CONTENT = Path(str(files("hegemon_engine"))) / "content"
EPOCHS = {
    section: table
    for file in sorted((CONTENT / "epochs").iterdir())
    for section, table in tomllib.loads(file.read_text(encoding="utf-8")).items()
}
GONE = object()


def changed(*changes):
    """Epochs with each dotted key set to a value."""
    tables = copy.deepcopy(EPOCHS)
    for key, value in changes:
        *path, last = [int(part) if part.isdigit() else part for part in key.split(".")]
        holder = reduce(lambda table, part: table[part], path, tables)
        if value is GONE:
            del holder[last]
        else:
            holder[last] = value
    return tables


def keys_of(value, path=""):
    parts = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    return [key for part, each in parts for key in (f"{path}{part}", *keys_of(each, f"{path}{part}."))]


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(CONTENT / "epochs", tmp_path / "mine")


@pytest.mark.parametrize("name", ruleset_names())
def test_the_bundled_rulesets_have_no_problems(name):
    assert check_ruleset(CONTENT / name) == []


TEMPLE = "buildings.temple.effects.0"
MISTAKES = [
    ("buildings.temple.upkep", 1, "There is no such key."),
    ("buildings.palace.upkep", 1, 'Did you mean "upkeep"?'),
    ("buildings.temple.name", GONE, "It is missing, and must be text in quotes."),
    ("troops.legion.attack", "4", "a whole number from 0 to 1,000,000, not '4'"),
    ("troops.legion.move", True, "a whole number"),
    ("battle.luck", 140, "from 0 to 100, not 140"),
    ("cities.appetite", float("nan"), "a number from"),
    ("health.firewood", [1, 2], "a list of 3, not a list of 2"),
    ("map.shape", "hexx", 'Did you mean "hex"?'),
    ("terrains", GONE, "must be a table"),
    ("buildings.library.tech", "writting", 'no technology "writting". Did you mean "writing"?'),
    ("buildings.bank.needs", ["market_place"], 'Did you mean "marketplace"?'),
    ("troops.legion.cost", {"prodution": 40}, 'Did you mean "production"?'),
    ("troops.legion.cost", {}, "costs nothing"),
    ("start.government", "tyranny", "Choose despotism, monarchy"),
    ("technologies.alphabet.requires", ["writing"], "alphabet and writing need each other"),
    ("buildings.temple.needs", ["cathedral"], "can never be built: temple and cathedral"),
    ("wonders.oracle.wonder", "oracle", "oracle needs itself"),
    ("improvements.mine.needs", "irrigation", "shares no terrain"),
    ("troops.armor.replaced_by", "knights", "in a circle"),
    ("troops.sail.site", GONE, "could never sail"),
    ("barbarians.troops", ["settler"], "cannot raid"),
    ("wonders.temple", {"name": "Temple", "cost": {"production": 1}}, "taken by buildings.temple"),
    ("terrains.tundra.landscapes", ["desert"], "No terrain stands for tundra"),
    ("terrains.tundra.landscapes", ["tundar"], 'Did you mean "tundra"?'),
    ("civilizations.zulus.colour", "green", "#rrggbb"),
    ("tools.wood", 0, "above 0"),
    ("effects", [], "No city could grow"),
    ("lengths.0.turns", 90, "from the fewest turns"),
    (f"{TEMPLE}.stat", "contnet", 'Did you mean "content"?'),
    (f"{TEMPLE}.of", "gold", "takes none"),
    (f"{TEMPLE}.stat", "yield", "must name a resource"),
    (f"{TEMPLE}.amount", 0, "changes nothing"),
    (f"{TEMPLE}.terrains", ["hills"], "Only a tile_yield"),
    (f"{TEMPLE}.stat", "senate", "Add nationwide = true"),
    ("governments.monarchy.effects.0.nationwide", True, "Only a building's"),
    ("wonders.pyramids.effects.0.of", "granery", 'Did you mean "granary"?'),
    ("barbarians", GONE, "Nothing reads barbarian_defence without [barbarians]"),
]


@pytest.mark.parametrize(("key", "value", "message"), MISTAKES, ids=[message for *_, message in MISTAKES])
def test_one_mistake_makes_one_fault_that_explains_it(key, value, message):
    (fault,) = faults_of(changed((key, value)))
    assert message in fault.message


def test_a_cost_in_a_stock_that_nothing_gives_can_never_be_paid():
    (fault,) = faults_of(changed(("stocks", [*EPOCHS["stocks"], "iron"]), ("troops.legion.cost.iron", 5)))
    assert fault == (("troops", "legion", "cost"), "It can never be built: nothing gives iron.")


def test_a_map_holds_seven_lasting_improvements():
    more = [(f"improvements.shrine{n}", {"name": "Shrine", "turns": {"hills": 1}}) for n in range(8)]
    (fault,) = faults_of(changed(*more))
    assert "holds 7 lasting improvements" in fault.message


@settings(max_examples=60)
@given(st.sampled_from(keys_of(EPOCHS)), st.sampled_from([GONE, "", "x", -1, 0, 1.5, True, [], ["x"], {}, {"x": 1}]))
def test_whatever_is_wrong_checking_ends_and_what_passes_loads(key, value):
    tables = changed((key, value))
    assert faults_of(tables) or msgspec.convert(tables, Ruleset).name == tables["name"]


def test_all_problems_are_listed_at_once_with_their_files_and_keys(folder):
    for name, old, new in (("buildings", '"veterans"', '"veteran"'), ("warfare", '"wheel"', '"weel"')):
        file = folder / f"{name}.toml"
        file.write_text(file.read_text(encoding="utf-8").replace(old, new), encoding="utf-8-sig")
    (folder / "zeal.toml").write_text("[mood]\nluxury = 1", encoding="utf-8")
    assert [problem[:2] for problem in check_ruleset(folder)] == [
        ("buildings.toml", "buildings.barracks.effects[1].stat"),
        ("warfare.toml", "troops.chariot.tech"),
        ("zeal.toml", "mood"),
    ]


def test_a_ruleset_may_be_one_file(tmp_path):
    texts = sorted((file.name != "ruleset.toml", file.read_text("utf-8")) for file in (CONTENT / "realms").iterdir())
    (file := tmp_path / "all.toml").write_text("\n".join(text for _, text in texts), encoding="utf-8")
    assert check_ruleset(file) == []


@pytest.mark.parametrize(
    ("content", "message"),
    [(b"a = 1\nb = ", "not valid TOML"), ("a = 1".encode("utf-16"), "Save it as UTF-8"), (b"#" * 1_000_001, "at most")],
    ids=["syntax", "encoding", "size"],
)
def test_a_file_that_cannot_be_parsed_is_named_alone(folder, content, message):
    (folder / "land.toml").write_bytes(content)
    (problem,) = check_ruleset(folder)
    assert problem.file == "land.toml"
    assert message in problem.message


@pytest.mark.parametrize("name", [".", "absent.toml"])
def test_a_path_with_no_ruleset_is_refused(tmp_path, name):
    with pytest.raises(RulesetError, match="no ruleset at"):
        check_ruleset(tmp_path / name)
