"""There is one format so far, so these invent a second, in which some things are stored otherwise than they were."""

import msgspec
import pytest
from msgspec.structs import replace

from hegemon_bot.campaigns.records import chronicle_jobs
from hegemon_bot.campaigns.saves import file_jobs
from hegemon_engine import (
    Entrant,
    Order,
    SavedGame,
    SaveError,
    Setup,
    Skill,
    World,
    digest,
    load_ruleset,
    make_order,
    pack,
    seeded_game,
    unpack,
    verify,
)
from hegemon_engine.saves import upgrades
from hegemon_engine.saves.encoding import NewerFormatError, format_of


def renaming(old, new):
    def change(fields):
        fields[new] = fields.pop(old)

    return change


STEP = {"City": renaming("lord", "owner"), "Research": renaming("aim", "goal"), "Ruleset": renaming("title", "name")}


@pytest.fixture
def release(monkeypatch):
    """Call it to become a later release, with these steps more."""

    def add(*steps):
        monkeypatch.setattr(upgrades, "STEPS", upgrades.STEPS + steps)
        monkeypatch.setattr(upgrades, "FORMAT", upgrades.FORMAT + len(steps))

    return add


@pytest.fixture(scope="module")
def game():
    game = seeded_game(load_ruleset("epochs"), Setup((Entrant(), Entrant())), seed=1)
    for goal in ("railroad", "steel"):
        game.give(1, [make_order("research", goal=goal)])
        game.play()
    return game


@pytest.fixture
def old(game):
    """The game as plain data, with the names that `STEP` changes, and a chain that is true of them."""
    plain = msgspec.msgpack.decode(msgspec.msgpack.encode(game))
    renaming("name", "title")(plain["rules"])
    for city in (*plain["first"]["cities"].values(), *plain["world"]["cities"].values()):
        renaming("owner", "lord")(city)
    plain["turns"][-1]["digest"], link = digest(plain["world"]), digest((plain["rules"], plain["first"]))
    for record in plain["turns"]:
        for order in (order for sheet in record["orders"].values() for order in sheet if order["kind"] == "research"):
            renaming("goal", "aim")(order)
        link = record["link"] = digest((link, record | {"link": ""}))
    return plain


def test_an_old_save_is_lifted_whole_with_a_chain_that_still_verifies(game, old, release):
    stored = pack(old)
    with pytest.raises(SaveError, match="title"):
        unpack(stored, SavedGame)
    release(STEP)

    lifted = unpack(stored, SavedGame)

    assert digest(lifted) == digest(game)
    assert [each.outcome for each in verify(lifted)] == ["replayed"] * 2
    assert format_of(pack(lifted)) == format_of(stored) + 1
    assert digest(unpack(pack(lifted), SavedGame)) == digest(game)


def test_a_save_as_this_release_writes_it_is_chained_anew_when_a_step_changes_it(game, release):
    stored = pack(game)
    release({"Ruleset": lambda rules: rules.update(summary="Lifted")})
    lifted = unpack(stored, SavedGame)
    assert lifted.turns[0].link != game.turns[0].link
    assert [each.outcome for each in verify(lifted)] == ["replayed"] * 2


@pytest.mark.parametrize("part", ["history", "world"])
def test_lifting_does_not_make_a_false_record_true(old, release, part):
    if part == "history":
        old["turns"][0]["events"].pop()
    else:
        old["world"]["age"] = 9
    stored = pack(old)
    release(STEP)
    assert [each.outcome for each in verify(unpack(stored, SavedGame))][-1] == "broken chain"


def test_the_steps_since_its_format_are_taken_in_order_and_no_others(release):
    first = pack([{"kind": "research", "aim": "steel"}, {"kind": "explore", "army": 1}])
    release({"Research": renaming("aim", "target")})
    second = pack([{"kind": "research", "target": "steel"}, {"kind": "explore", "army": 1}])
    release({}, {"Research": renaming("target", "goal")})
    orders = (make_order("research", goal="steel"), make_order("explore", army=1))
    assert unpack(first, tuple[Order, ...]) == unpack(second, tuple[Order, ...]) == orders


def test_a_step_can_keep_a_default_that_has_changed(game, release):
    stored = pack(replace(game.world, age=0))
    release({"World": lambda world: world.setdefault("age", 7)})
    assert (unpack(stored, World).age, unpack(pack(replace(game.world, age=0)), World).age) == (7, 0)


def test_an_excerpt_is_lifted_as_its_whole_is(game, old, release):
    stored = pack(old["world"])
    release(STEP)
    assert chronicle_jobs.stills([stored])[0].cities == {tile: city.owner for tile, city in game.world.cities.items()}


def test_a_campaign_that_began_in_an_old_format_exports_a_file_that_imports(game, old, release):
    stored = [pack(old[part]) for part in ("rules", "first", "world")]
    records = [pack(record) for record in old["turns"]]
    release(STEP)
    exported = file_jobs.write(*stored, records, {1: None}, Skill.NORMAL, ())
    assert file_jobs.read(exported).last.link == game.turns[-1].link


def test_what_is_not_as_its_format_says_is_refused_as_damaged(game, release):
    stored = pack(game.world)
    release(STEP)
    with pytest.raises(SaveError, match="damaged"):
        unpack(stored, World)


def test_a_later_format_is_refused_as_newer(game, release, monkeypatch):
    release({})
    stored = pack(game.world)
    monkeypatch.undo()
    with pytest.raises(NewerFormatError, match="newer Hegemon"):
        unpack(stored, World)
