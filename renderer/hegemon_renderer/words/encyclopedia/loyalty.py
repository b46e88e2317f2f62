"""Articles on whom cities obey: loyalty, courting, noble families, free cities and their quests."""

from hegemon_engine.core.numbers import listing
from hegemon_engine.ruleset.effects import Stat
from hegemon_renderer.words.encyclopedia.page import Page, number
from hegemon_renderer.words.names import counted, points

_SETTINGS = {"forest": "forests", "plain": "plains", "coast": "coasts", "upland": "hills and tundra", "oasis": "oases"}


def loyalty(page: Page) -> None:
    rules, law = page.rules, page.rules.loyalty
    assert law
    causes = law.causes
    page.say(
        "Every city has a loyalty toward every nation, from −100 to 100. Below zero it is resistance. A city that you "
        f"found starts at {law.founded}, and each turn moves {law.growing}% of the way to its level, the sum of these:"
    )
    page.fact("Your rule", f"{points(causes.rule)}, and 1 for each turn of it, up to {causes.long_rule}")
    page.fact("Capital", points(causes.capital), causes.capital)
    page.fact("Garrison", f"up to {points(causes.garrison)}, at {law.holding} soldiers for every 1,000 people")
    page.fact("Infrastructure", f"up to {points(causes.infrastructure)}", rules.infrastructure)
    page.fact("Militia", f"up to {points(causes.militia)}, with a tenth of the people in that job", rules.militia)
    page.fact("Reputation", f"{law.reputation}% of yours", rules.reputation)
    if nobles := rules.nobles:
        page.fact("Families", f"{nobles.loyalty}% of their favour to you, less {nobles.intrigue}% of that to others")
    page.fact("Distance", f"−1 a tile beyond {law.near_capital} from the capital, down to {points(causes.distance)}")
    page.fact(
        "Levies",
        f"−1 for each percent of your people in the levy beyond {law.levy_share}, down to {points(causes.levies)}. "
        f"Each unit raised also costs its city {law.levy} outright",
        rules.tiers,
    )
    page.fact("Ill health", f"down to {points(causes.sickness)}", rules.health)
    page.fact("Revolt", points(causes.revolt), rules.revolt)
    page.see("control", "courting", "nobles", "reputation", "revolt")
    built = ((key, effect) for key, each in rules.structures.items() for effect in each.effects)
    bonuses = ((key, effect.amount) for key, effect in built if effect.stat is Stat.LOYALTY)
    page.fact("Buildings", ", ".join(f"{page.items([key])} {number(bonus, signed=True)}" for key, bonus in bonuses))
    page.say(
        f"A battle for a city moves loyalty to its owner, and resistance to its attackers, {law.attack} toward zero."
        + f" A turn of siege moves them {law.siege}." * bool(rules.siege)
    )
    page.say(f"At {points(law.seething)} or less, any city but a capital revolts.", rules.revolt)


def control(page: Page) -> None:
    law = page.rules.loyalty
    assert law
    page.say("At each deadline, the first of these that fits a city decides whom it obeys.")
    page.fact("Held", f"a capital stays, as does a city with {law.holding} of its owner's soldiers to 1,000 people.")
    page.fact(
        "Won over",
        f"it goes to a nation toward which its loyalty is {law.devoted} or more, and {law.margin} above any other.",
    )
    page.fact("Guarded", "it stays if its owner has an army in its land.")
    page.fact(
        "Commanded",
        f"with loyalty under {law.near_zero} toward everybody, it obeys the ranking commander in its land. His nation "
        f"needs loyalty above {points(-law.near_zero)}, and as many soldiers as the garrison. A tie changes nothing.",
    )
    page.fact("Neglected", f"a city won by arms goes free, until its loyalty to its owner has reached {law.near_zero}.")
    page.say(
        "A city first wavers, and both nations are told. It changes hands at the next deadline if the same still "
        "holds, so troops that arrive in that turn are in time. A stormed city is yours at once."
    )
    page.see("loyalty", "courting", "commanders", "sieges", "razing", "free-cities")


def courting(page: Page) -> None:
    rules, law = page.rules, page.rules.loyalty
    assert law
    page.say(
        f"A city that is not yours starts at {points(-law.resistance)} loyalty toward you"
        f"{f', plus {law.reputation}% of your reputation' * bool(rules.reputation)}, and drifts {law.fading}% of the "
        f"way back each turn. Unless a garrison of another nation holds it, you win it at {law.devoted}, with a lead "
        f"of {law.margin} over all others."
    )
    page.say(
        f"You can court your own cities, and any that you have found within {law.reach} tiles of a city or an army of "
        "yours, but not an ally's."
    )
    price = f"{number(law.price)} gold for every 1,000 people"
    page.fact("Bribe", f"{points(law.bribe)} at once, for {price}. One a turn.")
    page.fact(
        "Propaganda", f"{points(law.propaganda)} a turn for {counted(law.propaganda_turns, 'turn')}, for {price}."
    )
    if rules.nobles:
        page.fact("Gift to a family", f"{points(rules.nobles.gift)} favour, for {price}. One a turn.")
    page.fact(
        "Later on", f"each quarter of the game after the first adds {law.inflation}% of this price.", law.inflation
    )
    if rules.quests:
        page.fact("Its quest", f"{points(rules.quests.reward)}.")
    page.fact(
        "Beating barbarians",
        f"{points(law.service)} within {counted(law.service_reach, 'tile')}, shared among the victors.",
        rules.barbarians,
    )
    page.say("Of a rival for the city you learn only whether it is ahead, close or behind.")
    page.see("control", "nobles", "quests", "spies", "deals", "free-cities", "reputation")


def nobles(page: Page) -> None:
    law = page.rules.nobles
    assert law
    page.say(
        f"Each city has {counted(law.families, 'noble family', 'noble families')}. A family has a wish, at most one "
        "patron, and favour toward that patron from 0 to 100."
    )
    page.fact("Wishes", "; ".join(wish.name for wish in page.rules.wishes.values()))
    page.fact("The owner", f"gains {law.pleased} favour in a turn when the wish is met, and else loses {law.slighted}.")
    page.fact(
        "A gift",
        f"is worth {law.gift} favour. A rival's counts against the patron, and wins the family when no favour is left.",
    )
    page.fact(
        "Favour",
        f"{law.loyalty}% of it is added to the patron's level of loyalty. If the patron is a stranger, the owner's "
        f"level also loses {law.intrigue}% of it.",
    )
    page.say(
        "A commander is of a family that wishes for one, or else of the one that most favours you.",
        page.rules.commanders,
    )
    page.say(
        "A city that is stormed, or opens its gates to a commander, has new families. One won in peace keeps its own."
    )
    page.see("courting", "loyalty", "commanders", "cultures")
    page.items(wish.building for wish in page.rules.wishes.values())


def free_cities(page: Page) -> None:
    law = page.rules.free_cities
    assert law
    page.say("A free city belongs to no nation. Anybody may attack it without declaring war.")
    page.say("It can also be won without a blow, and then its garrison comes over with it.", page.rules.loyalty)
    page.fact(
        "Garrison",
        f"{law.garrison} soldiers for every 1,000 people. It makes good {law.recovery}% of that in each quiet turn.",
    )
    page.see("courting", "control", "quests", "sieges", "cultures")
    page.fact("Troops, as the game goes on", page.named("troop", *law.troops))
    page.say("Where they lie, the thickest first:")
    for setting, each in sorted(law.settlements.items(), key=lambda pair: -pair[1].density):
        least, most = each.people
        page.fact(_SETTINGS[setting].capitalize(), f"{least:,} to {most:,} people", each.density)


def quests(page: Page) -> None:
    rules, law, loyal = page.rules, page.rules.quests, page.rules.loyalty
    assert law
    assert loyal
    page.say(
        f"From turn {law.first_turn}, each free city has a {law.chance}% chance a turn to ask something of the nations "
        f"that have found it and have a city within {loyal.reach} tiles. It waits {counted(law.turns, 'turn')}."
    )
    goods = listing((f"{amount} {good}" for good, amount in law.goods.items()), "or")
    page.fact("Goods", f"send {goods} for every 1,000 of its people, whichever it names.", goods)
    page.fact("Guard", f"end a turn with {law.guard} soldiers in its land, while it is neither attacked nor besieged.")
    page.fact(
        "Marauders",
        f"beat the band of {law.marauders} in its land, which takes {law.raiding}% of its people a turn. Left alone, "
        "the band turns on a nation.",
        rules.barbarians,
    )
    fame = f" Each gains {rules.reputation.deeds.quest} reputation." if rules.reputation else ""
    page.fact("Reward", f"{law.reward} loyalty, shared by all who do it in the same turn.{fame}")
    page.see("courting", "free-cities", "barbarians", "reputation")


def cultures(page: Page) -> None:
    page.say(
        "A city has the culture of the quarter of the world where it stands, whoever rules it. Culture gives it its "
        f"look on the map and the names of its {'families and ' * bool(page.rules.nobles)}commanders, and changes no "
        "figure."
    )
    for each in page.rules.cultures.values():
        families = f"; families such as {listing(each.families[:2])}" * bool(page.rules.nobles)
        page.fact(each.name, f"cities such as {listing(each.cities[:3])}{families}")
    page.see("free-cities", "nobles", "commanders")
