"""Articles on the systems of a city. Each that needs a section of the ruleset is asked for only if there is one."""

from hegemon_engine.core.numbers import listing
from hegemon_engine.model.production import LONGEST_QUEUE
from hegemon_engine.rules.building_actions import levels_to, yield_of
from hegemon_engine.ruleset.buildings import Price
from hegemon_engine.ruleset.cities import TRADE, Hardship
from hegemon_engine.ruleset.effects import Stat
from hegemon_engine.ruleset.land import Climate
from hegemon_renderer.words.encyclopedia.page import Page, amounts, number
from hegemon_renderer.words.names import counted


def plots(page: Page) -> None:
    rules, law = page.rules, page.rules.cities
    page.say(
        f"A city works the land within {counted(law.radius, 'tile')}. Nobody picks tiles: people fill the best first."
    )
    if law.plot == "tile":
        page.say(f"A plot is a whole tile. It takes {law.plot_people:,} people and gives all its yields.")
    else:
        page.say(f"A plot is one resource of a tile. Each unit of it takes {law.plot_people:,} people.")
    page.say("Fewer people get their share of it. A tile under an enemy army gives nothing.")
    page.say(f"The centre is worked free, and gives at least 1 {listing(law.free_centre)}.", law.free_centre)
    page.say("Set any job by number or by share, and the governor places the rest by the city's focus.")
    page.see("growth", "policies")
    page.fact("Jobs", page.named("job", *rules.jobs))


def growth(page: Page) -> None:
    rules, law = page.rules, page.rules.growth
    page.say(f"A city's size is its thousands of people. Every 1,000 eat {number(rules.cities.appetite)} food.")
    if law.food_box:
        page.say(
            f"{law.kept}% of the surplus becomes people, and the rest goes to the national store. 1,000 more people "
            f"take {law.food_box} food times one more than the size: {law.food_box * 4} food at size 3."
        )
    else:
        page.say(f"The surplus goes to the national store, and a fed city grows {number(law.rate)}% a turn at pace 1.")
    page.say("The store feeds troops and hungry cities. When it runs low, food is rationed and growth suffers.")
    page.say(
        f"A governor holds a city short of {'disorder and of ' * bool(rules.mood)}what its land can feed, unless you "
        "set the city's jobs yourself."
    )
    page.fact("Size limit", number(page.base(Stat.SIZE_LIMIT)))
    page.see("plots", "pace", "infrastructure", "health")
    page.fact("The limit rises with", page.sources(Stat.SIZE_LIMIT))
    page.fact("Growth is helped by", page.sources(Stat.FOOD_BOX, Stat.GROWTH))


def building(page: Page) -> None:
    law = page.rules.cities
    page.say(
        f"A city's {law.work} goes to the head of its queue, which holds {LONGEST_QUEUE} items. What is left over goes "
        "on to the next, so several can finish in a turn. Changing the queue loses nothing."
    )
    if any(set(item.cost) - {law.work} for item in page.rules.items.values()):
        page.say("Other costs come out of the national store when the item is finished, and it waits until they can.")
    page.say(f"Troops come out of the population, and never take a city below {law.smallest:,} people.")
    page.say(f"Each unit of {law.work} also earns {number(law.goods_gold)} gold.", law.goods_gold)
    page.say(f"With nothing to build, a unit of {law.work} is sold for {number(law.idle_gold)} gold.", law.idle_gold)
    upkeep = any(built.upkeep for built in page.rules.buildings.values())
    page.say("When the treasury is empty, the buildings that cost the most to keep are sold.", upkeep)
    page.see("buying", "pace", "policies")


def actions(page: Page) -> None:
    rules, law = page.rules, page.rules.actions
    assert law
    page.say(
        "Each building takes one action a turn, which is paid for and done at once: it is built, or upgraded, or it "
        f"recruits up to {counted(law.recruits, 'unit')} of its own level. A besieged city does none of these."
    )
    page.fact("You start with", amounts(rules.start.stocks))
    page.see("supply", "victory")
    for resource in rules.stocks:
        earners = (key for key, built in rules.buildings.items() if yield_of(built, resource) and not built.upgrades)
        page.fact(f"{resource.capitalize()} comes from", page.named("building", *earners))
    schools = dict.fromkeys(levels_to(rules, need)[0] for troop in rules.troops.values() for need in troop.needs)
    page.fact("Troops come from", page.items(schools))
    page.say("Build what earns first: soldiers must be paid and fed every turn.", rules.supply)


def _price(price: Price) -> str:
    return f"{price.linear} gold for each unit missing" + (
        f", plus its square ÷ {price.square}" if price.square else ""
    )


def buying(page: Page) -> None:
    prices = page.rules.buying
    assert prices
    page.say(f"Gold can pay for the {page.rules.cities.work} that an item lacks, once a turn in each city.")
    page.fact("Buildings", _price(prices.building))
    page.fact(
        "Wonders and spaceship parts" if page.rules.space else "Wonders", _price(prices.wonder), page.rules.wonders
    )
    page.fact("Troops", _price(prices.troop))
    page.say("What you buy is yours at once. A wonder waits for the end of the turn, and may still lose its race.")
    page.see("building")


def settlers(page: Page) -> None:
    rules = page.rules
    page.say(
        f"Settlers found a city on land that is yours or nobody's, at least {rules.cities.spacing} tiles from any "
        f"other. They become its people, and it claims the free land within {counted(rules.cities.radius, 'tile')}."
    )
    page.say("They can also take on people in one city and join another.")
    page.say(
        "They improve land, the faster the more of them there are. Automated, they choose the work themselves.",
        rules.improvements,
    )
    page.fact("Improvements", page.named("improvement", *rules.improvements))
    page.named("troop", *(key for key, troop in rules.troops.items() if troop.settles))
    page.see("plots")


def trade(page: Page) -> None:
    rules, townsfolk = page.rules, page.base(Stat.TOWNSFOLK, TRADE)
    page.say(
        "Trade comes from the land" + (f", and {number(townsfolk)} from every 1,000 people." if townsfolk else ".")
    )
    page.say("Corruption takes its share, and your rates divide the rest into tax, science and luxury.")
    page.say("Corruption is set by the government, and under most it grows with distance from the capital.")
    if rules.mood:
        page.say(f"Each city past the government's limit adds {rules.mood.sprawl_corruption}% everywhere.")
    page.say("The steward sets the rates until you set them yourself.")
    page.see("research", "mood", "policies")
    page.sources(Stat.CORRUPTION, Stat.DISTANCE_CORRUPTION)


def mood(page: Page) -> None:
    law = page.rules.mood
    assert law
    page.say(f"A city keeps {number(page.base(Stat.CONTENT) * 1000)} people content by itself. The rest are unhappy.")
    page.say(f"Every {law.luxury} luxury make 1,000 people happy.")
    page.fact(
        "Disorder", "when the unhappy outnumber the happy by 1,000, the city feeds itself and gives nothing more."
    )
    page.fact(
        "Unrest",
        f"each city past the government's limit makes {number(law.sprawl_unhappy * 1000)} more unhappy in every city. "
        "Some governments also mind troops abroad.",
    )
    page.fact("Martial law", "under some governments a garrison keeps people content.")
    page.see("trade", "growth")
    page.named("job", *(key for key, job in page.rules.jobs.items() if job.order))
    page.fact("Helped by", page.sources(Stat.CONTENT, Stat.HAPPY))


def _toll(hardship: Hardship) -> str:
    return f"At worst it kills {hardship.deaths}% a turn and pulls health down by {hardship.harm}."


def health(page: Page) -> None:
    rules, law = page.rules, page.rules.health
    assert law
    page.say(f"Health is 100 unless a city goes without, and moves at most {law.step} a turn.")
    page.fact("Hunger", f"the city and the store have too little food. {_toll(law.hunger)}")
    fires = listing(f"{number(law.firewood[climate])} in {climate.name.lower()} lands" for climate in Climate)
    page.fact(
        "Cold",
        f"the last {law.winter} of every {law.year} turns are winter, when 1,000 people burn wood: {fires}. "
        f"{_toll(law.cold)}",
    )
    page.fact(
        "Bad water",
        f"wells serve {law.wells * 1000:,} people. More need a river or clean water. {_toll(law.bad_water)}",
    )
    page.say(f"At {law.revolt} health or less the city revolts.", rules.revolt)
    page.see("revolt", "growth")
    page.named("resource", *(key for key, special in rules.specials.items() if special.fresh_water))
    page.fact("Helped by", page.sources(Stat.CLEAN_WATER, Stat.FIREWOOD))


def revolt(page: Page) -> None:
    law = page.rules.revolt
    assert law
    page.say(
        f"A city whose health fails revolts, and gives nothing. After {counted(law.turns, 'turn')} it breaks away. "
        "If it is the capital, the whole nation falls."
    )
    page.fact(
        "Force",
        f"takes {law.soldiers} soldiers in the city for every 1,000 people, kills {law.deaths}%, and keeps the peace "
        f"for {counted(law.cowed, 'turn')}.",
    )
    page.fact(
        "A commander",
        f"in the city keeps {number(1000 * page.base(Stat.COMMAND))} people in order, who then need no soldiers. "
        "Fortifications add to that.",
        page.base(Stat.COMMAND),
    )
    page.fact(
        "Agreement",
        f"for {counted(law.concessions, 'turn')} the city is calm and keeps back {law.conceded}% of its "
        f"{page.rules.cities.work}, gold and science. It makes no other within {counted(law.trust, 'turn')}.",
    )
    if loyal := page.rules.loyalty:
        page.say(f"Any city but a capital also revolts at a loyalty of {number(loyal.seething)} or less.")
    page.say("If you do nothing, your revolts policy is tried on the last turn.")
    page.see("health", "loyalty", "policies")


def tools(page: Page) -> None:
    law = page.rules.tools
    assert law
    page.say(f"When everybody has tools, the land gives {law.harvest}% more. Fewer tools give their share of that.")
    page.say(f"Tools for 1,000 people take {number(law.wood)} wood, and {law.wear}% wear out each turn.")
    page.say("They are made from spare wood, leaving enough for winter, while the toolmaking policy is on.")
    page.see("policies", "plots")


def infrastructure(page: Page) -> None:
    law = page.rules.infrastructure
    assert law
    page.say(
        f"Infrastructure rises by itself, at no cost: each unit of a city's {page.rules.cities.work} provides for "
        f"{number(law.housed_per_work)} more people."
    )
    page.say(
        f"A city that provides for everybody grows {law.growth}% faster, and one that provides for half, half that."
    )
    page.see("growth")


def pollution(page: Page) -> None:
    rules, law = page.rules, page.rules.pollution
    assert law
    page.say(
        f"Each turn a city may foul one of its tiles. The chance is {number(page.base(Stat.INDUSTRY_POLLUTION))}% for "
        f"each unit of {rules.cities.work} before pace, more for a modern city's people, less {law.tolerance}%."
    )
    cost = f", and costs {counted(rules.score.pollution, 'point')} of score" if rules.score.pollution else ""
    page.say(f"A polluted tile gives half its yields, rounded up{cost}.")
    cleaning = (key for key, work in rules.improvements.items() if work.cleans)
    page.fact("Settlers cure it by", page.named("improvement", *cleaning))
    page.fact("Raised or lowered by", page.sources(Stat.INDUSTRY_POLLUTION, Stat.PEOPLE_POLLUTION))
    page.see("score")


def support(page: Page) -> None:
    page.say("A unit is the people that one printed cost buys.")
    page.say(
        f"Each unit costs its home city {page.rules.cities.work}, as the government sets. Some are free, but never "
        "more than the city's size."
    )
    page.say("A city that cannot pay loses units, the farthest first.")
    page.see("supply", "building")
    page.sources(Stat.SUPPORT, Stat.FREE_SUPPORT)
