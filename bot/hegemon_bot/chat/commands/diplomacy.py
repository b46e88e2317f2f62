"""/diplomacy: deals, letters, war and subjects. `spying` adds the spies."""

from collections.abc import Callable
from functools import partial
from typing import Literal

from discord import app_commands
from discord.app_commands import Choice, Range

from hegemon_bot.campaigns.errors import CampaignError
from hegemon_bot.campaigns.orders.letters import LONGEST_LETTER
from hegemon_bot.chat.client import Interaction
from hegemon_bot.chat.commands.common import (
    Autocomplete,
    Suggestions,
    Typed,
    council_here,
    give,
    open_screen,
    suggesting,
)
from hegemon_bot.chat.council.foreign import letters, offers, relations, subjects
from hegemon_bot.chat.council.foreign.bargaining import bargain
from hegemon_bot.chat.council.foreign.common import RELATIONS, obstacle, others, player_of
from hegemon_bot.chat.council.foreign.confirmations import Resolve, weighing
from hegemon_bot.chat.council.presses import perform
from hegemon_bot.chat.council.session import Council
from hegemon_bot.chat.council.steps import Sequel, Step, handler_of
from hegemon_bot.chat.pages import MOST_OPTIONS, clip
from hegemon_engine.core.numbers import UNIT
from hegemon_engine.model.base import NationId
from hegemon_engine.model.deals import Deal, Pledge, Proposal, Propose
from hegemon_engine.model.diplomacy import CallAlly, DeclareWar, Renounce, Stance
from hegemon_engine.model.nations import SetPolicy
from hegemon_engine.model.subjects import Decree, Liberate, Rebel, Sue
from hegemon_engine.notation import names
from hegemon_engine.rules.changes import RefusedError
from hegemon_engine.rules.deals import MOST_GOODS, offer_from, rejection
from hegemon_engine.rules.diplomacy import nation_name, treaty_with
from hegemon_engine.view import View
from hegemon_renderer.words.standings import relation_text

group = app_commands.Group(name="diplomacy", description="Deals, letters, war, subjects and spies.")

Amount = Range[int, 1, MOST_GOODS // UNIT]
NATION = "Which nation"


def _nations(fits: Callable[[Council, NationId], object]) -> Autocomplete:
    async def autocomplete(interaction: Interaction, typed: str) -> list[Choice[str]]:
        try:
            council = await council_here(interaction)
        except CampaignError:
            return []
        view, choices = council.view, []
        for nation in others(view):
            name = view.standings[nation].name
            shown = " · ".join(filter(None, (name, player_of(council, nation), relation_text(view, nation))))
            if names.bare(typed) in names.bare(shown) and fits(council, nation):
                choices.append(Choice(name=clip(shown, 100), value=name))
        return choices[:MOST_OPTIONS]

    return autocomplete


def _open_to(order: Callable[[NationId], Resolve | Decree]) -> Autocomplete:
    return _nations(lambda council, nation: not obstacle(council.view, order(nation)))


_anyone = _nations(lambda *_: True)
_enemies = _nations(lambda council, nation: treaty_with(council.view, nation) is Stance.WAR)
_allies = _nations(lambda council, nation: treaty_with(council.view, nation) is Stance.ALLIANCE)
_offerers = _nations(lambda council, nation: nation in council.sitting.mail.received)


@suggesting
def _goods(view: View, _: object) -> Suggestions:
    return ((good.capitalize(), good) for good in view.rules.stocks)


def _good(view: View, typed: str) -> str:
    return names.choice(typed, "good", {good: good for good in view.rules.stocks})


async def _do(interaction: Interaction, nation: str, step: Callable[[NationId], Step]) -> None:
    """A deed that belongs to no turn, so the player need not have seen this one."""

    async def act(council: Council) -> Sequel:
        council.here, deed = RELATIONS, step(names.nation(council.view, nation))
        sequel: Sequel = await handler_of(deed).run(council, deed)
        return sequel

    await perform(await council_here(interaction), act)


@group.command()
@app_commands.describe(nation="One nation, if not all")
@app_commands.autocomplete(nation=_anyone)
async def show(interaction: Interaction, nation: Typed | None = None) -> None:
    """See your relations, and the offers and letters that wait."""
    await open_screen(interaction, lambda view: relations.dealings(names.nation(view, nation)) if nation else RELATIONS)


@group.command()
@app_commands.describe(nation=NATION)
@app_commands.autocomplete(nation=_anyone)
async def deal(interaction: Interaction, nation: Typed) -> None:
    """Draw up a deal: a treaty, goods, technologies, maps, cities and more."""
    await open_screen(interaction, lambda view: bargain(names.nation(view, nation)))


@group.command()
@app_commands.describe(nation=NATION, treaty="What to offer")
@app_commands.autocomplete(nation=_anyone)
async def offer(interaction: Interaction, nation: Typed, treaty: Literal["peace", "cease-fire", "alliance"]) -> None:
    """Offer a treaty, with no other terms."""
    await give(interaction, lambda view: Propose(names.nation(view, nation), Deal(Stance(treaty.replace("-", "_")))))


@group.command()
@app_commands.describe(nation=NATION, good="What to demand", amount="How much")
@app_commands.autocomplete(nation=_anyone, good=_goods)
async def demand(interaction: Interaction, nation: Typed, good: Typed, amount: Amount) -> None:
    """Demand goods, for nothing in return."""

    def read(view: View) -> Propose:
        return Propose(names.nation(view, nation), Deal(take=Pledge(goods=((_good(view, good), amount * UNIT),))))

    await give(interaction, read)


@group.command()
@app_commands.describe(nation="Whose offer")
@app_commands.autocomplete(nation=_offerers)
async def answer(interaction: Interaction, nation: Typed) -> None:
    """Read an offer, and accept or counter it."""
    await open_screen(interaction, lambda view: relations.dealings(_offer_of(view, nation).sender))


@group.command()
@app_commands.describe(nation="Whose offer")
@app_commands.autocomplete(nation=_offerers)
async def decline(interaction: Interaction, nation: Typed) -> None:
    """Turn an offer down."""
    await give(interaction, lambda view: rejection(_offer_of(view, nation)))


def _offer_of(view: View, typed: str) -> Proposal:
    nation = names.nation(view, typed)
    if not (found := offer_from(view, nation)):
        raise RefusedError(f"No offer of the {nation_name(view, nation)} waits. /diplomacy deal makes one of your own.")
    return found


@group.command()
@app_commands.describe(nation=NATION, text="What to say. Without it, a form opens")
@app_commands.autocomplete(nation=_nations(lambda council, nation: player_of(council, nation) is not None))
async def letter(interaction: Interaction, nation: Typed, text: Range[str, 1, LONGEST_LETTER] | None = None) -> None:
    """Write to another player, in private."""

    async def send(council: Council, text: str) -> Step:
        council.here = RELATIONS
        return await letters.send(council, names.nation(council.view, nation), text)

    if text is None:
        await _do(interaction, nation, letters.write)
    else:
        await perform(await council_here(interaction), partial(send, text=text))


@group.command()
@app_commands.describe(nation=NATION)
@app_commands.autocomplete(nation=_nations(lambda council, nation: nation not in council.sitting.mail.blocked))
async def block(interaction: Interaction, nation: Typed) -> None:
    """Stop a nation's letters and offers. It is not told."""
    await _do(interaction, nation, lambda other: offers.block(other, True))


@group.command()
@app_commands.describe(nation=NATION)
@app_commands.autocomplete(nation=_nations(lambda council, nation: nation in council.sitting.mail.blocked))
async def unblock(interaction: Interaction, nation: Typed) -> None:
    """Take a nation's letters and offers again."""
    await _do(interaction, nation, lambda other: offers.block(other, False))


@group.command()
@app_commands.describe(nation="On whom")
@app_commands.autocomplete(nation=_open_to(DeclareWar))
async def war(interaction: Interaction, nation: Typed) -> None:
    """Declare war, or answer an ally's call. You see its cost first."""
    await open_screen(interaction, lambda view: weighing(DeclareWar(names.nation(view, nation))))


@group.command()
@app_commands.describe(nation="Which ally")
@app_commands.autocomplete(nation=_open_to(Renounce))
async def leave(interaction: Interaction, nation: Typed) -> None:
    """Leave an alliance."""
    await open_screen(interaction, lambda view: weighing(Renounce(names.nation(view, nation))))


@group.command()
@app_commands.describe(ally="Whom to call", enemy="Against whom")
@app_commands.autocomplete(ally=_allies, enemy=_enemies)
async def call(interaction: Interaction, ally: Typed, enemy: Typed) -> None:
    """Call an ally into one of your wars."""
    await give(interaction, lambda view: CallAlly(names.nation(view, ally), names.nation(view, enemy)))


@group.command()
@app_commands.describe(nation="The victor")
@app_commands.autocomplete(nation=_open_to(Sue))
async def sue(interaction: Interaction, nation: Typed) -> None:
    """Give up a war. You see the victor's terms first."""
    await open_screen(interaction, lambda view: weighing(Sue(names.nation(view, nation))))


@group.command(name="subjects")
@app_commands.describe(terms="What becomes of the nations that you defeat")
async def show_subjects(
    interaction: Interaction, terms: Literal["tribute", "vassalage", "destruction"] | None = None
) -> None:
    """See your subjects, or set your terms of victory."""
    if terms:
        await give(interaction, lambda _: SetPolicy("victory", terms))
    else:
        await open_screen(interaction, subjects.subjects())


@group.command()
@app_commands.describe(
    vassal="Whom to command",
    duty="What they must do. Without it, a menu opens",
    enemy="For a war, against whom",
    good="For goods, which",
    amount="For goods, how much",
)
@app_commands.autocomplete(vassal=_open_to(lambda nation: Decree(nation, "army")), enemy=_enemies, good=_goods)
async def decree(
    interaction: Interaction,
    vassal: Typed,
    duty: Literal["army", "goods", "war"] | None = None,
    enemy: Typed | None = None,
    good: Typed | None = None,
    amount: Amount | None = None,
) -> None:
    """Have a vassal send soldiers or goods, or join a war."""

    def read(view: View) -> Decree:
        nation = names.nation(view, vassal)
        if duty == "army":
            return Decree(nation, "army")
        if duty != "goods" and enemy:
            return Decree(nation, "war", names.nation(view, enemy))
        if duty != "war" and good and amount:
            return Decree(nation, "goods", good=_good(view, good), amount=amount * UNIT)
        raise RefusedError("A decree of war needs its enemy option, and one of goods needs good and amount.")

    if duty or enemy or good or amount:
        await give(interaction, read)
    else:
        await open_screen(interaction, lambda view: subjects.subject(names.nation(view, vassal)))


@group.command()
@app_commands.describe(nation="Which subject")
@app_commands.autocomplete(nation=_open_to(Liberate))
async def release(interaction: Interaction, nation: Typed) -> None:
    """Set a subject free."""
    await open_screen(interaction, lambda view: weighing(Liberate(names.nation(view, nation))))


@group.command()
async def rebel(interaction: Interaction) -> None:
    """Rise against your overlord. You see what it takes first."""

    def step(view: View) -> Step:
        return weighing(Rebel(yoke.overlord)) if (yoke := view.nation.subjection) else subjects.overlord()

    await open_screen(interaction, step)
