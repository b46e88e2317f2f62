"""Articles on the systems of the whole nation: time, knowledge, fog and policies."""

from hegemon_engine.core.numbers import listing
from hegemon_engine.rules.nations import policy_choices
from hegemon_engine.ruleset.effects import Stat
from hegemon_renderer.words.breakthroughs import opened_by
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
    "victory": "your terms for the nations that you defeat",
}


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
    if law := rules.deals:
        page.say(
            f"One that most nations know costs {law.common}% less. One that you are given or steal still costs "
            f"{law.study}% of its science, and until that is paid you can get no other that way."
        )
    page.say(f"There are {len(rules.technologies)} technologies, and after them Future Tech, which gives only score.")
    page.fact("Eras", listing(rules.eras.values()))
    page.see("trade", "breakthroughs", "deals", "spies")
    page.fact("To begin with", page.named("technology", *(k for k, t in rules.technologies.items() if not t.requires)))


def breakthroughs(page: Page) -> None:
    rules = page.rules
    page.say("A breakthrough cannot be aimed for. It comes by chance, and helps the whole nation for good.")
    for key, job in rules.jobs.items():
        if job.insight:
            page.fact(page.named("job", key), f"{number(job.insight)}% a turn for every 1,000, at pace 1")
    page.fact("To be found", page.named("breakthrough", *rules.breakthroughs))
    for made in range(1, len(rules.breakthroughs) + 1):
        page.fact(f"With any {made}", listing(opened_by(rules, made)))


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


def policies(page: Page) -> None:
    page.say("Policies run the nation while you look elsewhere. An order of your own always comes first.")
    for policy, values in policy_choices(page.rules).items():
        page.fact(policy.capitalize(), f"{_POLICIES[policy]} ({listing(values, 'or')}).")
    page.see("building", "trade", "tools", "revolt", "militia", "captives", "subjects")
    page.named("focus", *page.rules.focuses)
