"""Articles on the systems of the whole nation: time, knowledge, war and peace, and winning."""

from hegemon_engine.core.numbers import listing
from hegemon_engine.rules.nations import policy_choices
from hegemon_engine.ruleset.effects import Stat
from hegemon_renderer.words.encyclopedia.page import Page, number
from hegemon_renderer.words.names import counted

_POLICIES = {
    "focus": "that of every governor without one of their own",
    "building": "governors fill empty queues",
    "steward": "the steward moves the rates each turn, to pay the bills and keep order",
    "toolmaking": "spare wood is made into tools",
    "improving": "settlers with no orders improve the land",
    "revolts": "what is tried first on a revolt's last turn",
    "doctrine": "who turns out to defend a city",
    "captives": "armies that storm a city carry off some of its people",
}


def victory(page: Page) -> None:
    if page.rules.contest.every_city:
        page.say(
            "Hold every city on the map by the end of the last turn. If time runs out, or you lose them all, you lose."
        )
        for key, drawn in page.rules.maps.items():
            page.fact(page.named("map", key), f"{len(drawn.cities)} cities in {counted(drawn.turns, 'turn')}")
        page.see("actions", "sieges", "duels", "battle", "score")
        return
    page.fact("Conquest", "be the last nation that has never fallen.")
    if space := page.rules.space:
        parts = listing(f"{part.count} × {page.named('part', key)}" for key, part in space.parts.items())
        flight = counted(space.flight, "turn")
        page.fact("Space", f"build {parts}, launch, and hold your capital for the {flight} of the flight.")
    page.fact("Score", "have the best score at the end of the last turn. A tie is shared.")
    page.say("A nation with no cities falls. It may start over on free land, keeping what it knows.")
    page.see("score", "battle")


def pace(page: Page) -> None:
    page.say(
        "Pace multiplies every surplus or deficit of work, science, growth and income, so that a campaign of any "
        "length tells the whole story. Printed costs, percentages and marching stay as they are."
    )
    for length in page.rules.lengths:
        page.fact(f"{length.turns} turns", f"pace ×{number(length.pace)}")
    page.say("Lengths in between get a pace in between.")
    page.see("building", "growth", "research")


def research(page: Page) -> None:
    rules = page.rules
    page.say(
        "Name any technology as your goal, and what it needs is learned on the way. Spare science is carried over."
    )
    steps: dict[int, list[str]] = {}
    for length in rules.lengths:
        steps.setdefault(length.research_step, []).append(str(length.turns))
    prices = "; ".join(f"{step} in a campaign of {listing(turns, 'or')} turns" for step, turns in steps.items())
    page.say(f"A technology costs one step of science more than the one before it. The step is {prices}.")
    page.say(f"There are {len(rules.technologies)} technologies, and after them Future Tech, which gives only score.")
    page.fact("Eras", listing(rules.eras.values()))
    page.see("trade", "breakthroughs")
    page.fact("To begin with", page.named("technology", *(k for k, t in rules.technologies.items() if not t.requires)))


def breakthroughs(page: Page) -> None:
    rules = page.rules
    page.say("A breakthrough cannot be aimed for. It comes by chance, and helps the whole nation for good.")
    for key, job in rules.jobs.items():
        if job.insight:
            page.fact(page.named("job", key), f"{number(job.insight)}% a turn for every 1,000, at pace 1")
    page.fact("To be found", page.named("breakthrough", *rules.breakthroughs))


def diplomacy(page: Page) -> None:
    terms = page.rules.diplomacy
    page.fact("Peace", "borders are closed to each other's armies. All nations begin at peace.")
    page.fact(
        "War",
        f"it can be declared from turn {terms.protection + 1}. It is public at once and begins the turn after, or at "
        "once if both declare it.",
    )
    page.fact("Alliance", "borders are open and sight is shared.")
    page.say(
        f"An offer of peace or alliance stays open for {counted(terms.proposal_turns, 'turn')}. A treaty rules out "
        f"war for {counted(terms.truce, 'turn')}."
    )
    page.say(
        f"An army has {counted(terms.withdrawal, 'turn')} to leave land that closes around it, and is then put out."
    )
    page.see("battle", "marching")
    page.fact("A senate may forbid war under", page.sources(Stat.SENATE))


def fog(page: Page) -> None:
    sight = counted(page.rules.movement.sight, "tile")
    page.say(f"You see your own land, whatever lies within {sight} of your cities and armies, and all your allies see.")
    page.say("The host chooses one of three fogs:")
    page.fact("Dark", "unexplored land is black, and explored land shows what you last saw there.")
    page.fact("Rumour", "the same, but coasts, borders and the names of cities are public.")
    page.fact("Open", "nothing on the map is hidden.")
    page.say("Orders are secret in all three.")
    page.see("marching")
    page.fact("Cities see further with", page.sources(Stat.SIGHT))


def barbarians(page: Page) -> None:
    wild = page.rules.barbarians
    assert wild
    page.say(
        f"From turn {wild.first_turn}, each turn there is a {wild.chance}% chance that a band rises within "
        f"{wild.reach} tiles of one of your cities, on land that nobody owns or watches."
    )
    least, most = wild.strength
    page.say(f"It attacks with {least}% to {most}% of the rating of one unit of your best defenders.")
    page.say("It makes for the nearest city. If it wins, it takes that city's share of the treasury and is gone.")
    page.fact("Bounty", f"{wild.bounty} gold for every 100 killed", wild.bounty)
    page.see("battle")
    page.fact("Troops, as the game goes on", page.named("troop", *wild.troops))
    page.sources(Stat.BARBARIAN_DEFENCE)


def policies(page: Page) -> None:
    page.say("Policies run the nation while you look elsewhere. An order of your own always comes first.")
    for policy, values in policy_choices(page.rules).items():
        page.fact(policy.capitalize(), f"{_POLICIES[policy]} ({listing(values, 'or')}).")
    page.see("building", "trade", "tools", "revolt", "militia", "captives")
    page.named("focus", *page.rules.focuses)


def score(page: Page) -> None:
    points = page.rules.score
    wins = not page.rules.contest.every_city
    page.say(f"{'The best score at the end of the last turn wins' if wins else 'Score wins nothing'}. Points are for:")
    for label, worth in (
        ("Every 1,000 people", points.people),
        ("Each tile of land", points.tile),
        ("Each city", points.city),
        ("Each technology", points.technology),
        ("Each Future Tech", points.future_technology),
        ("Each breakthrough", points.breakthrough),
        ("Each wonder", points.wonder),
        ("Each building", points.building),
        ("Each turn at war with no nation", points.peace),
        ("Each polluted tile", -points.pollution),
    ):
        page.fact(label, number(worth, signed=True), worth)
    page.see("victory")
