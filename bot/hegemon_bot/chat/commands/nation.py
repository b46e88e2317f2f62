"""/nation and /research: the orders for the whole nation."""

from typing import Any, TypeAlias

from discord import app_commands

from hegemon_bot.chat.client import Interaction
from hegemon_bot.chat.commands.common import Suggestions, Typed, give, open_screen, suggesting
from hegemon_bot.chat.commands.suggestions import PLACE, own_places
from hegemon_bot.chat.council.domestic.government import open_to
from hegemon_bot.chat.council.domestic.nation import nation as nation_page
from hegemon_bot.chat.council.domestic.research import research as research_page
from hegemon_bot.chat.council.military import defence, rallying
from hegemon_engine.core.numbers import figure
from hegemon_engine.model.base import FREE
from hegemon_engine.model.captives import Ransom, Release
from hegemon_engine.model.nations import ChangeGovernment, Launch, Rates, SetPolicy, SetRates
from hegemon_engine.model.recruiting import Rally
from hegemon_engine.model.research import Research
from hegemon_engine.model.revolts import StartOver
from hegemon_engine.notation import names
from hegemon_engine.rules.captives import ransom_for
from hegemon_engine.rules.changes import RefusedError
from hegemon_engine.rules.diplomacy import nation_name
from hegemon_engine.rules.nations import policy_choices
from hegemon_engine.rules.research import path_to
from hegemon_engine.view import View
from hegemon_renderer.words.government import policy_name, setting_meaning, setting_name
from hegemon_renderer.words.names import counted, persons
from hegemon_renderer.words.research import opens
from hegemon_renderer.words.warfare import under_doctrine

group = app_commands.Group(name="nation", description="Your treasury, rates, government and policies.")
research_group = app_commands.Group(name="research", description="What your nation learns.")

Share: TypeAlias = app_commands.Range[int, 0, 100]


def _policy(view: View, typed: str) -> str:
    policies = policy_choices(view.rules)
    return names.choice(typed, "policy", {name: key for key in policies for name in (key, policy_name(key))})


@suggesting
def _unknown_technologies(view: View, _: object) -> Suggestions:
    """The nearest first."""
    rules = view.rules
    steps = {key: len(path) for key in rules.technologies if (path := path_to(rules, view.nation, key))}
    for key in sorted(steps, key=steps.__getitem__):
        yield f"{rules.technologies[key].name} · {counted(steps[key], 'step')} · {opens(rules, key)}", key


@suggesting
def _governments(view: View, _: object) -> Suggestions:
    return ((view.rules.governments[key].name, key) for key in open_to(view))


@suggesting
def _policies(view: View, _: object) -> Suggestions:
    for key in policy_choices(view.rules):
        yield f"{policy_name(key)} · now {setting_name(view.rules, key, getattr(view.nation.policies, key))}", key


@suggesting
def _settings(view: View, given: Any) -> Suggestions:
    rules, key = view.rules, _policy(view, given.policy or "")
    for value in policy_choices(rules)[key]:
        yield f"{setting_name(rules, key, value)} · {setting_meaning(rules, key, value)}", value


@suggesting
def _doctrines(view: View, _: object) -> Suggestions:
    doctrines = view.rules.militia.doctrines if view.rules.militia else {}
    return ((f"{each.name} · {under_doctrine(view, key)}", key) for key, each in doctrines.items())


@suggesting
def _captive_nations(view: View, _: object) -> Suggestions:
    for nation, people in view.nation.captives.items():
        yield f"{nation_name(view, nation)} · {persons(people)}", nation_name(view, nation)


@suggesting
def _captors(view: View, _: object) -> Suggestions:
    for nation, people in view.held.items():
        price = figure(ransom_for(view.rules, people))
        yield f"{nation_name(view, nation)} · {persons(people)} for {price} gold", nation_name(view, nation)


def _people(view: View, typed: str) -> int:
    """Captives may also be of the free peoples, who are no nation."""
    return FREE if names.matches(typed, [(nation_name(view, FREE), FREE)]) else names.nation(view, typed)


@research_group.command(name="show")
async def show_research(interaction: Interaction) -> None:
    """What you are learning, and what you could."""
    await open_screen(interaction, research_page())


@research_group.command()
@app_commands.describe(technology="Near or far: what it needs is learnt on the way")
@app_commands.autocomplete(technology=_unknown_technologies)
async def goal(interaction: Interaction, technology: Typed) -> None:
    """Aim for a technology."""

    def order(view: View) -> Research:
        if not view.rules.technologies:
            raise RefusedError(f"{view.rules.name} has no technologies. /research show has what can be learnt.")
        return Research(names.technology(view, technology))

    await give(interaction, order)


@group.command()
async def show(interaction: Interaction) -> None:
    """Your stocks, budget, government and score."""
    await open_screen(interaction, nation_page())


@group.command()
@app_commands.describe(tax="Percent for gold", science="Percent for research", luxury="Percent for mood; else the rest")
async def rates(interaction: Interaction, tax: Share, science: Share, luxury: Share | None = None) -> None:
    """Divide your trade. This dismisses the steward."""
    split = Rates(tax, science, max(0, 100 - tax - science) if luxury is None else luxury)
    await give(interaction, lambda _: SetRates(split))


@group.command()
@app_commands.describe(government="One that you have the technology for")
@app_commands.autocomplete(government=_governments)
async def government(interaction: Interaction, government: Typed) -> None:
    """Change government, at the cost of a turn of anarchy."""
    await give(interaction, lambda view: ChangeGovernment(names.government(view, government)))


@group.command()
@app_commands.describe(policy="What runs by itself", setting="How it runs")
@app_commands.autocomplete(policy=_policies, setting=_settings)
async def policy(interaction: Interaction, policy: Typed, setting: Typed) -> None:
    """Set a policy for the whole nation."""

    def order(view: View) -> SetPolicy:
        key = _policy(view, policy)
        values = policy_choices(view.rules)[key]
        settings = {name: value for value in values for name in (setting_name(view.rules, key, value), value)}
        return SetPolicy(key, names.choice(setting, f"{key} setting", settings))

    await give(interaction, order)


@group.command()
@app_commands.describe(doctrine="Who is trained to defend your cities. Leave it out to compare them")
@app_commands.autocomplete(doctrine=_doctrines)
async def doctrine(interaction: Interaction, doctrine: Typed | None = None) -> None:
    """Choose the number, skill and cost of your militia."""

    def order(view: View) -> SetPolicy:
        if not view.rules.militia:
            raise RefusedError(f"{view.rules.name} has no militia.")
        return SetPolicy("doctrine", names.entry(doctrine or "", "doctrine", view.rules.militia.doctrines))

    await (give(interaction, order) if doctrine else open_screen(interaction, defence.military()))


@group.command()
@app_commands.describe(at=f"{PLACE}. Leave it out to point on the map, or to clear it")
@app_commands.autocomplete(at=own_places)
async def rally(interaction: Interaction, at: Typed | None = None) -> None:
    """Set where all your new soldiers march."""
    if at:
        await give(interaction, lambda view: Rally(None, names.tile(view, at)))
    else:
        await open_screen(interaction, rallying.rally(rallying.NATION))


@group.command()
async def captives(interaction: Interaction) -> None:
    """See whom you hold and who holds your people, and choose whether to take captives."""
    await open_screen(interaction, defence.captives())


@group.command()
@app_commands.describe(nation="Whose people they are")
@app_commands.autocomplete(nation=_captive_nations)
async def release(interaction: Interaction, nation: Typed) -> None:
    """Free the captives that you hold of a nation."""
    await give(interaction, lambda view: Release(_people(view, nation)))


@group.command()
@app_commands.describe(nation="Who holds them")
@app_commands.autocomplete(nation=_captors)
async def ransom(interaction: Interaction, nation: Typed) -> None:
    """Buy back your people. Their captor cannot refuse."""
    await give(interaction, lambda view: Ransom(_people(view, nation)))


@group.command()
async def launch(interaction: Interaction) -> None:
    """Launch your finished spaceship."""
    await give(interaction, lambda _: Launch())


@group.command(name="start-over")
async def start_over(interaction: Interaction) -> None:
    """Begin again on free land after your nation has fallen."""
    await give(interaction, lambda _: StartOver())
