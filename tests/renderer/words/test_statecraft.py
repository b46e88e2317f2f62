from typing import get_args

import pytest
from msgspec.structs import replace

from hegemon_engine.model.ambitions import Challenge, Honoured
from hegemon_engine.model.base import FREE
from hegemon_engine.model.battle import Battle, CityCaptured, Combatant
from hegemon_engine.model.cities import CitySighting, Family
from hegemon_engine.model.deals import Deal, DealMade, Grant, Paid, Pledge, Proposal, Propose
from hegemon_engine.model.diplomacy import Stance, TreatySigned
from hegemon_engine.model.game import GameEnded, Victory
from hegemon_engine.model.incidents import Dilemma, IncidentEnded
from hegemon_engine.model.loyalty import CityWentOver, Claim, FamilyTurned, Suitor
from hegemon_engine.model.research import EraReached
from hegemon_engine.model.spies import Dossier
from hegemon_engine.model.subjects import Bond, Subjection
from hegemon_engine.rules.incidents import can_arise
from hegemon_engine.rules.nations import policy_choices
from hegemon_engine.ruleset.incidents import Incident, Option, Outcome
from hegemon_engine.ruleset.statecraft import Deeds, Measure
from hegemon_renderer.words.deals import bargain, deal_sections, offer_line
from hegemon_renderer.words.foreign_news import DEEDS
from hegemon_renderer.words.government import setting_meaning
from hegemon_renderer.words.headlines import headlines
from hegemon_renderer.words.incidents import Choice, aftermath, choices
from hegemon_renderer.words.loyalty import family_line, loyalty_figure, loyalty_text, suitor_lines
from hegemon_renderer.words.orders import describe
from hegemon_renderer.words.reports import Severity, report
from hegemon_renderer.words.spans import Span, plain
from hegemon_renderer.words.spies import dossier_lines
from hegemon_renderer.words.standings import bond_text, challenge_aim, challenge_line, placing_lines
from hegemon_renderer.words.tiles import tile_lines
from tests.support.samples import ANTIUM, ATHENS, DEAL, EVENTS, K12, ORDERS, ROME, sample_view

VIEW = sample_view()
REALMS = sample_view("realms", ("aldermark", "frosthold"))


def told(*events):
    return [plain(line.text) for line in report(VIEW, [replace(event, to=(1,)) for event in events])]


def gazette(*events, view=VIEW):
    return [plain(line) for line in headlines(view, [replace(event, public=True) for event in events])]


def standing(view, nation, **changes):
    return replace(view, standings=view.standings | {nation: replace(view.standings[nation], **changes)})


def test_a_deal_is_told_in_a_line_and_in_lists():
    line = plain(bargain(VIEW, DEAL, "", ()))
    assert line == "peace: you give 50 gold and maps; you get the city of Athens and Writing"
    assert {each.heading: [*map(plain, each.lines)] for each in deal_sections(VIEW, Deal(take=DEAL.give))} == {
        "You give": ["Nothing"],
        "You get": ["50 gold", "Maps"],
    }


def test_an_offer_is_told_from_the_readers_side_and_to_the_last_digit():
    offer = Proposal(2, 1, Deal(Stance.PEACE, Pledge(grants=(Grant.MAPS,)), Pledge((("gold", 100_900),))), 12)
    assert plain(offer_line(VIEW, offer)) == (
        "The Greeks offer peace: you give 100.9 gold; you get maps. Accept by turn 12."
    )


def test_other_terms_than_those_offered_are_no_acceptance():
    view = replace(VIEW, proposals=(Proposal(2, 1, DEAL.mirrored(), 12),))
    assert plain(describe(view, Propose(2, DEAL))).startswith("Accept peace with the Greeks: you give 50 gold")
    assert plain(describe(view, Propose(2, Deal(Stance.PEACE)))) == "Offer peace to the Greeks"


def test_a_treaty_made_by_a_deal_is_told_once():
    assert told(TreatySigned((1, 2), Stance.PEACE), DealMade(1, 2, Deal(Stance.PEACE))) == [
        "You made peace with the Greeks."
    ]


def test_payments_and_turned_families_are_folded():
    gold = (("gold", 5000),)
    houses = [FamilyTurned(ROME, "Rome", "Varro", 1, 0), FamilyTurned(ANTIUM, "Antium", "Cato", 1, 2)]
    assert told(Paid(2, 1, gold, True), Paid(3, 1, gold), *houses) == [
        "Houses Varro of Rome and Cato of Antium now favour you.",
        "You received 5 gold in tribute from the Greeks, and 5 gold from the Zulus.",
    ]


def test_what_befell_others_is_folded_and_the_readers_own_news_stands_alone():
    honours = [Honoured((1,), 12, "founders"), Honoured((2,), 15, "glory"), Honoured((), 15, "builders")]
    assert told(*honours, *(EraReached(nation, "classical") for nation in (2, 3))) == [
        "You earned 12 honours for Founders.",
        "The Greeks and the Zulus lead the world into the Classical era.",
        "The Greeks earn 15 honours for Glory in Battle; nobody earns the honours for Master Builders.",
    ]


@pytest.mark.parametrize("claim", get_args(Claim))
def test_a_free_city_is_never_called_barbarian(claim):
    events = [CityWentOver(K12, "Tarsk", FREE, 2, claim), CityWentOver(K12, "Tarsk", FREE, 1, claim)]
    events = events if claim in ("neglect", "terms") else []
    events += [CityWentOver(K12, "Tarsk", each, FREE, claim) for each in (1, 2) if claim in ("loyalty", "command")]
    events += [CityCaptured(K12, "Tarsk", each, FREE, 0) for each in (1, 2)]
    view = replace(VIEW, foreign_cities={K12: CitySighting(K12, "Tarsk", FREE, 2, seen=9)})
    assert "arbarian" not in " ".join([*told(*events), *gazette(*events), *map(plain, tile_lines(view, K12))])


def test_the_free_peoples_are_guards_in_their_city_and_barbarians_in_the_field():
    sides = (
        Combatant(1, True, (("legion", 200),), 800, 0, 0, "won"),
        Combatant(FREE, False, (("warrior", 9),), 9, 9, 0, "destroyed"),
    )
    assert gazette(Battle(K12, sides, 1, city="Tarsk")) == [
        "The Romans defeat the city guards at Tarsk, with 9 fallen."
    ]
    assert gazette(Battle(K12, sides, 1)) == ["The Romans defeat the Barbarians near Athens, with 9 fallen."]


def test_a_city_that_deserts_is_grave_news_and_one_ceded_is_not():
    lines = (report(VIEW, [CityWentOver(ANTIUM, "Antium", 2, 1, claim, to=(1,))]) for claim in ("loyalty", "cession"))
    assert [line.severity for (line,) in lines] == [Severity.GRAVE, Severity.NOTABLE]


def test_a_nations_name_stays_a_span_of_its_own():
    name = "**@everyone"
    view = standing(standing(VIEW, 2, name=name), 3, name=name)
    lines = [line.text for line in report(view, [replace(event, to=(1,)) for event in EVENTS])]
    lines += headlines(view, [replace(event, public=True) for event in EVENTS])
    lines += [describe(view, order) for order in ORDERS]
    assert {span for line in lines for span in line if name in span.text} == {Span(name, strong=True)}


def test_a_teams_victory_is_told_with_the_placings():
    view = standing(standing(VIEW, 2, team=1), 3, team=1)
    victory = Victory("conquest", (2, 3), ((2, 3), (1,)))
    assert gazette(GameEnded(victory), view=view) == [
        "The Greeks and the Zulus, as one team, have conquered the world. 3rd: the Romans."
    ]
    assert [*map(plain, placing_lines(view, victory))] == ["1st: the Greeks and the Zulus", "3rd: the Romans"]
    assert told(GameEnded(victory))[0].endswith("You take 3rd place of 3.")


@pytest.mark.parametrize(("loyalty", "words"), [(-20, "Seething (−20)"), (0, "Indifferent (0)"), (25, "Loyal (+25)")])
def test_loyalty_is_a_word_and_its_figure(loyalty, words):
    view = replace(VIEW, nation=replace(VIEW.nation, loyalty={ROME: loyalty}))
    assert loyalty_text(view, view.cities[ROME]) == loyalty_figure(view, view.cities[ROME]).value == words


def test_suitors_are_hinted_at_without_figures():
    view = replace(VIEW, suitors={ROME: (Suitor(2, "behind"), Suitor(3, "ahead"))})
    assert [*map(plain, suitor_lines(view, ROME))] == [
        "The Zulus stand higher here than you.",
        "The Greeks trail you here.",
    ]


def test_only_a_citys_owner_is_told_whether_a_wish_is_met():
    family = Family("Varro", "peace", 2, 50)
    assert (
        plain(family_line(VIEW, VIEW.cities[ROME], family)) == "House Varro favours the Greeks (50). Wish: Peace (met)."
    )
    assert plain(family_line(VIEW, VIEW.foreign_cities[ATHENS], family)).endswith("Wish: Peace.")


def test_a_choice_gives_its_cost_outcome_and_risk_for_the_citys_size():
    gamble = Option("Dig", Outcome(stocks={"wood": 3}), {"gold": 2}, 25, Outcome(people=-5, loyalty=-3))
    view = replace(VIEW, rules=replace(VIEW.rules, incidents={"pit": Incident("Pit", "", (Option("Wait"), gamble))}))
    assert choices(view, Dilemma("pit", ROME, 6)) == [
        Choice("Wait", "", "nothing comes of it"),
        Choice("Dig", "12 gold", "+18 wood; or, at 25% risk, −5% people and −3 loyalty"),
    ]


@pytest.mark.parametrize("view", [VIEW, REALMS], ids=["epochs", "realms"])
def test_every_choice_of_every_incident_has_words_before_and_after(view):
    for key in (key for key, incident in view.rules.incidents.items() if can_arise(view.rules, incident)):
        for at, choice in enumerate(choices(view, Dilemma(key, ROME, 4))):
            ends = (IncidentEnded(ROME, "Rome", key, at, wrong, {}) for wrong in (False, True))
            assert not set("_{}") & set(" ".join([*choice, *(aftermath(view.rules, end) for end in ends)])), key


def test_a_challenge_gives_the_leader_and_the_viewers_own_progress():
    view = replace(VIEW, nation=replace(VIEW.nation, deeds={"founded": 3}, marks={"founders": 1}))
    assert plain(challenge_line(view, Challenge("founders", 1, (1, 2, 3), (2,), 4))) == (
        "Founders (12 honours): most cities founded. The Greeks lead with 4; you have 2."
    )
    assert plain(challenge_line(view, Challenge("founders", 1, (2, 3)))).endswith("it is not open to you.")


def test_a_standing_gives_its_bond():
    yokes = (None, Subjection(1, Bond.TRIBUTE, 1), Subjection(3, Bond.VASSALAGE, 1), Subjection(1, Bond.TRIBUTE, 1, 9))
    assert [plain(bond_text(standing(VIEW, 2, subjection=yoke), 2)) for yoke in yokes] == [
        "",
        "your tributaries",
        "vassals of the Zulus",
        "in rebellion against you, free after turn 14 if the capital holds",
    ]


def test_a_dossier_compares_learning_with_the_viewers():
    dossier = Dossier("monarchy", (*VIEW.nation.technologies, "gunpowder"), "", {"gold": 9000}, 1, 4000, 200)
    assert [*map(plain, dossier_lines(VIEW, dossier))] == [
        "Government: Monarchy",
        "Realm: 1 city, 4,000 people and 200 soldiers",
        "Stores: 9 gold",
        "Ahead of you in: Gunpowder",
    ]


def test_every_deed_measure_and_term_of_victory_has_words_of_its_own():
    assert set(DEEDS) == set(Deeds.__struct_fields__)
    ambitions = {each.value: replace(VIEW.rules.ambitions["founders"], measure=each) for each in Measure}
    view = replace(VIEW, rules=replace(VIEW.rules, ambitions=ambitions))
    assert len({challenge_aim(view, key) for key in ambitions}) == len(Measure)
    assert len({setting_meaning(VIEW.rules, "victory", each) for each in policy_choices(VIEW.rules)["victory"]}) == 3
