import re

import pytest
from msgspec.structs import replace

from hegemon_engine.rules.changes import RefusedError
from hegemon_engine.ruleset.effects import Effect, Stat
from hegemon_engine.ruleset.loading import load_ruleset, ruleset_names
from hegemon_renderer.words.encyclopedia import CHAPTERS, article, effect_text, summary, topics
from hegemon_renderer.words.spans import plain

EPOCHS, REALMS = load_ruleset("epochs"), load_ruleset("realms")


def body(rules, topic):
    return "\n".join(plain(line) for line in article(rules, topic).lines)


@pytest.mark.parametrize("name", ruleset_names())
def test_every_topic_has_an_article_that_fits_a_message_and_leads_somewhere(name):
    rules = load_ruleset(name)
    for topic in topics(rules):
        found, words = article(rules, topic.key), body(rules, topic.key)
        assert (found.title, found.kind) == (topic.title, topic.kind)
        assert 0 < len(words) < 2000, topic
        assert not re.search(r"[_{}]|None|\(\)|  | [.,;]", words), words
        assert found.related, topic
        assert set(found.related) <= set(topics(rules)) - {topic}


def test_everything_in_a_ruleset_is_a_topic():
    tables = (EPOCHS.items, EPOCHS.technologies, EPOCHS.terrains, EPOCHS.specials, EPOCHS.improvements, EPOCHS.biomes)
    tables += (EPOCHS.jobs, EPOCHS.focuses, EPOCHS.breakthroughs, EPOCHS.governments, EPOCHS.civilizations)
    tables += (EPOCHS.fortifications, EPOCHS.presets, *EPOCHS.gear.values())
    titles = sorted(topic.title for topic in topics(EPOCHS) if topic.kind != "concept")
    assert titles == sorted(entry.name for table in tables for key, entry in table.items() if key != "none")


def test_a_system_that_the_ruleset_lacks_is_no_topic():
    concepts = [{topic.title for topic in topics(rules) if topic.kind == "concept"} for rules in (EPOCHS, REALMS)]
    assert concepts[0] - concepts[1] == {
        *("Buying", "Research", "Trade and corruption", "Mood", "Pollution"),
        *("Support", "Aircraft and sorties", "Nuclear strikes", "Senates"),
    }


def test_conqueror_shows_only_what_it_has():
    rules = load_ruleset("conqueror")
    assert [topic.title for topic in topics(rules) if topic.kind == "concept"] == [
        *("Victory", "Building and recruiting", "Score", "Marching", "Standing orders"),
        *("Battles and duels", "Sieges", "Supply and wages"),
    ]
    everything = "\n".join(body(rules, topic.key) for topic in topics(rules))
    assert not re.search(r"governor|biome|[Pp]ace\b|ships|rating|queue|city's people", everything)
    assert "Cavalry Level 3: 70 archers, 50 infantry or 30 cavalry" in body(rules, "battle")


def test_every_concept_is_in_a_chapter_that_fits_a_menu():
    concepts = {topic.key for name in ruleset_names() for topic in topics(load_ruleset(name))}
    concepts = {key for key in concepts if key.startswith("concept:")}
    assert sorted(concepts) == sorted(key for keys in CHAPTERS.values() for key in keys)
    assert max(map(len, CHAPTERS.values())) <= 25


@pytest.mark.parametrize(
    ("section", "topic", "more"),
    [
        ("free_cities", "Free cities", "garrison"),
        ("loyalty", "Courting", "bribe"),
        ("nobles", "Noble families and wishes", "pleased"),
        ("quests", "Quests", "reward"),
        ("deals", "Fair play", "last_turns"),
        ("reputation", "Reputation", "troops"),
        ("spies", "Spies", "incitement"),
        ("subjects", "Vassals and decrees", "soldiers"),
        ("ages", "Ambitions and honours", "shortest"),
        ("chance", "Random events", "chance"),
        ("barbarians", "Barbarians", "uprising"),
    ],
)
def test_a_systems_article_has_its_figures_and_goes_with_its_section(section, topic, more):
    changed = replace(EPOCHS, **{section: replace(getattr(EPOCHS, section), **{more: 77})})
    assert "77" in body(changed, topic)
    without = replace(EPOCHS, **{section: None})
    concepts = [each for each in topics(without) if each.kind == "concept"]
    assert topic not in {each.title for each in concepts}
    assert all(body(without, each.key) for each in concepts)


def test_what_cannot_happen_in_a_ruleset_is_left_out():
    for topic, words in (("spies", "Steal"), ("deals", "Technologies"), ("incidents", "The Aviator")):
        assert words in body(EPOCHS, topic)
        assert words not in body(REALMS, topic)


@pytest.mark.parametrize(
    "special",
    [
        *("volley", "shots", "breach", "saves", "wards", "enchants", "carries", "sea_risk", "strike_range"),
        *("scouts", "ignores_walls", "intercepts", "hidden", "company"),
    ],
)
def test_every_special_of_a_troop_shows_in_its_article(special):
    plainest = EPOCHS.troops["warrior"]
    figure = True if getattr(plainest, special) is False else 37
    rules = replace(EPOCHS, troops=EPOCHS.troops | {"warrior": replace(plainest, **{special: figure})})
    added = set(body(rules, "warrior").splitlines()) - set(body(EPOCHS, "warrior").splitlines())
    assert added
    assert figure is True or "37" in "".join(added)


@pytest.mark.parametrize(
    ("topic", "words"),
    [
        ("siege", "Ram 12%"),
        ("counters", "Pikes: 200% on horse"),
        ("raiders", "Gear for a unit"),
        ("refilling", "only if they outnumber the newcomers"),
        ("refilling", "such as its buildings"),
        ("loyalty", "Palace +10"),
        ("senate", "Democracy: forbids it 90%"),
        ("barbarians", "easy 3%, normal 6%, hard 12%"),
        ("commanders", "loyalty is 40 or more"),
        ("research", "most nations know costs 25% less"),
        ("score", "Each honour: +1"),
        ("sarissa", "Needs: Bronze Working"),
        ("bronze working", "Sarissa"),
        ("housecarls", "Kit: Great Axe, Medium Armour and Helmet"),
        ("military academy", "Trains: elite soldiers"),
        ("growth", "short of disorder and of what its land can feed"),
    ],
)
def test_an_article_draws_on_the_tables_around_it(topic, words):
    assert words in body(EPOCHS, topic)


def test_an_article_gives_the_campaigns_own_figures():
    rules = replace(EPOCHS, battle=replace(EPOCHS.battle, overrun=9))
    assert "at 9 to 1" in body(rules, "battle")


def test_a_technology_says_what_it_needs_and_what_it_opens():
    assert body(EPOCHS, "technology:monarchy").splitlines() == [
        "Era: Classical",
        "Needs: Ceremonial Burial and Code of Laws (3 technologies in all)",
        "Opens: Monarchy (government)",
        "Leads to: Feudalism",
    ]


def test_a_troop_shows_the_defence_that_it_fights_with():
    assert "attack 5, defence 15" in body(REALMS, "pikemen")


@pytest.mark.parametrize(
    ("typed", "title", "kind"),
    [
        ("GRANARIES", "Granary", "building"),
        *((word, "Battle", "concept") for word in ("war", "morale", "veteran", "retreat", "odds")),
        ("bribe", "Courting", "concept"),
        ("tribute", "Defeat and subjects", "concept"),
        ("corruption", "Trade and corruption", "concept"),
        ("Monarchy (technology)", "Monarchy", "technology"),
    ],
)
def test_a_topic_is_found_as_players_type_it(typed, title, kind):
    assert article(EPOCHS, typed)[:2] == (title, kind)


def test_a_namesake_is_the_first_related_topic():
    assert article(EPOCHS, "monarchy").related[0].key == "technology:monarchy"


def test_an_unknown_topic_gets_a_suggestion():
    with pytest.raises(RefusedError, match="Did you mean Pyramids"):
        article(EPOCHS, "piramids")


def test_every_stat_has_words_of_its_own():
    effects = [Effect(stat, "temple" if stat is Stat.GRANTS else "food", amount=2) for stat in Stat]
    assert len({effect_text(EPOCHS, effect) for effect in effects}) == len(Stat)


@pytest.mark.parametrize(
    ("effect", "words"),
    [
        (Effect(Stat.YIELD, "science", percent=50, nationwide=True), "+50% science in every city"),
        (Effect(Stat.CONTENT, amount=4, building="cathedral"), "+4,000 content people with Cathedral"),
        (Effect(Stat.TILE_YIELD, "food", 0.25, terrains=("forest", "hills")), "+0.25 food on Forest or Hills"),
        (Effect(Stat.GROWTH, times=0.5, unless="temple"), "×0.5 growth without Temple"),
        (Effect(Stat.CORRUPTION, amount=-5, times=0.5), "−5%, then ×0.5 corruption"),
    ],
)
def test_an_effect_says_how_much_of_what_and_where(effect, words):
    assert effect_text(EPOCHS, effect) == words


@pytest.mark.parametrize("rules", [EPOCHS, REALMS], ids=["epochs", "realms"])
def test_every_item_has_a_summary_that_fits_a_menu_and_says_more_than_its_name(rules):
    for key, item in rules.items.items():
        assert item.name != summary(rules, key)
        assert len(summary(rules, key)) <= 100
