"""Who enters a game: the seats' own choices, rivals for the rest, and the teams that they make up."""

from collections.abc import Iterable

from hegemon_bot.campaigns.errors import CampaignError
from hegemon_bot.storage.rows.seats import Seat
from hegemon_engine.model.game import Entrant
from hegemon_engine.worldgen.entrants import MOST_TEAMS


def team_counts(nations: int) -> range:
    """The numbers of teams in which at least two nations play together."""
    return range(2, min(nations - 1, MOST_TEAMS) + 1)


def check_team_count(teams: int, nations: int) -> None:
    if teams and teams not in (counts := team_counts(nations)):
        way_out = f"Choose at most {counts[-1]} teams" if counts else "Leave the teams out"
        raise CampaignError(f"{nations} nations cannot make {teams} teams. {way_out}, or add nations.")


def check_team(team: int, teams: int) -> None:
    if team and not teams:
        raise CampaignError("This campaign has no teams. Its host can make some with Set up, on the card.")
    if not 0 <= team <= teams:
        raise CampaignError(f"There is no team {team}. Choose a number from 1 to {teams}.")


def entrants_of(seats: Iterable[Seat], nations: int, teams: int) -> tuple[Entrant, ...]:
    """Whoever chose no team joins the smallest."""
    seated = {seat.nation: seat for seat in seats}
    sizes = {team: sum(seat.team == team for seat in seated.values()) for team in range(1, teams + 1)}
    entrants = []
    for nation in range(1, nations + 1):
        seat = seated.get(nation) or Seat(nation, 0, "")
        if not (team := seat.team) and sizes:
            team = min(sizes, key=sizes.__getitem__)
            sizes[team] += 1
        entrants.append(Entrant(seat.civilization, seat.biome, team=team, name=seat.name))
    return tuple(entrants)
