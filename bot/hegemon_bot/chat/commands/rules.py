"""/rules: the encyclopedia of the game that the person is in or looking on at, or else of the default ruleset."""

from discord import app_commands
from discord.app_commands import Choice

from hegemon_bot.campaigns.errors import CampaignError
from hegemon_bot.chat.client import Interaction
from hegemon_bot.chat.commands.common import Typed, open_screen
from hegemon_bot.chat.council.domestic import rules as book
from hegemon_bot.chat.pages import MOST_OPTIONS, clip
from hegemon_engine.notation.names import bare
from hegemon_engine.rules.changes import RefusedError
from hegemon_renderer.words.encyclopedia import find_topic, topics


async def _topics(interaction: Interaction, typed: str) -> list[Choice[str]]:
    campaign_id, _ = await book.game_to_read(interaction)
    wanted, known = bare(typed), topics(await book.rules_of(interaction, campaign_id))
    fitting = [topic for topic in known if wanted in bare(f"{topic.title} {topic.kind}")]
    fitting.sort(key=lambda topic: not bare(topic.title).startswith(wanted))
    return [Choice(name=clip(f"{each.title} ({each.kind})", 100), value=each.key) for each in fitting[:MOST_OPTIONS]]


@app_commands.command()
@app_commands.describe(topic="A building, troop, technology or idea, such as Granary or Growth")
@app_commands.autocomplete(topic=_topics)
async def rules(interaction: Interaction, topic: Typed | None = None) -> None:
    """Look anything up in the rules of your game."""
    campaign_id, begun = await book.game_to_read(interaction)
    try:
        step = book.rules_on(find_topic(await book.rules_of(interaction, campaign_id), topic).key if topic else "")
    except RefusedError as refused:
        raise CampaignError(f"{refused} /rules alone lists every topic.") from None
    await (open_screen(interaction, step) if begun else book.show_alone(interaction, campaign_id, step))
