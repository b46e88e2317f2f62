"""What duels and rounds share when they are commanded by hand. Each press carries its number, and so counts once."""

from discord import ButtonStyle

from hegemon_bot.campaigns.errors import StaleStrikeError
from hegemon_bot.campaigns.workers import jobs
from hegemon_bot.chat.council.session import Council
from hegemon_bot.chat.council.steps import HOME, Step, deed
from hegemon_bot.chat.markdown import escape, markdown
from hegemon_bot.chat.pages import Page, row
from hegemon_engine.model.battle import Battle, Choice, NeedsChoice
from hegemon_engine.rules.changes import RefusedError
from hegemon_renderer.words.battles import battle_report
from hegemon_renderer.words.names import place


def plays_alone(council: Council) -> bool:
    """Only then does a turn stop for a battle."""
    return council.sitting.campaign.stops_for_battles


def interrupted(council: Council) -> Page:
    if council.sitting.campaign.sealed:
        state, way_on = "Your strike is recorded, and is being played out.", council.button("Look again", HOME)
    else:
        state = "The battle could not be played on, but every order and strike is kept. The bot's log has the cause."
        way_on = council.button("Try again", _resume(), ButtonStyle.primary)
    return council.page(f"## ⚔️ In battle\n{state}", row(way_on), back=None)


def choices_made(council: Council) -> int:
    return len(jobs.strikes_in(council.sitting.campaign.strikes))


def require_battle(council: Council) -> None:
    if not council.sitting.campaign.in_battle:
        raise RefusedError("No battle waits for you.")


@deed("duel-finish")
async def finish(council: Council, number: int) -> Step:
    await choose(council, number, Choice())
    return HOME


@deed("duel-resume")
async def _resume(council: Council) -> Step:
    campaign = council.sitting.campaign
    await council.campaigns.turns.resume_battle(campaign.id, council.interaction.user.id, campaign.revision)
    await council.await_turn()
    return HOME


async def choose(council: Council, number: int, choice: Choice) -> bool:
    """True if the strike was made, and the same battle waits for another."""
    before, turns = council.sitting.campaign, council.campaigns.turns
    try:
        await turns.strike(before.id, council.interaction.user.id, before.revision, number, choice)
    except StaleStrikeError as stale:
        council.tell(f"↩️ {stale}")
        await council.await_turn()
        return False
    await council.await_turn()
    after = council.sitting.campaign
    fought, following = jobs.battle_in(before.battle), jobs.battle_in(after.battle)
    if fought and after.revision != before.revision:
        events = await council.campaigns.desk.events(council.sitting)
        for battle in [each for each in events if isinstance(each, Battle) and each.tile == fought.tile][-1:]:
            council.tell(f"⚔️ {markdown(battle_report(council.view, battle).verdict)}")
    elif fought and following:
        if following.tile == fought.tile and _progress(following) > _progress(fought):
            return True
        where = escape(place(council.view, fought.tile))
        council.tell(f"⚔️ The battle at **{where}** is over, and will be in the turn's report. Another begins.")
    return False


def _progress(need: NeedsChoice) -> int:
    return need.lull.round if need.lull else len(need.blows)
