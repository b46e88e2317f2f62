"""How happy a city is. All figures are head counts."""

from msgspec import Struct

from hegemon_engine.core.numbers import UNIT, Breakdown, Milli, divide_up, milli
from hegemon_engine.rules.city_facts import CityFacts
from hegemon_engine.rules.jobs import Jobs
from hegemon_engine.ruleset.cities import MoodRules
from hegemon_engine.ruleset.effects import Stat


class Mood(Struct, frozen=True):
    people: int
    unrest: Breakdown
    """How many are unhappy. Below zero, the city could keep that many more content."""
    cheer: Breakdown
    """How many are made happy."""

    @property
    def balance(self) -> int:
        return self.cheer.total - min(self.unrest.total, self.people)

    @property
    def disorder(self) -> bool:
        """The unhappy outnumber the happy by a whole thousand."""
        return self.balance <= -UNIT

    @property
    def crowd(self) -> tuple[int, int, int]:
        """The happy, the content and the unhappy. Where there is more feeling than people, it cancels out."""
        happy, unhappy = self.cheer.total, min(max(0, self.unrest.total), self.people)
        cancelled = min(unhappy, divide_up(max(0, happy + unhappy - self.people), 2))
        unhappy -= cancelled
        happy = min(happy - cancelled, self.people - unhappy)
        return happy, self.people - happy - unhappy, unhappy


def mood_of(facts: CityFacts, law: MoodRules, jobs: Jobs, luxury: Milli) -> Mood:
    bonuses, posting = facts.bonuses, facts.posting
    unrest = Breakdown("People", facts.city.people)
    unrest.add("Too many cities", facts.sprawl * milli(law.sprawl_unhappy))
    unrest.add("Troops abroad", posting.abroad * max(0, bonuses.value(Stat.WAR_WEARINESS)) // UNIT)
    for label, content in bonuses.lines(Stat.CONTENT):
        unrest.add(label, -content)
    enforcers = min(posting.garrison, bonuses.value(Stat.MARTIAL_LIMIT))
    unrest.add("Martial law", -(enforcers * bonuses.value(Stat.MARTIAL_LAW) // UNIT))
    unrest.add("Commander", -bonuses.value(Stat.COMMAND) if posting.commander else 0)
    if captivity := facts.view.rules.captives:
        unrest.add("Captives", posting.captives * milli(captivity.unrest) // UNIT)
    for key, job in facts.view.rules.jobs.items():
        if job.order:
            unrest.add(job.name, -(jobs[key] * milli(job.order) // UNIT))
    return Mood(facts.city.people, unrest, bonuses.apply(Stat.HAPPY, Breakdown("Luxury", luxury // law.luxury)))
