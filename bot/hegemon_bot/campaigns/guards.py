"""Who may do what, and when. Each `require_` function raises a `CampaignError` that says why not."""

from dataclasses import dataclass

from hegemon_bot.campaigns.errors import CampaignError, InBattleError, NotSeatedError, SealedError, TurnPassedError
from hegemon_bot.storage.rows.campaigns import Campaign, Phase
from hegemon_bot.storage.rows.seats import Place, Seat
from hegemon_engine.model.base import NationId

FOUNDING = "Your nation is founded when this turn resolves, and you play it from the next."


@dataclass(frozen=True, slots=True)
class Person:
    id: int
    name: str
    manages_server: bool = False


def may_host(campaign: Campaign, person: Person) -> bool:
    return person.id == campaign.host_id or (person.manages_server and not campaign.solo)


def require_host(campaign: Campaign, person: Person) -> None:
    if not may_host(campaign, person):
        raise CampaignError("Only the campaign's host, or somebody with Manage Server, can do that.")


def require_seat(campaign: Campaign, user_id: int, nation: NationId | None = None) -> Seat:
    """As its holder or as a guest. With no nation, the seat that they opened last."""
    if seat := campaign.seat_of(user_id, nation):
        return seat
    if campaign.seat_of(user_id):
        raise NotSeatedError("That page is of a nation that you do not play. /play opens your own council.")
    refuse_latecomer(campaign, user_id)
    way_in = "/campaign join takes one" if campaign.phase is Phase.LOBBY else "/solo starts a game of your own"
    raise NotSeatedError(f"You have no seat in this campaign. {way_in}.")


def require_holder(campaign: Campaign, user_id: int) -> Seat:
    seat = require_seat(campaign, user_id)
    if seat.user_id != user_id:
        raise CampaignError(f"You are {seat.player}’s guest, so only they can do that. /campaign leave ends your stay.")
    return seat


def require_unfinished(campaign: Campaign) -> None:
    if campaign.phase is Phase.ENDED:
        way_on = "/solo starts another" if campaign.solo else "/campaign new starts another, and /solo opens your own"
        raise CampaignError(f"{campaign.name} is over. {way_on}.")


def require_lobby(campaign: Campaign) -> None:
    require_unfinished(campaign)
    if campaign.phase is not Phase.LOBBY:
        raise CampaignError(f"{campaign.name} has already started. Its players open their council with /play.")


def refuse_latecomer(campaign: Campaign, user_id: int) -> None:
    if campaign.under_way and not campaign.seat_of(user_id):
        if campaign.follower(user_id, Place.FOUNDER):
            raise NotSeatedError(FOUNDING)
        raise NotSeatedError(
            f"You have no seat in {campaign.name}, which has already started. /campaign join asks for one, "
            "/campaign watch shows what everybody knows, and /solo starts a game of your own."
        )


def require_started(campaign: Campaign) -> None:
    if not campaign.revision:
        require_unfinished(campaign)
        raise CampaignError(f"{campaign.name} has not started yet. Its host starts it with /host start.")


def require_revision(campaign: Campaign, revision: int) -> None:
    if revision != campaign.revision:
        require_unfinished(campaign)
        raise TurnPassedError(campaign.turn)


def require_open_turn(campaign: Campaign, revision: int) -> None:
    require_unfinished(campaign)
    require_started(campaign)
    require_revision(campaign, revision)
    if campaign.in_battle:
        raise InBattleError
    if campaign.sealed:
        raise SealedError(campaign.turn)
