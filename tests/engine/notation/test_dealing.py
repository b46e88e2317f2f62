import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from hegemon_engine.model.base import Refusal
from hegemon_engine.model.cities import CitySighting, Family
from hegemon_engine.model.deals import Deal, Decline, Grant, Pledge, Proposal, Propose
from hegemon_engine.model.diplomacy import CallAlly, DeclareWar, Renounce, Stance
from hegemon_engine.model.incidents import Decide, Dilemma
from hegemon_engine.model.loyalty import Aid, Bribe, Court, Propaganda
from hegemon_engine.model.nations import SetPolicy
from hegemon_engine.model.spies import Spy
from hegemon_engine.model.subjects import Bond, Decree, Liberate, Rebel, Subjection, Sue
from hegemon_engine.notation.reading import read
from hegemon_engine.notation.writing import write
from hegemon_engine.ruleset.statecraft import Mission
from tests.support.samples import ANTIUM, ATHENS, DEAL, K12, ROME, renamed, sample_view

BASE = sample_view()
OFFER = Deal(Stance.ALLIANCE, take=Pledge(gold_each_turn=5000))
VIEW = replace(
    BASE,
    proposals=(Proposal(3, 1, OFFER, 12),),
    nation=replace(BASE.nation, dilemma=Dilemma("fever", ROME, 6), subjection=Subjection(2, Bond.TRIBUTE, 1)),
)
GOLD, WRITING = Pledge(goods=(("gold", 50_000),)), Pledge(technologies=("writing",))
PHYSICIANS = VIEW.rules.incidents["fever"].options[1].name

WAYS = {
    Propose(2, DEAL): [
        "offer Greeks: peace, 50 gold, maps for writing, Athens",
        "Offer the Greeks peace, 50 gold and our maps in exchange for Writing and the city of Athens.",
        "offer 50 gold + map to Greeks for peace, tech writing, M14",
        "propose to Greeks: give gold 50, peace, maps; get writing & “Athens”",
        "demand writing and Athens from Alexander the Great in return for peace, 50gold, maps",
    ],
    Propose(2, Deal(None, GOLD, WRITING)): [
        "trade 50 gold for writing with Greeks",
        "offer 50 gold for writing from the Greeks",
        "ask Greeks for writing for 50 gold",
        "make a deal with Greeks: 50 gold for writing",
        "offer a deal to the Greeks: 50 gold for their writing",
        "offer Greeks - 50 gold for writing",
    ],
    Propose(2, Deal(give=GOLD)): [
        "give Greeks 50 gold",
        "give 50 gold to the Greeks",
        "offer Greeks: 50 gold for nothing",
    ],
    Propose(2, Deal(take=GOLD)): [
        "demand Greeks: 50 gold",
        "ask for 50 gold from Greeks",
        "offer Greeks: nothing for 50 gold",
    ],
    Propose(2, Deal(give=Pledge((("food", 1_500_000), ("wood", 2500))))): ["give Greeks 1,500 food,2.5 wood"],
    Propose(2, Deal(None, Pledge(gold_each_turn=5000), Pledge(grants=(Grant.PASSAGE,)))): [
        "offer Greeks: 5 gold per turn for open borders",
        "offer Greeks: 5 gold/turn for 10 turns for passage for 10 turns",
    ],
    Propose(2, Deal(Stance.CEASE_FIRE)): [
        "cease-fire with Greeks",
        "offer a truce to Greeks",
        "make a ceasefire with Greeks",
    ],
    Propose(2, Deal(take=Pledge(submits=Bond.TRIBUTE))): ["demand tribute from Greeks"],
    Propose(3, OFFER.mirrored()): [
        "accept",
        "accept Zulus",
        "accept the offer from the Zulus",
        "accept Zulu offer",
        "accept the Zulus' offer",
        "accept Zulus: alliance, 5 gold a turn",
    ],
    Decline(3): [
        "decline",
        "reject the offer of the Zulus",
        "turn down alliance from Zulus",
        "withdraw offer to Zulus",
    ],
    Renounce(3): ["renounce Zulus", "break alliance with the Zulus"],
    CallAlly(3, 2): [
        "call on the Zulus to war with the Greeks",
        "call ally Zulus against Greeks",
        "call Zulus: Greeks",
    ],
    Sue(2): ["surrender to the Greeks", "sue for terms with Greeks"],
    Rebel(2): ["rebel", "declare independence from Greeks"],
    Liberate(3): ["free vassal Zulus", "grant independence to the Zulus"],
    Decree(3, "war", 2): ["decree that the Zulus declare war on the Greeks"],
    Decree(3, "army"): ["decree Zulus: send an army", "decree soldiers from Zulus"],
    Decree(3, "goods", good="gold", amount=50_000): ["decree Zulus send us 50 gold", "decree 50 gold from Zulus"],
    Bribe(ATHENS): ["Athens: bribe", "bribe the governors of athens"],
    Propaganda(ROME): ["spread propaganda in Rome", "Rome: propaganda"],
    Aid(ATHENS): ["send aid to Athens"],
    Court(ATHENS, "Alcmaeon"): ["court alcmaeon", "Athens: court House Alcmaeon", "woo the Alcmaeon family of Athens"],
    Spy(Mission.INVESTIGATE, ATHENS): ["spy on Athens", "investigate Athens", "Athens: spy"],
    Spy(Mission.STEAL, ATHENS): [
        "send a spy to Athens to steal a technology",
        "steal tech from Athens",
        "spy Athens steal",
        "send spy to steal from Athens",
    ],
    Spy(Mission.INCITE, ATHENS): ["incite unrest in Athens", "Athens: incite"],
    Spy(Mission.EMBASSY, ATHENS): ["open an embassy in Athens", "spy on Athens: open an embassy"],
    Decide(1): ["choose option 2", f"decide to {PHYSICIANS}", "decide Fever: 2"],
    SetPolicy("victory", "vassalage"): ["terms vassalage", "set victory to vassalage"],
}


def called(view, greeks="Greeks", athens="Athens"):
    town = replace(view.foreign_cities[ATHENS], name=athens)
    standings = view.standings | {2: replace(view.standings[2], name=greeks)}
    return replace(view, foreign_cities={ATHENS: town}, standings=standings)


@pytest.mark.parametrize(("order", "line"), [(order, line) for order, lines in WAYS.items() for line in lines])
def test_an_order_is_read_in_the_forms_that_people_type(order, line):
    assert read(VIEW, line) == order


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("offer Geeks: 50 gold", "Did you mean Greeks?"),
        ("offer 50 gold to Geeks for maps", "Did you mean Greeks?"),
        ("offer Greeks: 50 glod", "Did you mean gold?"),
        ("offer Greeks: maps for writting", "Did you mean Writing?"),
        ("demand Athen from Greeks", "Did you mean Athens?"),
        ("offer Greeks: gold", "Say how much gold"),
        ("offer Greeks: -50 gold", "not an amount"),
        ("offer Greeks: 0 gold", "not an amount"),
        ("offer Greeks: 1.500 gold", "Write 1500, or else 1.5000"),
        ("offer Greeks: 2,5 wood", "nothing called “2”"),
        ("offer Greeks: peace 50 gold", "with commas between"),
        ("offer Greeks: 5 wood a turn", "Only gold"),
        ("offer Greeks: 5 gold a turn for 3 turns", "cannot set its length"),
        ("offer Greeks: 5 gold for 10 turns", "cannot set its length"),
        ("offer Greeks: 5 gold a turn, 6 gold a turn", "one payment each turn"),
        ("offer Greeks: maps for writing for 5 gold", "“for” once"),
        ("offer Greeks: peace for alliance", "one treaty"),
        ("offer Greeks: their maps", "other side"),
        ("offer vassalage to Greeks", "who submits"),
        ("make peace with Greeks for 50 gold", "who gives what"),
        ("offer Greeks: 50 gold for", "written like this"),
        ("offer 50 gold from Greeks", "written like this"),
        ("offer Greeks", "written like this"),
        ("accept alliance from Zulus", "it is: alliance, 5 gold a turn"),
        ("sue Greeks for peace", "offer peace"),
        ("call Zulus", "written like this"),
        ("decree Zulus: dance", "a war, an army or goods"),
        ("court Alcmeon in Athens", "Did you mean Alcmaeon?"),
        ("court Athens", "written like this"),
        ("spy on Athens: sabotoge", "Did you mean sabotage?"),
        ("bribe Athen", "Did you mean Athens?"),
        (f"decide {PHYSICIANS[:-3]}", f"Did you mean {PHYSICIANS}?"),
    ],
)
def test_a_doubtful_or_wrong_line_is_refused_with_the_way_out(line, reason):
    assert reason in read(VIEW, line).reason


def test_a_name_that_a_city_shares_with_a_technology_must_be_labelled():
    view = called(VIEW, athens="Writing")
    assert 'Write technology "writing" or city "Writing"' in read(view, "demand writing from Greeks").reason
    assert read(view, "demand city writing from Greeks") == Propose(2, Deal(take=Pledge(cities=(ATHENS,))))
    assert write(view, Propose(2, Deal(None, GOLD, WRITING))) == 'offer Greeks: 50 gold for technology "writing"'


def test_a_nation_whose_name_begins_with_anothers_is_not_mistaken_for_it():
    view = called(VIEW, greeks="Zulu Maps")
    assert read(view, "offer peace to Zulu Maps") == Propose(2, Deal(Stance.PEACE))
    assert "Put it in quotes" in read(view, "offer Zulu Maps, peace").reason


def test_a_third_nations_city_puts_no_deal_in_doubt():
    view = replace(VIEW, foreign_cities={K12: CitySighting(K12, "Peace", 3)})
    assert read(view, "offer Greeks: peace") == Propose(2, Deal(Stance.PEACE))


def test_a_city_named_like_a_list_does_not_pass_for_one():
    assert "in quotes" in read(renamed(VIEW, "Rome", "Pottery and Maps"), "give Greeks pottery and maps").reason


def test_freeing_a_subject_is_not_taken_for_freeing_captives():
    view = replace(
        VIEW, standings=VIEW.standings | {3: replace(VIEW.standings[3], subjection=Subjection(1, Bond.TRIBUTE, 1))}
    )
    assert "liberate Zulus" in read(view, "free Zulus").reason


def test_a_family_of_two_cities_needs_its_city():
    twin = CitySighting(K12, "Sparta", 2, families=(Family("Alcmaeon", "peace"),))
    view = replace(VIEW, foreign_cities=VIEW.foreign_cities | {K12: twin})
    assert "More than one city" in read(view, "court Alcmaeon").reason
    assert read(view, "court Alcmaeon of Sparta") == Court(K12, "Alcmaeon")


def test_a_written_acceptance_takes_no_other_offer():
    line = write(VIEW, Propose(3, OFFER.mirrored()))
    dearer = replace(VIEW, proposals=(Proposal(3, 1, Deal(Stance.ALLIANCE, take=GOLD), 13),))
    assert isinstance(read(dearer, line), Refusal)


_AWKWARD = (
    "Writing|Peace|Maps|Gold|50 gold|For|To|Nothing|Give|Get|City|City Maps|Our Maps|Writing and Maps|Maps for Peace"
)
_AWKWARD += (
    "|Tribute|Zulu|Shaka|Offer|Army|War|Steal|Terms|In Return|A: B|Rome|The|Of|10 turns|Athens|Treaty|Vassal|That"
)
NAMES = st.sampled_from(_AWKWARD.split("|"))
AMOUNTS = st.sampled_from([1, 125, 1234, 1500, 50_000, 999_999, 1_500_250])


def _some(things):
    return st.lists(st.sampled_from(things), unique=True, max_size=2).map(tuple)


PLEDGES = st.just(Pledge()) | st.builds(
    Pledge,
    goods=st.dictionaries(st.sampled_from(list(VIEW.rules.stocks)), AMOUNTS).map(lambda lots: tuple(lots.items())),
    gold_each_turn=st.just(0) | AMOUNTS,
    technologies=_some(["writing", "pottery"]),
    cities=_some([ROME, ANTIUM, ATHENS, K12]),
    grants=_some(list(Grant)),
    submits=st.sampled_from([None, *Bond]),
)
DEALS = st.builds(Deal, st.sampled_from([None, Stance.PEACE, Stance.CEASE_FIRE]), PLEDGES, PLEDGES).filter(
    lambda deal: deal != Deal()
)


@settings(max_examples=100, deadline=None)
@given(DEALS, NAMES, NAMES, NAMES, st.booleans())
def test_every_order_reads_back_as_written_whatever_things_are_called(deal, antium, greeks, athens, offered):
    view = called(renamed(VIEW, "Rome", antium), greeks, athens)
    view = replace(view, proposals=(Proposal(2, 1, deal.mirrored(), 12),) * offered)
    orders = [Propose(2, deal), Decline(2), Decline(2, deal), DeclareWar(2), Renounce(2), Sue(2), Rebel(2), Liberate(2)]
    orders += [CallAlly(2, 3), CallAlly(3, 2), Decree(2, "war", 3), Decree(3, "war", 2), Decree(2, "army")]
    orders += [Bribe(ATHENS), Propaganda(ANTIUM), Aid(ATHENS), Court(ATHENS, "Alcmaeon"), Spy(Mission.STEAL, ATHENS)]
    for order in orders:
        assert read(view, line := write(view, order)) == order, line


def test_every_technology_can_be_named_in_a_deal():
    orders = [Propose(2, Deal(give=Pledge(technologies=(key,)))) for key in VIEW.rules.technologies]
    assert [read(VIEW, write(VIEW, order)) for order in orders] == orders
