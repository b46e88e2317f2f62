"""The gazette: what everyone may know of a turn, posted once as the next one opens."""

from dataclasses import dataclass

from hegemon_bot.chat.hosting.card import council_row, deadline_line, dice_line, nation_and_player, verdict
from hegemon_bot.chat.markdown import escape, markdown
from hegemon_bot.chat.pages import Page, divider, fit_lines, page
from hegemon_bot.storage.rows import Campaign
from hegemon_engine.model.events import Event
from hegemon_engine.model.game import GameEnded
from hegemon_engine.rules.pace import year_label
from hegemon_engine.view import View
from hegemon_renderer.maps import Picture
from hegemon_renderer.words.headlines import headlines

MOST_PLAIN_TEXT = 2000


def ranking(campaign: Campaign, view: View) -> list[str]:
    """A line for each nation. Equal scores share a place."""
    ranked = sorted(view.standings.items(), key=lambda each: (each[1].fallen, -each[1].score, each[1].name))
    scores = [(standing.fallen, standing.score) for _, standing in ranked]
    return [
        f"{scores.index(score) + 1}\\. {nation_and_player(campaign, view, nation)} · "
        + ("fallen" if standing.fallen else f"{standing.score:,}")
        for (nation, standing), score in zip(ranked, scores, strict=True)
    ]


@dataclass(frozen=True, slots=True)
class Gazette:
    """`public` and `events` are the public's, at the revision reported. The campaign may since have moved on."""

    campaign: Campaign
    revision: int
    public: View
    events: list[Event] | None
    """None leaves out the headlines."""

    def page(self, picture: Picture | None) -> Page:
        return page(
            self._masthead(),
            fit_lines(self._news(), 1500),
            picture,
            f"### {self._table_title()}\n{fit_lines(self._standings(), 1500)}",
            divider(),
            self._outlook(),
            council_row(self.campaign),
            self._dice(),
        )

    def plain_text(self) -> str:
        """For when the page cannot be posted."""
        head, foot = self._masthead(), "\n".join(filter(None, (self._outlook(), self._dice())))
        room = (MOST_PLAIN_TEXT - len(head) - len(foot)) // 2 - 20
        standings = f"**{self._table_title()}**\n{fit_lines(self._standings(), room)}"
        return "\n\n".join(filter(None, (head, fit_lines(self._news(), room), standings, foot)))

    def _masthead(self) -> str:
        name = escape(self.campaign.name)
        if self.public.victory:
            ending = verdict(self.campaign, self.public)
            return f"-# {name} · The final gazette\n# {year_label(self.public)}\n{ending}"
        turn = f"Turn {self.public.turn} of {self.campaign.last_turn}"
        return f"-# {name} · Gazette · {turn}\n# {year_label(self.public)}"

    def _news(self) -> list[str]:
        if self.revision == 1:
            return [f"{self.campaign.nations} nations take the field. Open your **Council** to give your first orders."]
        if self.events is None:
            return ["The headlines could not be written. Your **Council** has your own news."]
        stories = headlines(self.public, (event for event in self.events if not isinstance(event, GameEnded)))
        return [f"- {markdown(story)}" for story in stories] or ([] if self.public.victory else ["All is quiet."])

    def _table_title(self) -> str:
        return "Nations" if self.revision == 1 else "Standings"

    def _standings(self) -> list[str]:
        """Before the first turn there are no places."""
        if self.revision == 1:
            return [f"- {nation_and_player(self.campaign, self.public, nation)}" for nation in self.public.standings]
        return ranking(self.campaign, self.public)

    def _outlook(self) -> str:
        is_open = self.campaign.under_way and self.campaign.revision == self.revision
        return deadline_line(self.campaign) if is_open else ""

    def _dice(self) -> str:
        return dice_line(self.campaign) if self.revision == 1 or self.public.victory else ""
