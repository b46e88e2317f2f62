"""The council's first page."""

from hegemon_bot.chat.council.session import Council
from hegemon_bot.chat.council.steps import go, screen
from hegemon_bot.chat.pages import Page, row
from hegemon_engine.rules.pace import year_label


@screen("home")
async def home(council: Council) -> Page:
    council.sitting = await council.campaigns.desk.mark_seen(council.sitting, council.interaction.channel_id)
    ways = (council.button(name.title(), go(name)) for name in ("cities", "research", "nation"))
    return council.page(f"## {year_label(council.view)} · turn {council.view.turn}", row(*ways), back=None)
