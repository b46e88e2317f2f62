"""Reads one line of a sheet as an order. Whether the order may be given is for the rules to say."""

from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache, partial
from typing import NamedTuple

from hegemon_engine.model.base import Refusal
from hegemon_engine.model.cities import LONGEST_NAME
from hegemon_engine.model.diplomacy import Stance
from hegemon_engine.model.orders import Order
from hegemon_engine.notation import (
    army_orders,
    city_orders,
    courting,
    foreign_orders,
    names,
    nation_orders,
    recruiting,
    war_orders,
)
from hegemon_engine.notation.common import army_words, is_city
from hegemon_engine.notation.phrases import COLON, MalformedError, Phrase, phrase_of
from hegemon_engine.rules.changes import RefusedError
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.ruleset.statecraft import Mission
from hegemon_engine.view import View

LONGEST_LINE = 500

Reading = Order | tuple[Order, ...]
"""A line holds several orders only where each unit recruited is one."""


class Verb(NamedTuple):
    read: Callable[[View, Phrase], Reading]
    example: str
    synonyms: str


def _build(view: View, phrase: Phrase) -> Order:
    """Settlers build too: "build road at F7 with 3"."""
    if army_words(phrase) and phrase.cuts(":") and not is_city(view, phrase.cut(":")[0]):
        size = army_words(phrase)
        if "city" in phrase[size:].past("a").keys[:1]:
            return army_orders.found(view, phrase[:size] + phrase[size:].past("a", "city"))
        return army_orders.improve(view, phrase)
    if any(after and army_words(after) == len(after) for _, after in phrase.cuts("with")) and not phrase.quoted:
        return army_orders.improve(view, phrase)
    return city_orders.build(view, phrase)


def _upgrade(view: View, phrase: Phrase) -> Reading:
    """Where cities have no queues, it is mostly buildings that are upgraded."""
    if phrase and army_words(phrase) == len(phrase.cut(":")[0]):
        return war_orders.upgrade(view, phrase)
    return recruiting.commission(view, phrase, upgrading=True)


_VERBS = (
    Verb(army_orders.march, "march 2 to K12", "march, move, go, send, attack, assault, storm, sail, fly"),
    Verb(army_orders.pursue, "pursue 2 at K12", "pursue, chase, follow"),
    Verb(army_orders.strike, "strike 2 at K12", "strike, nuke"),
    Verb(army_orders.fortify, "fortify 2", "fortify, defend, f"),
    Verb(army_orders.halt, "halt 2", "halt, stop, hold, wait, w"),
    Verb(army_orders.explore, "explore 2", "explore, scout"),
    Verb(army_orders.split, "split 1 into 5: 100 warrior", "split, detach"),
    Verb(army_orders.merge, "merge 2 into 1", "merge, combine"),
    Verb(army_orders.disband, "disband 2", "disband, dismiss"),
    Verb(war_orders.sentry, "sentry 2", "sentry, sleep, watch, s"),
    Verb(war_orders.patrol, "patrol 2 to K12", "patrol"),
    Verb(war_orders.pillage, "pillage 2 at K12", "pillage, raid, plunder, p"),
    Verb(war_orders.plan, "plan 2: strike horse first, withdraw at 20%", "plan, battle plan, tactics"),
    Verb(war_orders.besiege, "besiege 2 at K12", "besiege, siege, lay siege"),
    Verb(war_orders.board, "board 2 on fleet 5", "board, embark, load"),
    Verb(war_orders.disembark, "disembark 5 at K12", "disembark, land, unload"),
    Verb(war_orders.sortie, "sortie 2 at K12", "sortie, bomb, air strike"),
    Verb(war_orders.refill, "refill 2", "refill, reinforce, replenish"),
    Verb(war_orders.upgrade, "upgrade 2", "upgrade"),
    Verb(war_orders.appoint, "appoint a commander to 2", "appoint"),
    Verb(war_orders.entrench, "entrench 2", "entrench"),
    Verb(war_orders.release, "release captives of {nation}", "release, free"),
    Verb(war_orders.ransom, "ransom captives from {nation}", "ransom"),
    Verb(recruiting.armoury, "armoury {city}: spear, light armour, round shield", "armoury, armory, equip, kit"),
    Verb(recruiting.rally, "rally {city} to K12", "rally"),
    Verb(recruiting.commission, "commission {city}: barracks", "commission"),
    Verb(army_orders.found, 'found 3 at F7 as "New Town"', "found, settle, b"),
    Verb(army_orders.improve, "improve 3 at F7: mine", "improve"),
    Verb(army_orders.automate, "automate 3", "automate, auto"),
    Verb(army_orders.join, "join 3 to {city}", "join"),
    Verb(army_orders.gather, "gather 3: 1000 people", "gather"),
    Verb(_build, "build {city}: barracks, settler", "build, queue, produce, recruit, train"),
    Verb(city_orders.buy, "buy {city}: barracks", "buy, purchase, rush"),
    Verb(city_orders.focus, "focus {city}: growth", "focus, govern, governor"),
    Verb(city_orders.jobs, "jobs {city}: 20% scholars, 1000 peasants", "jobs, job, employ"),
    Verb(city_orders.rename, 'rename {city} to "New Town"', "rename"),
    Verb(city_orders.quell, "quell {city} by agreement", "quell"),
    Verb(city_orders.raze, "raze {city}", "raze, burn"),
    Verb(nation_orders.research, "research writing", "research, study, learn"),
    Verb(nation_orders.rates, "rates 30 60 10", "rates, rate"),
    Verb(nation_orders.policy, "policy improving: on", "policy"),
    Verb(partial(nation_orders.setting, "doctrine"), "doctrine everyone", "doctrine"),
    Verb(partial(nation_orders.setting, "captives"), "captives on", "captives"),
    Verb(nation_orders.government, "government monarchy", "government, adopt, revolution"),
    Verb(nation_orders.launch, "launch spaceship", "launch"),
    Verb(nation_orders.start_over, "start over", "start over, restart"),
    Verb(partial(nation_orders.setting, "victory"), "terms vassalage", "terms, victory"),
    Verb(courting.decide, "decide 2", "decide, choose, pick"),
    Verb(foreign_orders.declare_war, "declare war on {nation}", "declare war, war"),
    Verb(
        foreign_orders.propose, "offer {nation}: peace, 50 gold for maps", "offer, propose, trade, give, cede, counter"
    ),
    Verb(foreign_orders.demand, "demand 50 gold from {nation}", "demand, ask, request"),
    Verb(foreign_orders.make, "make peace with {nation}", "make"),
    Verb(foreign_orders.accept, "accept {nation}", "accept"),
    Verb(foreign_orders.decline, "decline {nation}", "decline, reject, refuse, turn down, withdraw offer"),
    Verb(partial(foreign_orders.treaty, Stance.PEACE), "peace with {nation}", "peace"),
    Verb(partial(foreign_orders.treaty, Stance.ALLIANCE), "ally with {nation}", "ally, alliance"),
    Verb(partial(foreign_orders.treaty, Stance.CEASE_FIRE), "cease-fire with {nation}", "ceasefire, cease fire, truce"),
    Verb(
        foreign_orders.renounce,
        "renounce alliance with {nation}",
        "renounce, leave alliance, break alliance, end alliance",
    ),
    Verb(foreign_orders.call, "call {nation} against {third}", "call, summon"),
    Verb(foreign_orders.sue, "sue {nation} for terms", "sue, surrender, capitulate"),
    Verb(foreign_orders.rebel, "rebel against {nation}", "rebel, declare independence"),
    Verb(foreign_orders.liberate, "liberate {nation}", "liberate, free vassal, release vassal, grant independence"),
    Verb(foreign_orders.decree, "decree {nation}: 50 gold", "decree"),
)
_COURTING_VERBS = (
    Verb(courting.bribe, "bribe {town}", "bribe"),
    Verb(courting.propaganda, "propaganda in {town}", "propaganda, spread propaganda"),
    Verb(courting.court, "court House {family} in {town}", "court, woo"),
    Verb(courting.aid, "aid {town}", "aid, send aid"),
    Verb(courting.spy, "spy on {town}: sabotage", "spy, send spy, send a spy"),
    Verb(partial(courting.mission, Mission.EMBASSY), "embassy in {town}", "embassy, open embassy, open an embassy"),
    Verb(partial(courting.mission, Mission.INVESTIGATE), "investigate {town}", "investigate"),
    Verb(partial(courting.mission, Mission.STEAL), "steal from {town}", "steal"),
    Verb(partial(courting.mission, Mission.SABOTAGE), "sabotage {town}", "sabotage"),
    Verb(partial(courting.mission, Mission.INCITE), "incite {town}", "incite"),
)
"""Those that another nation's city may stand before, as in "Athens: bribe"."""
_ACTION_VERBS = (
    Verb(recruiting.commission, "build {city}: market", "build, buy, purchase, produce, commission"),
    Verb(recruiting.commission, "recruit {city}: 3 archers", "recruit, train, raise"),
    Verb(_upgrade, "upgrade {city}: market", "upgrade"),
)
_DUEL_VERBS = (Verb(war_orders.plan, "plan 2: by hand", "plan, battle plan, tactics"),)
_ENDINGS = [tuple(words.split()) for words in ("end", "end turn", "end my turn", "next turn", "done", "ready")]
# Rulesets name their improvements freely, so these verbs find one by how it is drawn.
_WORK_VERBS = {"field": "irrigate, farm, i", "mine": "mine, m", "road": "road, r", "rail": "rail", "fort": "fort"}


@lru_cache(maxsize=16)
def verbs_of(rules: Ruleset) -> dict[str, Verb]:
    """Every verb that a sheet may use in this ruleset. Each improvement's key is one."""
    works = []
    for key, work in rules.improvements.items():
        synonyms = [key.replace("_", " "), work.name.casefold(), *_WORK_VERBS.get(work.look, "").split(", ")]
        reader = partial(army_orders.improve_with, key)
        works.append(Verb(reader, f"{synonyms[0]} 3 at F7", ", ".join(filter(None, synonyms))))
    verbs = (*reversed(works), *_VERBS, *_COURTING_VERBS)
    verbs += (*(_ACTION_VERBS if rules.actions else ()), *(_DUEL_VERBS if rules.duel else ()))
    return {synonym: verb for verb in verbs for synonym in verb.synonyms.split(", ")}


def read(view: View, line: str) -> Reading | Refusal | None:
    """None for a line that holds no order: a blank one, a comment or a code fence."""
    if len(line) > LONGEST_LINE:
        return Refusal(f"A line takes at most {LONGEST_LINE} characters, and this has {len(line):,}. Shorten it.")
    try:
        return _order(view, phrase) if (phrase := phrase_of(line)) else None
    except RefusedError as refused:
        return Refusal(str(refused))


def _verb(view: View, phrase: Phrase) -> tuple[Verb, Phrase] | None:
    phrase, verbs = phrase.past("set", "change"), verbs_of(view.rules)
    if phrase[:2].keys == ("build", "city") and army_words(phrase[2:].past("with")):
        return verbs["found"], phrase[2:]
    for size in (3, 2, 1):
        if len(phrase) >= size and (verb := verbs.get(" ".join(phrase[:size].keys))):
            return verb, phrase[size:].past()
    return None


def _order(view: View, phrase: Phrase) -> Reading:
    if opening := _verb(view, phrase):
        return _completed(view, *opening)
    # A bare number before a whole order counts the list; otherwise it is the army that acts.
    if phrase[:1].number() is not None and (opening := _verb(view, phrase[1:])):
        with suppress(RefusedError):
            return _completed(view, *opening)
    for size in range(1, min(len(phrase), LONGEST_NAME + 1)):
        subject = phrase[:size]
        if not (opening := _verb(view, phrase[size:])):
            continue
        verb, rest = opening
        courted = verb in _COURTING_VERBS and names.cities_called(view, subject.text, foreign=True)
        if courted or army_words(subject) == size or is_city(view, subject):
            return _completed(view, verb, subject + COLON + rest)
    raise RefusedError(_no_such_order(view, phrase))


def _completed(view: View, verb: Verb, rest: Phrase) -> Reading:
    try:
        return verb.read(view, rest)
    except MalformedError:
        raise RefusedError(f"That order is written like this: {_example(view, verb)}") from None


def _example(view: View, verb: Verb) -> str:
    city = next((city.name for city in view.cities.values()), "Rome")
    others = (standing.name for number, standing in view.standings.items() if number != view.nation.id)
    nation, third = next(others, "Greeks"), next(others, "Zulus")
    town = max(view.foreign_cities.values(), key=lambda town: bool(town.families), default=None)
    family = town.families[0].name if town and town.families else "Varro"
    return verb.example.format(city=city, nation=nation, third=third, town=town.name if town else city, family=family)


def _no_such_order(view: View, phrase: Phrase) -> str:
    if phrase.keys in _ENDINGS:
        return "A sheet only gives orders. To end your turn, press End turn or Ready in the council."
    verbs = verbs_of(view.rules)
    subject, deed = phrase.cut(":")
    if deed and (army_words(subject) == len(subject) or is_city(view, subject)):
        phrase = deed
    elif deed and _verb(view, deed):
        names.city(view, subject.text)
    word = phrase[:1].text
    if guess := names.nearest(word, (synonym for synonym in verbs if len(synonym) > 2)):
        return f"No order begins with {names.echo(word)}. Did you mean {guess}? Example: {_example(view, verbs[guess])}"
    return f"No order begins with {names.echo(word)}. Begin with a verb such as march, found, build or research."
