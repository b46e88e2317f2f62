"""A chronicle's words, for its post and for its pages."""

from dataclasses import dataclass
from math import inf
from typing import Self

from hegemon_bot.campaigns.records.chronicle_jobs import Story
from hegemon_bot.campaigns.service import Campaigns
from hegemon_bot.chat.endings.common import MEDALS, ordinal, rating_change
from hegemon_bot.chat.hosting.card import verdict
from hegemon_bot.chat.markdown import escape, markdown
from hegemon_bot.chat.pages import fit_lines
from hegemon_bot.storage.rows.campaigns import Campaign
from hegemon_bot.storage.rows.records import Ending, Part, Result, Unrated
from hegemon_engine.model.base import NOBODY, NationId
from hegemon_engine.rules.diplomacy import nation_name
from hegemon_engine.rules.pace import year_label
from hegemon_engine.view import View
from hegemon_renderer.words.awards import FEATS
from hegemon_renderer.words.chronicle import Chapter
from hegemon_renderer.words.names import counted

MOST_MOMENTS, MOST_AWARDS = 12, 6
"""In the post. The pages have the rest."""
FOG_LIFTED = "### The fog lifted"
UNRATED = {
    Unrated.ALONE: "it takes two players to rate a campaign",
    Unrated.HOT_SEAT: "somebody held several seats",
    Unrated.IMPORTED: "it was imported from a file",
    Unrated.CUT_SHORT: "it was ended before its time",
    Unrated.OWN_RULES: "its host brought rules, a map or mods",
}


@dataclass(frozen=True, slots=True)
class Chronicle:
    campaign: Campaign
    public: View
    story: Story | None
    ending: Ending | None
    results: list[Result]

    @classmethod
    async def of(cls, campaigns: Campaigns, campaign: Campaign) -> Self:
        story, public = await campaigns.records.story(campaign), await campaigns.archive.view(campaign, NOBODY)
        return cls(campaign, public, story, *await campaigns.records.ending(campaign))

    def masthead(self) -> str:
        campaign, public = self.campaign, self.public
        years = " to ".join(dict.fromkeys((year_label(public, 1), year_label(public))))
        span = f"{years} · {counted(public.turn - 1, 'turn')} · {counted(len(public.standings), 'nation')}"
        end = verdict(campaign, public) if public.victory or not campaign.solo else f"Given up in turn {public.turn}."
        return f"-# The chronicle of\n# {escape(campaign.name)}\n-# {span}\n{end}"

    def in_brief(self, room: int) -> str:
        """Every chapter, and as many of the weightiest lines as fit."""
        if self.story is None:
            return "The story could not be written just now. Opening the chronicle tries again."
        told = [chapter for chapter in self.story.chapters if chapter.lines]
        worths = sorted((line.worth for chapter in told for line in chapter.lines[1:]), reverse=True)
        for least in (*reversed(worths[: max(0, MOST_MOMENTS - len(told))]), inf):
            texts = ["\n".join(chapter_lines(chapter, least)) for chapter in told]
            if sum(len(text) + 1 for text in texts) <= room and sum(text.count("\n") for text in texts) <= MOST_MOMENTS:
                break
        return fit_lines(texts, room) or "Nothing happened that history remembers."

    def award_lines(self) -> list[str]:
        """Each nation's first comes before anybody's second."""
        return [
            f"{FEATS[each.feat].emoji} **{FEATS[each.feat].title}**: {self._holder(each.nation)} {each.citation}"
            for each in (self.story.awards if self.story else ())
        ]

    def rating_lines(self) -> list[str]:
        if self.campaign.solo or self.ending is None:
            return []
        if self.ending.unrated:
            return [f"-# Unrated: {UNRATED[self.ending.unrated]}."]
        return [
            f"{_placing(each)} **{escape(each.player)}** "
            f"({escape(self.ending.names[each.nation])}) {rating_change(each)}"
            for each in self.results
        ]

    def dice_in_brief(self) -> str:
        return (
            f"-# 🎲 The dice's secret was `{self.campaign.revealed_secret}`. Its SHA-256 is in the first gazette, "
            "and the full chronicle tells how to verify every roll."
        )

    def dice(self) -> str:
        secret, shown = self.campaign.revealed_secret, "fixed" if self.campaign.solo else "published"
        return (
            f"Every roll came from one secret, drawn before the first turn:\n```\n{secret}\n```\n"
            f"Its SHA-256 was {shown} at the start, so it cannot have been changed:\n"
            f"```\n{self.campaign.commitment}\n```\n"
            f"**Check the secret**\n```\necho {secret} | xxd -r -p | sha256sum\n```\n"
            "**Check every turn**\n**Export** gives the whole game as a file. `hegemon game verify FILE` plays "
            "it again from the orders, and says whether each turn came out the same."
        )

    def _holder(self, nation: NationId) -> str:
        """A player who left once their nation had fallen is still its player."""
        seat = self.campaign.seat_at(nation)
        player = seat.player if seat else next((each.player for each in self.results if each.nation == nation), "")
        return escape(player) if player else f"the {escape(nation_name(self.public, nation))}"


def chapter_lines(chapter: Chapter, least: float = 0) -> list[str]:
    return [f"### {escape(chapter.title)}", *(f"`{line.year}` {markdown(line.text)}" for line in chapter.told(least))]


def _placing(result: Result) -> str:
    """Whoever left gets no medal for what another made of their nation."""
    return MEDALS[result.place] if result.place in MEDALS and result.part is not Part.LEFT else ordinal(result.place)
