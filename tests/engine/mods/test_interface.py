import re
import struct
from random import Random

import pytest

from hegemon_engine.model.armies import March
from hegemon_engine.model.base import FREE, NOBODY
from hegemon_engine.model.battle import Fate
from hegemon_engine.model.diplomacy import Stance
from hegemon_engine.model.edicts import Retitle
from hegemon_engine.model.events import events_for
from hegemon_engine.model.game import Fog, GameEnded
from hegemon_engine.model.mods import Claim, Drawn, Icon, MapMark, ModFailed, ModState, ModTold, Tint, Tone
from hegemon_engine.mods.loading import read_mod, with_mods
from hegemon_engine.mods.sandbox import HOOKS, IMPORTS, shape_of
from hegemon_engine.ruleset.land import Landscape
from hegemon_engine.saves.encoding import SaveError, pack, unpack
from hegemon_engine.systems.fog import view_for
from hegemon_engine.systems.invariants import check_invariants
from hegemon_engine.systems.names import retitled_events, retitled_world
from hegemon_engine.turn import resolve
from tests.support.games import steps
from tests.support.mods import EXAMPLES, ROOT, mod, modded, valley
from tests.support.scenario import scenario

MANUAL = (ROOT / "docs" / "modding.md").read_text(encoding="utf-8")


def records(query, *, red=(), **more):
    """What a query writes at address 1024."""
    game = valley(mod(f"[save 1024 (i32.shl {query} (i32.const 5))]", hook="after_battles"), **more)
    assert not game.play(red=red).of(ModFailed)
    return list(struct.iter_unpack("<8i", game.world.mods["trial"].memory))


def answer(query, **more):
    (told,) = valley(mod(f'[tell 1 -1 0 "{{number}}" {query} 0 0]', hook="after_orders"), **more).play().of(ModTold)
    return int(told.text.replace(",", ""))


def test_lists_hold_what_the_manual_says_and_stop_at_the_room_given():
    assert records("(block (result i32) [game 1024] (i32.const 1))")[0][:6] == (1, 60, 10, 2, 0, 2)
    assert [each[:2] + each[3:] for each in records("[nations 1024 9]")] == [
        (n, at, 1, 3000, 0, 0, 0) for n, at in ((1, 0), (2, 9))
    ]
    assert [each[:5] for each in records("[cities 1024 1]")] == [(0, 1, 3000, 1, 100)]
    assert records("[armies 1024 1]", red=[March(1, 1)]) == [(1, 1, 200, 0, 0, 0, 0, 1)]
    assert records("[tiles 4 1 1024 2]") == [(4, 0, 6, 100, 0, 0, 0, 0), (3, 0, 1, 0, 0, 0, 0, 1)]


def test_battles_are_listed_by_side():
    drawing = "a b\n1 R B"
    game = scenario(drawing, R="red: 900 knights", B="blue: 10 warrior", at_war=("red", "blue"))
    modded(game, mod("[save 1024 (i32.shl [battles 1024 9] (i32.const 5))]")).play(red=[March(1, 1)])
    sides = sorted(struct.iter_unpack("<8i", game.world.mods["trial"].memory))
    assert [(*side[:4], side[5]) for side in sides] == [(1, 1, 900, 1, 0), (1, 2, 10, 0, 4)]


def test_single_answers():
    assert [answer("[distance 0 9]"), answer("[stance 1 2]"), answer("[stance 1 255]")] == [9, 0, 1]
    assert [answer('[stock 1 "iron"]'), answer('[knows 1 "railroad"]'), answer('[has 0 "temple"]')] == [-1, 0, 0]
    assert answer('[has 0 "temple"]', R="red: city 3000 temple") == 1


def test_a_roll_depends_on_its_key_and_the_games_secret():
    rolls = [
        answer(f"[roll 1000000 {key}]", secret=secret) for key, secret in ((1, b"a"), (1, b"a"), (2, b"a"), (1, b"b"))
    ]
    assert rolls[0] == rolls[1]
    assert len(set(rolls)) == 3


def test_only_saved_state_outlasts_a_call_and_each_mod_has_its_own():
    count = "(i32.store (i32.const {0}) (i32.add (i32.load (i32.const {0})) (i32.const 1)))"
    body = f"(drop [load 0 4]) {count.format(0)} {count.format(4)} [save 0 8]"
    game = valley(mod(body), mod(body, name="other"))
    for _ in range(3):
        game.play()
    assert [struct.unpack("<2i", each.memory) for each in game.world.mods.values()] == [(3, 1), (3, 1)]


def test_effects_change_the_world_as_far_as_they_can():
    gifts = '[add_stock 1 "gold" 40] [add_score 1 7] [add_science 1 3] [add_people 0 -500] [add_loyalty 9 1 200]'
    blows = '[add_stock 2 "gold" -99999] [add_people 9 -99999] [add_health 9 -30] [thin_troops 9 99]'
    game, plain = valley(mod(f"{gifts} {blows}")), valley()
    game.play(), plain.play()
    assert game.nation("red").stocks["gold"] - plain.nation("red").stocks["gold"] == 40_000
    assert game.nation("red").science - plain.nation("red").science == 3000
    assert game.world.standings[1].score - plain.world.standings[1].score in (6, 7)
    assert (plain.city("A1").people - game.city("A1").people, game.loyalty("red", "J1")) == (500, 100)
    assert (game.nation("blue").stocks["gold"], game.city("J1").people, game.army("blue").soldiers) == (0, 1, 1)
    assert game.city("J1").health == plain.city("J1").health - 30


def test_armies_are_raised_only_on_dry_land_that_no_stranger_holds_and_guards_stay():
    raising = " ".join(f'[raise_troops {tile} 1 "legion" 50]' for tile in (2, 4, 9, 10))
    game = valley(mod(f"(if (i32.eqz [load 0 1]) (then [raise_band 4 70 0] {raising})) [save 0 1]"), barbarians=True)
    game.play(), game.play()
    assert [(army.tile, army.soldiers) for army in game.nation("red").armies.values()] == [(0, 200), (2, 50)]
    assert [(army.tile, army.soldiers) for army in game.world.nations[FREE].armies.values()] == [(4, 70)]


def test_words_and_marks_reach_only_their_audience():
    telling = '[tell 0 -1 0 "{nation} have {number}\\nat {place}" 2 1200 4]'
    telling += ' [tell 1 0 1 "{place}" 0 0 0] [tell -1 9 2 "Seen" 0 0 0]'
    game = valley(
        mod(f'{telling} [mark 0 4 0 0 0 0] [mark 0 4 1 1 "Hill {{number}}" 3] [mark 1 5 2 0 0 0] [mark -1 9 3 0 0 0]'),
        fog="dark",
    )
    events, public = game.play().events, f"the {game.world.standings[2].name} have 1,200 at E1"
    heard = {n: [each.text for each in events_for(events, n) if isinstance(each, ModTold)] for n in (NOBODY, 1, 2)}
    assert heard == {NOBODY: [public], 1: [public, "Rome"], 2: [public, "Seen"]}
    marks = {n: view_for(game.world, n, game.rules).marks for n in (NOBODY, 1, 2)}
    assert marks[NOBODY] == (MapMark(4, Icon.CROWN, "Hill 3", Tint.GOLD),)
    assert [[mark.tile for mark in marks[n]] for n in (1, 2)] == [[4, 5], [4, 9]]


def test_a_name_that_the_host_replaces_goes_from_a_mods_words_and_marks():
    marked_once = '(if (i32.eqz [load 0 1]) (then [mark 0 3 0 0 "Road to {place}" 9])) [save 0 1]'
    game = valley(mod(marked_once + '[tell 0 -1 0 "{place} burns" 9 0 0]'))
    edict = Retitle("Tyre", "Tyre of the Purple Sea", city=9)
    told = *game.play().of(ModTold), *game.play(edict).of(ModTold)
    assert [each.text for each in retitled_events(told, [edict])] == ["Tyre of the Purple Sea burns"] * 2
    assert [mark.label for mark in game.view("red").marks] == ["Road to Tyre of the Pur…"]


def test_a_name_that_the_host_replaces_goes_from_a_mods_victory():
    game = valley(mod('[win 1 "Took {place}" 9]'))
    ended, edict = game.play().of(GameEnded), Retitle("Tyre", "Fairhaven", city=9)
    (told,), world = retitled_events(ended, [edict]), retitled_world(game.world, [edict])
    assert told.victory.claim.feat == world.victory.claim.feat == "Took Fairhaven"


@pytest.mark.parametrize(
    "forged",
    [
        MapMark(0, Icon.FLAG, "x" * 25, Tint.RED),
        ModState(b"", (Drawn(MapMark(0, Icon.FLAG, "", Tint.RED), 0),) * 65),
        ModTold("trial", "x" * 201, Tone.BAD),
        Claim(1, "trial", "x" * 201),
    ],
)
def test_a_save_holds_no_more_than_a_mod_could_have_left_in_it(forged):
    with pytest.raises(SaveError):
        unpack(pack(forged), type(forged))


def test_the_first_mod_to_name_a_winner_ends_the_game():
    game = valley(mod('[win 2 "{number} relics" 3]'), mod('[win 1 "Late" 0]', name="other"))
    victory = game.play().world.victory
    assert (victory.kind, victory.placings, victory.claim) == ("mod", ((2,), (1,)), Claim(2, "trial", "3 relics"))


@pytest.mark.parametrize("game", ["epochs-dark-stirred-2", "realms-rumour-stirred-4", "conqueror-open-calm-5"])
def test_no_effect_at_any_hook_breaks_the_world(game):
    random = Random(game)
    for step in steps(game)[1::3]:
        world, mods = step.world, []
        tiles = [*world.cities, *(army.tile for army in world.armies())]
        tiles += [near for tile in tiles for near in world.grid.neighbours[tile]]
        for hook in HOOKS:
            body = []
            for _ in range(8):
                nation, city = random.choice(list(world.standings)), random.choice(list(world.cities))
                amount, soldiers = random.choice([-100_000, -3, 100_000]), random.choice([1, 500, 100_000])
                body += [
                    f'[add_stock {nation} "gold" {amount}] [add_science {nation} {amount}]',
                    f"[add_people {city} {amount}] [add_health {city} {amount}] [add_loyalty {city} {nation} {amount}]",
                    f"[thin_troops {random.choice(tiles)} 99] [add_score {nation} {amount}]",
                    f"[raise_troops {random.choice(tiles)} {nation} 0 {soldiers}]",
                    f"[raise_band {random.choice(tiles)} {soldiers} {random.randrange(2)}]",
                ]
            mods.append(mod(" ".join(body), name=hook, hook=hook))
        after, events = resolve(world, step.orders, rules := with_mods(step.rules, mods))
        assert not [event for event in events if isinstance(event, ModFailed)]
        check_invariants(after, rules)
        check_invariants(after if after.victory else resolve(after, {}, step.rules).world, rules)


def test_the_manuals_first_mod_runs():
    game = valley(read_mod("windfall.wat", re.search(r"```wat\n(.*?)```", MANUAL, re.DOTALL)[1].encode()))
    (told,) = game.play().of(ModTold)
    assert re.fullmatch(r"the \w+ find 25 gold\.", told.text)


def test_the_manual_and_the_c_header_give_every_import_and_constant():
    header = (EXAMPLES / "hegemon.h").read_text(encoding="utf-8")
    for pattern, text in (
        (r"\| `(\w+)\((.*?)\)` \|", MANUAL),
        (r"(?:int|void) IMPORT\((\w+)\)\((?:void(?=\)))?(.*)\);", header),
    ):
        found = {name: len(listed.split(",")) if listed else 0 for name, listed in re.findall(pattern, text)}
        assert found == {name: shape_of(each)[0] for name, each in IMPORTS.items()}
    for kinds in (Fog, Stance, Landscape, Tone, Icon, Tint, Fate.__args__):
        assert f"| {', '.join(kinds)} |" in MANUAL
        assert f"{{ {', '.join(kinds).upper()} }}" in header
