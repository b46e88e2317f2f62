"""Orders in words, and their confirmations."""

from collections.abc import Callable
from itertools import groupby
from typing import Any

from hegemon_engine.core.numbers import listing
from hegemon_engine.model import (
    armies,
    captives,
    cities,
    commanders,
    deals,
    diplomacy,
    incidents,
    loyalty,
    nations,
    production,
    razing,
    recruiting,
    research,
    revolts,
    settlers,
    sieges,
    spies,
    subjects,
    transport,
)
from hegemon_engine.model.armies import ArmyOrder
from hegemon_engine.model.orders import Order
from hegemon_engine.rules.armies import enemies_at
from hegemon_engine.rules.commanders import grounds_of
from hegemon_engine.rules.deals import offer_from
from hegemon_engine.rules.order_previews import Preview
from hegemon_engine.ruleset.warfare import Domain
from hegemon_engine.view import View
from hegemon_renderer.words.activity import army_domain, tile_work, turn_called
from hegemon_renderer.words.deals import bargain, duty_of, proposing
from hegemon_renderer.words.forces import armoury_words, plan_words
from hegemon_renderer.words.government import setting_name
from hegemon_renderer.words.names import army_called, goods, people, persons, place, soldiers, split_of
from hegemon_renderer.words.spans import Part, Text, sentence, strong, text
from hegemon_renderer.words.spies import MISSIONS

_OPEN_ENDED = (deals.Propose, deals.Decline, diplomacy.CallAlly, subjects.Decree, subjects.Rebel, loyalty.Propaganda)
"""Orders that only begin something, so that no turn can be given for them."""


def describe(view: View, order: Order) -> Text:
    """A phrase with no full stop, as in "Army 2: march to K12". The view may be from before the order or after it."""
    deed = _DEEDS[type(order)](view, order)
    if isinstance(order, ArmyOrder):
        return text(strong(army_called(view, order.army)), ": ", deed)
    if (city := getattr(order, "city", None)) is not None:
        renamed = isinstance(order, cities.Rename) and place(view, city) == order.name
        return text(strong(view.grid.label(city) if renamed else place(view, city)), ": ", deed)
    return sentence(deed, end="")


def confirmation(view: View, order: Order, preview: Preview) -> Text:
    """The order, what it costs, when it will be done, the odds of any battle, what it replaces and any warning."""
    facts = [sentence(describe(view, order))]
    if cost := goods(preview.cost):
        facts.append(sentence(f"costs {cost}"))
    if preview.done is not None and not isinstance(order, _OPEN_ENDED):
        facts.append(sentence(f"{ending(order)} {turn_called(view, preview.done)}"))
    if preview.odds is not None:
        facts.append(text(f"{_stakes(order)}: ", strong(f"{preview.odds}%"), "."))
    if preview.replaces:
        facts.append(text("Replaces: ", _DEEDS[type(preview.replaces)](view, preview.replaces), "."))
    if preview.note:
        facts.append(text(preview.note))
    if preview.warning:
        facts.append(text("⚠️ ", preview.warning))
    return text(facts[0], *(text(" ", fact) for fact in facts[1:]))


def _stakes(order: Order) -> str:
    if isinstance(order, spies.Spy):
        return "Chance of success"
    if isinstance(order, transport.Sortie):
        return "Chance that the enemy comes off worse"
    return "Chance of victory in the assault" if isinstance(order, sieges.Besiege) else "Chance of victory"


def ending(order: Order) -> str:
    """What an order does in the turn that its preview gives."""
    journeys = armies.March | armies.Pursue | armies.Pillage | settlers.Join
    others: dict[type[Order], str] = {
        sieges.Besiege: "assaults",
        transport.Board: "aboard",
        transport.Disembark: "lands",
    }
    return "arrives" if isinstance(order, journeys) else others.get(type(order), "done")


def _march(view: View, order: armies.March) -> str:
    ways = {Domain.LAND: "march to", Domain.SEA: "sail to", Domain.AIR: "fly to"}
    verb = "attack" if enemies_at(view, order.tile) else ways[army_domain(view, order.army)]
    return f"{verb} {place(view, order.tile)}"


def _split(view: View, order: armies.Split) -> str:
    leaving = listing(soldiers(view.rules, troop, count) for troop, count in order.troops)
    return f"detach {leaving} as number {order.into}"


def _build(view: View, order: production.Build) -> str:
    runs = ((view.rules.items[item].name, len(list(run))) for item, run in groupby(order.items))
    names = [name + f" ×{times}" * (times > 1) for name, times in runs]
    return f"build {', then '.join(names)}" if names else "clear the queue"


def _focus(view: View, order: cities.SetFocus) -> str:
    return f"govern for {view.rules.focuses[order.focus].name}" if order.focus else "follow the national focus"


def _jobs(view: View, order: cities.SetJobs) -> str:
    posts = listing(f"{p.amount:,}{'%' if p.share else ''} {view.rules.jobs[p.job].name}" for p in order.posts)
    return f"employ {posts}" if posts else "leave all jobs to the governor"


def _quell(view: View, order: revolts.Quell) -> str:
    return "crush the revolt by force" if order.remedy is revolts.Remedy.FORCE else "settle the revolt by agreement"


def _policy(view: View, order: nations.SetPolicy) -> Text:
    return text(f"set the {order.policy} policy to ", strong(setting_name(view.rules, order.policy, order.value)))


def _entrench(view: View, order: commanders.Entrench) -> str:
    city = grounds_of(view, view.armies[order.army]) if order.army in view.armies else None
    return f"raise the next fortification{f' of {city.name}' if city else ''}"


def _rally(view: View, order: recruiting.Rally) -> str:
    if order.tile is None:
        return "clear the nation's rally point" if order.city is None else "clear its rally point"
    return f"rally {'all ' * (order.city is None)}new soldiers at {place(view, order.tile)}"


def _armoury(view: View, order: recruiting.SetArmoury) -> str:
    return f"set the armoury to {armoury_words(view.rules, order.kit)}"


def _commission(view: View, order: recruiting.Commission) -> str:
    if troop := view.rules.troops.get(order.item):
        return f"recruit {soldiers(view.rules, order.item, troop.size)}"
    building = view.rules.structures[order.item]
    return f"{'upgrade to' if building.upgrades else 'build'} {building.name}"


def _propose(view: View, order: deals.Propose) -> Text:
    other = people(view, order.nation)
    if (offer := offer_from(view, order.nation)) and offer.deal.answers(order.deal):
        return text("accept ", bargain(view, order.deal, " with ", other))
    return proposing(view, order.deal, other)


def _decline(view: View, order: deals.Decline) -> Text:
    other = people(view, order.nation)
    if not offer_from(view, order.nation) and any(offer.receiver == order.nation for offer in view.proposals):
        return text("withdraw your offer to ", other)
    return text("turn down the offer of ", other)


def _sue(view: View, order: subjects.Sue) -> Text:
    terms = view.standings[order.nation].terms
    return text("sue ", people(view, order.nation), " for terms", f", which are {terms}" * bool(terms))


def _call(view: View, order: diplomacy.CallAlly) -> Text:
    return text("call ", people(view, order.nation), " to war against ", people(view, order.enemy))


def _aid(view: View, order: loyalty.Aid) -> str:
    quest = view.quests.get(order.city)
    return f"send the {quest.good if quest and quest.good else 'goods'} that it asks for"


def _decide(view: View, order: incidents.Decide) -> Part:
    incident = view.rules.incidents[view.nation.dilemma.incident] if view.nation.dilemma else None
    if not incident or not 0 <= order.option < len(incident.options):
        return f"take choice {order.option + 1}"
    return text(strong(incident.name), f": “{incident.options[order.option].name}”")


_DEEDS: dict[type[Order], Callable[[View, Any], Part]] = {
    armies.March: _march,
    armies.Pursue: lambda view, order: f"pursue the enemy at {place(view, order.tile)}",
    armies.Strike: lambda view, order: f"launch a nuclear strike on {place(view, order.tile)}",
    armies.Fortify: lambda view, order: "fortify",
    armies.Halt: lambda view, order: "halt",
    armies.Explore: lambda view, order: "explore",
    armies.Split: _split,
    armies.Merge: lambda view, order: f"merge into {army_called(view, order.into)}",
    armies.Disband: lambda view, order: "disband",
    armies.Sentry: lambda view, order: "stand sentry",
    armies.Patrol: lambda view, order: f"patrol to {place(view, order.tile)} and back",
    armies.Pillage: lambda view, order: f"pillage {place(view, order.tile)}",
    armies.SetPlan: lambda view, order: f"in battle, {plan_words(view.rules, order.plan)}",
    sieges.Besiege: lambda view, order: f"besiege {place(view, order.tile)}",
    transport.Board: lambda view, order: f"board {army_called(view, order.fleet)}",
    transport.Disembark: lambda view, order: f"land its troops at {place(view, order.tile)}",
    transport.Sortie: lambda view, order: f"fly a sortie against {place(view, order.tile)}",
    recruiting.Refill: lambda view, order: "refill its ranks",
    recruiting.Upgrade: lambda view, order: "upgrade its outdated troops",
    commanders.Appoint: lambda view, order: "appoint a commander",
    commanders.Entrench: _entrench,
    recruiting.SetArmoury: _armoury,
    recruiting.Rally: _rally,
    recruiting.Commission: _commission,
    captives.Release: lambda view, order: text("free the captives taken from ", people(view, order.nation)),
    captives.Ransom: lambda view, order: text("ransom your people from ", people(view, order.nation)),
    settlers.Found: lambda view, order: f"found {order.name or 'a city'} at {view.grid.label(order.tile)}",
    settlers.Improve: lambda view, order: tile_work(view, order.improvement, order.tile),
    settlers.Automate: lambda view, order: "improve the land automatically",
    settlers.Join: lambda view, order: f"settle in {place(view, order.city)}",
    settlers.Gather: lambda view, order: f"take on {persons(order.people)}",
    production.Build: _build,
    production.Buy: lambda view, order: f"buy {view.rules.items[order.item].name}",
    cities.SetFocus: _focus,
    cities.SetJobs: _jobs,
    cities.Rename: lambda view, order: f"rename to {order.name}",
    revolts.Quell: _quell,
    razing.Raze: lambda view, order: "raze the city",
    research.Research: lambda view, order: text("research ", strong(view.rules.technologies[order.goal].name)),
    nations.SetRates: lambda view, order: f"set the rates to {split_of(order.rates)}",
    nations.SetPolicy: _policy,
    nations.ChangeGovernment: lambda view, order: text("adopt ", strong(view.rules.governments[order.government].name)),
    nations.Launch: lambda view, order: "launch the spaceship",
    revolts.StartOver: lambda view, order: "start over on free land",
    diplomacy.DeclareWar: lambda view, order: text("declare war on ", people(view, order.nation)),
    deals.Propose: _propose,
    deals.Decline: _decline,
    diplomacy.Renounce: lambda view, order: text("leave your alliance with ", people(view, order.nation)),
    diplomacy.CallAlly: _call,
    subjects.Sue: _sue,
    subjects.Rebel: lambda view, order: text("rebel against ", people(view, order.nation)),
    subjects.Liberate: lambda view, order: text("set ", people(view, order.nation), " free"),
    subjects.Decree: lambda view, order: text("decree that ", people(view, order.nation), " ", duty_of(view, order)),
    loyalty.Bribe: lambda view, order: "bribe its governors",
    loyalty.Propaganda: lambda view, order: "spread propaganda",
    loyalty.Court: lambda view, order: f"send a gift to House {order.family}",
    loyalty.Aid: _aid,
    spies.Spy: lambda view, order: f"send a spy to {MISSIONS[order.mission]}",
    incidents.Decide: _decide,
}
