"""Articles on what passes between nations: relations, deals, reputation and spies."""

from msgspec.structs import asdict

from hegemon_engine.ruleset.effects import Stat
from hegemon_engine.ruleset.statecraft import Mission
from hegemon_renderer.words.encyclopedia.page import Page, amounts
from hegemon_renderer.words.foreign_news import DEEDS
from hegemon_renderer.words.names import counted, points


def diplomacy(page: Page) -> None:
    rules, terms = page.rules, page.rules.diplomacy
    page.fact("Peace", "borders are closed to each other's armies. Nations begin at peace.")
    page.fact(
        "War",
        f"it can be declared from turn {terms.protection + 1}. It is published with the turn's results and begins the "
        "turn after, or at once if both declare it. It ends every offer, payment, passage and embassy between the two.",
    )
    if rules.deals:
        page.fact(
            "Cease-fire",
            f"as peace, for {counted(rules.deals.cease_fire, 'turn')} counting the one in which it is signed. Then "
            "the war goes on.",
        )
    page.fact("Alliance", "borders and cities are open, sight is shared, and each may call the other to war.")
    page.say(
        "Every relation is public. A treaty acts before anybody marches, so it halts an attack ordered that turn. War "
        f"on an ally, in a cease-fire or within {counted(terms.truce, 'turn')} of a treaty is a betrayal."
    )
    page.say(
        f"An army has {counted(terms.withdrawal, 'turn')} to leave land that closes around it, and is then put out."
    )
    page.see(
        "deals", "allies", "senates", "reputation", "spies", "subjects", "teams", "latecomers", "battle", "marching"
    )


def latecomers(page: Page) -> None:
    rules = page.rules
    page.say(
        "A latecomer takes over a rival, or founds a new nation on free land. Either way the nation is sheltered for "
        f"{counted(rules.diplomacy.shelter, 'turn')}, and everybody knows it."
    )
    page.fact(
        "Shelter",
        "no nation can declare war on it or undermine its cities, nor it theirs. Its wars become cease-fires, and go "
        "on afterwards. It can give no goods, gold or cities, and teach nothing, but still pays what it already owed.",
    )
    page.say("Barbarians leave its cities alone.", rules.barbarians)
    if law := rules.latecomers:
        grant = amounts({"people": law.people, "settlers": law.settlers, "soldiers": law.soldiers} | law.stocks)
        page.fact(
            "A new nation's grant",
            f"{grant} for every {law.step} points by which the middle nation leads it, {law.most_steps} times at most.",
        )
        page.say("It also knows every technology that most nations do.", rules.technologies)
    page.see("diplomacy", "deals", "teams")


def senates(page: Page) -> None:
    page.say("A senate may forbid your declaration of war. Only you learn of it, and you may try again next turn.")
    for key, government in page.rules.governments.items():
        if chance := sum(effect.amount for effect in government.effects if effect.stat is Stat.SENATE):
            page.fact(page.named("government", key), f"forbids it {chance:g}% of the time")
    decrees = ", or obey an overlord's decree" * bool(page.rules.subjects)
    page.say(f"It has no say when you answer an ally's call to defence{decrees}.")
    page.see("diplomacy", "allies")
    page.sources(Stat.SENATE)


def allies(page: Page) -> None:
    rules = page.rules
    page.say(
        "Allies are never dragged into a war. Call one, and it has "
        f"{counted(rules.diplomacy.proposal_turns, 'turn')} to answer by declaring war."
    )
    deeds = rules.reputation.deeds if rules.reputation else None
    stakes = f" Reputation: {points(deeds.rescue)} to answer, {points(deeds.desertion)} not to." if deeds else ""
    page.fact("A call to defence", f"the enemy began the war.{stakes}")
    page.fact("A call to attack", "any other. It costs nothing to answer or to ignore.")
    page.say("An ally is excused if it has a fresh treaty, a cease-fire or an alliance with the enemy.")
    page.see("diplomacy", "reputation", "senates", "teams")


def deals(page: Page) -> None:
    rules, law = page.rules, page.rules.deals
    assert law
    term = counted(law.turns, "turn")
    page.say(
        "A deal is a treaty, what you give and what you take, in any mix. An offer arrives at once, and stands for "
        f"that turn and the {rules.diplomacy.proposal_turns} after. Once both sides accept, neither can take it back."
    )
    page.fact("Goods", "leave at the deadline, and can be spent from the next turn.")
    page.fact("Gold each turn", f"is paid for {term}. If you cannot meet all such payments, they all end.")
    page.fact(
        "Technologies",
        f"up to {law.technologies} a turn, to a nation that knows what they need. Each still costs it {law.study}% of "
        "the science.",
        rules.technologies,
    )
    page.fact("Cities", "change hands at the deadline, and the giver's troops are shown out.")
    page.fact("Maps", "fill in what the giver has explored, once.")
    page.fact("Passage", f"opens the giver's land for {term}, but never its cities.")
    page.fact("Sight", f"shows all that the giver sees, for {term}.")
    page.fact("Embassy", "shows the giver's stocks, numbers and affairs, until war.")
    page.fact("Under a cease-fire", "gold each turn, passage and sight run only until it ends.")
    page.fact("Submission", "makes a beaten nation a tributary or a vassal.", rules.subjects)
    page.say(
        "A deal is done whole or not at all, before any purchase, on the stocks with which the turn opened. If you "
        "promise more of something than you hold, every deal that promises it fails."
    )
    page.see("fair-play", "diplomacy", "reputation", "subjects")


def fair_play(page: Page) -> None:
    rules, law = page.rules, page.rules.deals
    assert law
    gifts = "cities and technologies" if rules.technologies else "cities"
    page.say("These limits keep friends from handing each other the game.")
    page.fact(
        "Ceding",
        f"never a capital, a besieged city, one with an enemy in sight within {counted(law.threat, 'tile')}, or one "
        f"that changed hands in the last {counted(law.settled, 'turn')}.",
    )
    page.fact(
        "Lessons",
        f"a technology given or stolen costs {law.study}% of its science. Until that is paid, you can get no "
        "other that way.",
        rules.technologies,
    )
    page.fact("Late gifts", f"{gifts} given in the last {counted(law.last_turns, 'turn')} score nothing.")
    page.fact("Ambitions", f"{gifts} given at any time count toward none.", rules.ages)
    if rules.subjects:
        page.fact(
            "Surrender",
            f"only to a nation that besieges your capital or has {rules.subjects.hopeless}% of your score. If its "
            "terms are destruction, your cities go free and it gets none.",
        )
    page.see("deals", "subjects", "ambitions", "score", "teams")


def reputation(page: Page) -> None:
    rules, law = page.rules, page.rules.reputation
    assert law
    page.say(f"Reputation is public. Deeds add up to at most 100 either way, and fade by {law.fading} a turn.")
    lacking: dict[str, object] = {
        "default": rules.deals,
        "spying": rules.spies,
        "quest": rules.quests,
        "liberation": rules.subjects,
    }
    lacking |= {"razing": rules.razing}
    for deed, worth in asdict(law.deeds).items():
        page.fact(DEEDS[deed].capitalize(), points(worth), worth and lacking.get(deed, True))
    page.fact(
        "Troops",
        f"+1 for every {law.troops} elites, and −1 for every {law.troops} by which levies outnumber the rest, up to "
        f"{law.most_for_troops} each way.",
        rules.tiers,
    )
    if rules.loyalty:
        page.say(f"{rules.loyalty.reputation}% of it is added to every city's level of loyalty toward you.")
    page.see("diplomacy", "allies", "loyalty", "courting", "training")


def spies(page: Page) -> None:
    rules, law = page.rules, page.rules.spies
    assert law
    page.say(
        f"You can send {counted(law.a_turn, 'spy', 'spies')} a turn, each to a different city that you have seen, "
        f"within {law.reach} tiles of a city or an army of yours. Allies and free cities are not spied on."
    )
    page.see("reputation", "loyalty", "diplomacy")
    page.fact("Needs", page.named("technology", law.tech))
    results = {
        Mission.EMBASSY: "shows the nation's stocks, numbers and affairs, until war",
        Mission.INVESTIGATE: "shows the city's people, buildings, queue, garrison and loyalty",
        Mission.STEAL: "takes a technology that they know and you could research",
        Mission.SABOTAGE: "destroys a building, and the work in hand",
        Mission.INCITE: f"costs the owner {law.incitement} loyalty there",
    }
    for mission, terms in law.missions.items():
        page.fact(mission.capitalize(), f"{terms.cost} gold, {terms.chance}% chance. It {results[mission]}.")
    page.fact(
        "Later on", f"each quarter of the game after the first adds {law.inflation}% of these prices.", law.inflation
    )
    page.say(
        f"A capital takes {law.capital} off any chance under 100%. Nobody can be harmed before turn "
        f"{rules.diplomacy.protection + 1}. Only a spy who fails is caught, and then the victim learns who sent them."
    )
    page.fact("Chances are changed by", page.sources(Stat.ESPIONAGE))
