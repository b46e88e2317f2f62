"""A host replaces an offensive name. The announcement never repeats it, or says where a city is."""

from dataclasses import dataclass
from enum import StrEnum

from hegemon_bot.campaigns import edicts, guards
from hegemon_bot.campaigns.archive import Archive
from hegemon_bot.campaigns.errors import CampaignError
from hegemon_bot.campaigns.guards import Person
from hegemon_bot.campaigns.ledger import Change, Ledger
from hegemon_bot.campaigns.lobby.options import LONGEST_NAME as LONGEST_TITLE
from hegemon_bot.storage import campaigns, names
from hegemon_bot.storage.rows.campaigns import Campaign
from hegemon_engine.core.player_text import name_fault, one_line
from hegemon_engine.model.base import NOBODY
from hegemon_engine.model.cities import LONGEST_NAME
from hegemon_engine.model.edicts import Retitle
from hegemon_engine.rules.changes import bare
from hegemon_engine.worldgen.entrants import check_nation_name


class Kind(StrEnum):
    CAMPAIGN = "campaign"
    PLAYER = "player"
    NATION = "nation"
    CITY = "city"


LONGEST = {Kind.CAMPAIGN: LONGEST_TITLE, Kind.PLAYER: 32, Kind.NATION: LONGEST_NAME, Kind.CITY: LONGEST_NAME}


@dataclass(frozen=True, slots=True)
class Named:
    kind: Kind
    id: int
    """Of the campaign, the user or the nation, or the city's tile."""
    name: str
    place: str = ""
    """A city's coordinates."""

    @property
    def key(self) -> str:
        return f"{self.kind}:{self.id}"

    @property
    def label(self) -> str:
        return f"{self.name} · {self.kind} {self.place}".strip()


class Renaming:
    def __init__(self, ledger: Ledger, archive: Archive) -> None:
        self._ledger = ledger
        self._archive = archive

    async def names(self, campaign: Campaign, host: Person) -> list[Named]:
        """Hosting shows nothing extra: these are known to the host's own nation, or else to everybody."""
        guards.require_host(campaign, host)
        people = {each.user_id: each.player for each in campaign.followers}
        people = {each.user_id: each.player for each in campaign.seats} | people
        found = [Named(Kind.CAMPAIGN, campaign.id, campaign.name)]
        found += [Named(Kind.PLAYER, user_id, name) for user_id, name in people.items()]
        if not campaign.revision:
            return found + [Named(Kind.NATION, seat.nation, seat.name) for seat in campaign.seats if seat.name]
        seat = campaign.seat_of(host.id)
        view = await self._archive.view(campaign, seat.nation if seat else NOBODY)
        cities = {tile: city.name for tile, city in view.foreign_cities.items()}
        cities |= {tile: city.name for tile, city in view.cities.items()}
        found += [Named(Kind.NATION, nation, standing.name) for nation, standing in view.standings.items()]
        return found + [Named(Kind.CITY, tile, name, view.grid.label(tile)) for tile, name in cities.items() if name]

    async def rename(self, campaign_id: int, host: Person, typed: str, name: str) -> Named:
        """`typed` is a key or a present name. Returns what was renamed, as it was."""
        campaign, name = await self._ledger.get(campaign_id), one_line(name)
        known = await self.names(campaign, host)
        target = _meant(known, typed)
        others = [each.name for each in known if each.kind is target.kind and each != target]
        if fault := name_fault(name, LONGEST[target.kind]):
            raise CampaignError(f"A {target.kind}'s name {fault}.")
        if name == target.name or bare(name) in map(bare, others):
            raise CampaignError(f"A {target.kind} is already called {name}. Choose another name.")
        if target.kind is Kind.NATION:
            check_nation_name(await self._archive.rules(campaign), name, others)
        async with self._ledger.changing(campaign_id) as change:
            guards.require_host(change.campaign, host)
            guards.require_revision(change.campaign, campaign.revision)
            await _store(change, target, name)
            who = "A host" if (target.kind, target.id) == (Kind.PLAYER, host.id) else host.name
            what = "the campaign" if target.kind is Kind.CAMPAIGN else f"a {target.kind}"
            await change.announce(f"{who} renamed {what} to “{name}”.")
        return target


def _meant(known: list[Named], typed: str) -> Named:
    found = [each for each in known if typed in (each.key, each.label) or bare(typed) == bare(each.name)]
    if len(found) != 1:
        problem = "Several things have" if found else "Nothing that you know of has"
        raise CampaignError(f"{problem} that name. Choose from the list that appears as you type.")
    return found[0]


async def _store(change: Change, target: Named, name: str) -> None:
    campaign = change.campaign
    if target.kind is Kind.CAMPAIGN:
        await change.update(name=name)
    elif target.kind is Kind.PLAYER:
        await names.rename(change.connection, campaign.id, target.id, name)
    elif target.kind is Kind.CITY:
        await edicts.decree(change, Retitle(target.name, name, city=target.id))
    else:
        await campaigns.change_seat(change.connection, campaign.id, target.id, name=name)
        if campaign.revision:
            await edicts.decree(change, Retitle(target.name, name, nation=target.id))
