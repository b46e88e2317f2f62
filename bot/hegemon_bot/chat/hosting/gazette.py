"""The gazette: what everyone may know of a turn, posted once as the next one opens."""

from dataclasses import dataclass

from hegemon_bot.chat.hosting.card import council_row, dice_line, nation_and_player, verdict
from hegemon_bot.chat.hosting.deadlines import deadline_line
from hegemon_bot.chat.hosting.standings import ambition_lines, ranking
from hegemon_bot.chat.markdown import escape, markdown
from hegemon_bot.chat.pages import Page, divider, fit_lines, page
from hegemon_bot.storage.rows.campaigns import Campaign
from hegemon_engine.model.base import NationId
from hegemon_engine.model.events import Event
from hegemon_engine.model.game import GameEnded
from hegemon_engine.rules.pace import year_label
from hegemon_engine.view import View
from hegemon_renderer.media import Map
from hegemon_renderer.words.gazette.phrasing import MINOR
from hegemon_renderer.words.headlines import front_page
from hegemon_renderer.words.spans import plain

MOST_PLAIN_TEXT = 2000
MOST_LISTED, LEADERS = 14, 8
"""Past that many nations, the gazette lists the leaders and the players."""
PODIUM = 3
"""Where room is short, rivals below it give way to players."""


@dataclass(frozen=True, slots=True)
class Gazette:
    """`public` and `events` are the public's, at the revision reported. The campaign may since have moved on."""

    campaign: Campaign
    revision: int
    public: View
    events: list[Event] | None
    """None leaves out the headlines."""
    replay: bool = False
    """A rollback has opened the turn again."""
    before: View | None = None
    """The public's a turn earlier, which tells who has taken the lead."""

    def page(self, picture: Map | None) -> Page:
        ambitions = fit_lines((f"-# {line}" for line in ambition_lines(self.public)), 600)
        return page(
            self._masthead(),
            fit_lines(self._news(), 1200),
            picture,
            f"### {self._table_title()}\n{self._standings(1400)}",
            ambitions and f"### Ambitions\n{ambitions}",
            divider(),
            self._outlook(),
            council_row(self.campaign),
            self._dice(),
        )

    def plain_text(self) -> str:
        """For when the page cannot be posted."""
        head, foot = self._masthead(), "\n".join(filter(None, (self._outlook(), self._dice())))
        room = (MOST_PLAIN_TEXT - len(head) - len(foot)) // 2 - 20
        standings = f"**{self._table_title()}**\n{self._standings(room)}"
        return "\n\n".join(filter(None, (head, fit_lines(self._news(), room), standings, foot)))

    @property
    def _opening(self) -> bool:
        return self.public.turn == 1

    def _masthead(self) -> str:
        name = escape(self.campaign.name)
        if self.public.victory:
            ending = verdict(self.campaign, self.public)
            return f"-# {name} · The final gazette\n# {year_label(self.public)}\n{ending}"
        turn = f"Turn {self.public.turn} of {self.campaign.last_turn}{', again' * self.replay}"
        return f"-# {name} · Gazette · {turn}\n# {year_label(self.public)}"

    def _news(self) -> list[str]:
        if self.replay:
            return [
                f"⏪ **Turn {self.public.turn} is being played again.** The campaign was rolled back, and all that "
                "happened since is undone. Open your **Council** to give your orders."
            ]
        if self._opening:
            return [f"{self.campaign.nations} nations take the field. Open your **Council** to give your first orders."]
        if self.events is None:
            return ["The headlines could not be written. Your **Council** has your own news."]
        stories = front_page(
            self.public, (each for each in self.events if not isinstance(each, GameEnded)), self.before
        )
        if not stories:
            return [] if self.public.victory else ["All is quiet."]
        lead, *rest = stories
        title = f"## {escape(plain(lead.title))}\n" * bool(lead.title and not self.public.victory)
        return [
            f"{title}{lead.emoji} {markdown(lead.text)}" + "\n" * bool(title and rest),
            *(f"{'-# ' * (story.weight < MINOR)}{story.emoji} {markdown(story.text)}" for story in rest),
        ]

    def _table_title(self) -> str:
        return "Nations" if self._opening else "Standings"

    def _standings(self, room: int) -> str:
        """Before the first turn there are no places. The last gazette gives as many as fit."""
        entries = self._roll() if self._opening else ranking(self.campaign, self.public, honours=False)
        listed, played = list(entries), {seat.nation for seat in self.campaign.seats}
        if len(listed) > MOST_LISTED and not self.public.victory:
            listed = [
                nation for at, nation in enumerate(listed) if at < LEADERS * (not self._opening) or nation in played
            ]
        while listed and sum(len(entries[nation]) + 1 for nation in listed) > room - 50:
            listed.remove(([nation for nation in listed[PODIUM:] if nation not in played] or listed)[-1])
        rest = len(entries) - len(listed)
        return "\n".join(
            [*map(entries.__getitem__, listed), *[f"…and {rest} more: `/scores` has them all."] * bool(rest)]
        )

    def _roll(self) -> dict[NationId, str]:
        return {
            nation: f"- {nation_and_player(self.campaign, self.public, nation)}"
            + f" · team {each.team}" * bool(each.team)
            for nation, each in sorted(self.public.standings.items(), key=lambda entry: entry[1].team)
        }

    def _outlook(self) -> str:
        is_open = self.campaign.under_way and self.campaign.revision == self.revision
        return deadline_line(self.campaign) if is_open else ""

    def _dice(self) -> str:
        return dice_line(self.campaign) if self._opening or self.public.victory else ""
