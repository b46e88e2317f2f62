"""Random events."""

from functools import cache

import pytest
from msgspec.structs import replace

from hegemon_engine.model.armies import March
from hegemon_engine.model.incidents import Decide, Dilemma, FortuneEnded, IncidentArose, IncidentEnded
from hegemon_engine.rules.active_effects import bonuses_in
from hegemon_engine.rules.draft import draft_of, refusal_of
from hegemon_engine.rules.forecast import forecast
from hegemon_engine.rules.incidents import can_arise
from hegemon_engine.ruleset.loading import load_ruleset
from hegemon_engine.turn import resolve
from tests.support.allegiance import EPOCHS, drawn, foretold

RULESETS = ("epochs", "realms")
CASES = [
    (name, key) for name in RULESETS for key, each in EPOCHS.incidents.items() if can_arise(load_ruleset(name), each)
]


def town(ruleset="epochs", incident="", chance=0, city="4000", **options):
    marker = f"red: city {city} marketplace housed=2000 house=Thorn/peace/red/50"
    game = drawn("1 . f h\n2 . R .\n3 . . .", R=marker, ruleset=ruleset, chance=True, barbarians=True, **options)
    game.rules = calm(game.rules, chance)
    game.nation("red").dilemma = Dilemma(incident, game.at("B2"), 4) if incident else None
    return game


@cache
def calm(rules, chance):
    return replace(rules, chance=replace(rules.chance, chance=chance), barbarians=replace(rules.barbarians, chance=0))


def rigged(rules, key, risk):
    """Every risk of an incident is certain to come true, or certain not to."""
    incident = rules.incidents[key]
    options = tuple(replace(each, risk=risk if each.risk else 0) for each in incident.options)
    return replace(rules, incidents={key: replace(incident, options=options)})


def test_every_incident_arises_somewhere_and_each_ruleset_has_plenty():
    assert {key for _, key in CASES} == set(EPOCHS.incidents)
    assert min(sum(name == each for each, _ in CASES) for name in RULESETS) >= 28


@pytest.mark.parametrize(("ruleset", "key"), CASES)
def test_every_option_changes_something_beyond_its_price_and_differs_from_the_others(ruleset, key):
    game, fates = town(ruleset, key), []
    game.city("B2").queue, game.city("B2").progress = ("company",), 20_000
    for place, option in enumerate(game.rules.incidents[key].options):
        for risk in (0, 100) if option.risk else (0,):
            paid = game.world.copy()
            paid.nations[1] = draft_of(game.view("red"), [Decide(place)]).view.nation
            rules = rigged(game.rules, key, risk) if option.risk else game.rules
            after, events = resolve(game.world, {1: [Decide(place)]}, rules)
            assert [(e.option, e.went_wrong) for e in events if isinstance(e, IncidentEnded)] == [(place, bool(risk))]
            paid.nations[1] = replace(paid.nations[1], dilemma=None)
            assert after not in (resolve(paid, {}, rules).world, *fates), option.name
            fates.append(after)


@pytest.mark.parametrize("key", EPOCHS.incidents)
def test_every_default_is_free_sure_and_mild(key):
    incident = EPOCHS.incidents[key]
    default, outcome = incident.options[0], incident.options[0].outcome
    assert ("{city}" in incident.text, len(incident.options)) == (True, 3)
    assert not any((default.cost, default.risk, outcome.razes, outcome.marauders))
    assert min(outcome.loyalty, outcome.people, outcome.health, *outcome.stocks.values()) >= -5
    assert all(each.outcome.loyalty == each.otherwise.loyalty for each in incident.options if each.risk)


@pytest.mark.parametrize("ruleset", RULESETS)
@pytest.mark.parametrize("key", EPOCHS.fortunes)
def test_every_fortune_is_in_force_while_it_lasts(ruleset, key):
    def state():
        view = game.view("red")
        stats = [bonuses_in(view, game.city("B2")).value(e.stat, e.of, 1000) for e in view.rules.fortunes[key].effects]
        return stats, forecast(view).stocks["gold"].total

    game = town(ruleset)
    before, game.nation("red").fortunes = state(), {key: 10}
    assert all(one != other for one, other in zip(before[0], state()[0], strict=True))
    assert (state()[1] != before[1]) or key not in ("quarantine", "sound_money")


def test_a_fortune_lasts_its_turns():
    game = town(incident="fever")
    game.play(red=[Decide(2)])
    assert [len(game.play().of(FortuneEnded)) for _ in range(EPOCHS.fortunes["quarantine"].turns + 1)] == [0, 1, 0]


@pytest.mark.parametrize("orders", [[], [Decide(1)]])
def test_without_a_choice_the_first_is_taken_and_loyalty_moves_as_foretold(orders):
    (ended,) = foretold(town(incident="fever"), "B2", orders).of(IncidentEnded)
    assert (ended.option, ended.people < 0) == (len(orders), not orders)


def test_a_loss_takes_no_more_than_there_is():
    game = town(incident="brigands")
    game.nation("red").stocks["gold"] = 0
    (ended,) = game.play().of(IncidentEnded)
    assert (game.nation("red").stocks["gold"], ended.stocks["gold"] > -12_000) == (0, True)


def test_an_impossible_decision_is_refused_with_its_reason():
    game = town(incident="fever")
    game.nation("red").stocks["gold"] = 0
    assert "Nothing waits" in refusal_of(town().view("red"), Decide(0)).reason
    assert all("choices 1 to 3" in refusal_of(game.view("red"), Decide(each)).reason for each in (-1, 3))
    assert "costs 24 gold" in refusal_of(game.view("red"), Decide(1)).reason


def test_angered_brigands_come_for_the_city():
    game = town(incident="brigands", city="4000")
    game.play(red=[Decide(2)])
    assert game.army("free").target == game.at("B2")


def test_nothing_comes_of_an_incident_in_a_city_that_is_lost():
    markers = {"R": "red: city 3000", "C": "red: city 3000", "A": "blue: 300 legion"}
    game = drawn("1 R . . . . C A", **markers, at_war=("red", "blue"))
    game.nation("red").dilemma = Dilemma("harvest", 5, 3)
    turn = game.play(blue=[March(1, 5)])
    assert (turn.of(IncidentEnded), ["was lost before" in each for each in turn.failures]) == ([], [True])


@pytest.mark.parametrize("ruleset", RULESETS)
def test_only_what_suits_the_city_arises_and_nothing_twice_in_a_row(ruleset):
    game = town(ruleset, chance=100)
    arisen = [each.incident for _ in range(14) for each in game.play().of(IncidentArose) if each.to == (1,)]
    assert len(set(arisen)) == 14
    for incident in map(game.rules.incidents.get, arisen):
        assert can_arise(game.rules, incident)
        assert not any((incident.river, incident.at_war))


def test_a_technology_opens_an_incident_and_another_closes_it():
    def arises(*technologies):
        game = town(chance=100)
        game.rules = replace(game.rules, incidents={"heretic": EPOCHS.incidents["heretic"]})
        game.nation("red").technologies = technologies
        return bool(game.play().of(IncidentArose))

    assert [arises(), arises("astronomy"), arises("astronomy", "electricity")] == [False, True, False]


@pytest.mark.parametrize("turn", [EPOCHS.chance.first_turn - 1, 60])
def test_none_arises_in_the_first_turns_or_the_last(turn):
    assert not town(chance=100, turn=turn).play().of(IncidentArose)
