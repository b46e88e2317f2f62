"""Articles on what befalls a nation: barbarians, random events and the fortunes that they leave."""

from hegemon_engine.model.game import Skill
from hegemon_engine.rules.incidents import can_arise
from hegemon_engine.ruleset.effects import Stat
from hegemon_engine.ruleset.incidents import Fortune, Incident
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_renderer.words.encyclopedia.effects import effects_text
from hegemon_renderer.words.encyclopedia.page import Page, number
from hegemon_renderer.words.names import counted


def barbarians(page: Page) -> None:
    wild = page.rules.barbarians
    assert wild
    page.say(
        f"From turn {wild.first_turn}, a band may rise within {wild.reach} tiles of one of your cities, on land that "
        "nobody owns or watches, and for choice where you have not explored."
    )
    chances = zip(Skill, (wild.chance * share / 100 for share in wild.difficulty), strict=True)
    page.fact("Chance a turn, by difficulty", ", ".join(f"{skill} {number(chance)}%" for skill, chance in chances))
    least, most = wild.strength
    page.say(f"It attacks with {least}% to {most}% of the rating of one unit of your best defenders.")
    page.say(
        "It makes for the nearest city of a nation. If it wins, it takes that city's share of the treasury and is "
        "gone. If it is beaten, it disperses."
    )
    page.say(
        f"On the way it hunts any weaker troops within {counted(wild.prowl, 'tile')} that are nearer than the city. "
        "Escort your settlers, or bring them in.",
        wild.prowl,
    )
    page.fact(
        "Uprisings",
        f"from turn {2 * wild.first_turn}, {wild.uprising}% of risings are of {counted(wild.horde, 'band')}. You are "
        "told which city they are near.",
        wild.uprising,
    )
    page.fact("Marauders", "camp in a free city's land and prey on it, which makes a quest.", page.rules.quests)
    page.fact("Bounty", f"{wild.bounty} gold for every 100 killed. A free city's garrison pays none.", wild.bounty)
    page.see("battle", "quests", "courting")
    page.fact("Troops, as the game goes on", page.named("troop", *wild.troops))
    page.fact("Defence against them is raised by", page.sources(Stat.BARBARIAN_DEFENCE))


def _incidents(rules: Ruleset) -> list[Incident]:
    return [each for each in rules.incidents.values() if rules.chance and can_arise(rules, each)]


def fortunes_in(rules: Ruleset) -> list[Fortune]:
    """Those that some event of this ruleset can leave."""
    options = (option for each in _incidents(rules) for option in each.options)
    left = {outcome.fortune for option in options for outcome in (option.outcome, option.otherwise)}
    return [fortune for key, fortune in rules.fortunes.items() if key in left]


def events(page: Page) -> None:
    law = page.rules.chance
    assert law
    page.say(
        f"From turn {law.first_turn}, there is a {law.chance}% chance a turn that something befalls one of your "
        "cities. You have one turn to choose what to do, and each choice shows its cost, outcome and risk."
    )
    page.say(
        "Without a choice the first is taken, which is free. A choice is paid for when you make it, and acts at the "
        "deadline unless the city is lost first. Costs and gains grow with the city's size."
    )
    page.fact("What may happen", "; ".join(sorted(each.name for each in _incidents(page.rules))))
    page.see("fortunes", "loyalty", "health", "barbarians")


def fortunes(page: Page) -> None:
    page.say("Some choices in a random event leave a fortune on the whole nation.")
    for each in fortunes_in(page.rules):
        page.fact(f"{each.name}, for {counted(each.turns, 'turn')}", effects_text(page.rules, each.effects))
    page.see("events")
