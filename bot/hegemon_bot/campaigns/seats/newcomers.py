"""The ways into a campaign that has started: an offered seat, the host's approval, and the host's own choice.

`public` is what everybody knows at the campaign's present revision.
"""

from datetime import timedelta

from hegemon_bot.campaigns import edicts, guards
from hegemon_bot.campaigns.errors import CampaignError
from hegemon_bot.campaigns.guards import Person
from hegemon_bot.campaigns.hosting import votes
from hegemon_bot.campaigns.ledger import Change
from hegemon_bot.campaigns.seats import cover, vacancies
from hegemon_bot.campaigns.turns import absence
from hegemon_bot.campaigns.turns.lifecycle import seal_if_all_ready
from hegemon_bot.storage import dealings, seats
from hegemon_bot.storage.rows.campaigns import Campaign, Pause, Phase
from hegemon_bot.storage.rows.posts import PostKind
from hegemon_bot.storage.rows.seats import Follower, Place, Seat
from hegemon_bot.storage.rows.votes import Vote
from hegemon_engine.model.base import NOBODY, NationId
from hegemon_engine.model.edicts import Shelter
from hegemon_engine.model.game import Entrant
from hegemon_engine.rules.shelter import admission_fault
from hegemon_engine.view import View
from hegemon_engine.worldgen.entrants import check_nation_name

ELSEWHERE = "/campaign join shows what is open."
BETWEEN_CALLS = timedelta(days=1)


def rivals(campaign: Campaign, public: View) -> list[NationId]:
    """Those that the host may let a latecomer take over."""
    unplayed = (nation for nation in public.standings if not campaign.seat_at(nation))
    return [nation for nation in unplayed if nation not in campaign.offered and not public.standings[nation].fallen]


def founding_fault(campaign: Campaign, public: View) -> str:
    """Why no nation can be founded now, if none can."""
    if campaign.pause is Pause.DESERTED:
        return "No turn will resolve until somebody takes a seat."
    return "This is the last turn." if campaign.turn >= campaign.last_turn else admission_fault(public)


async def take(change: Change, public: View, person: Person, nation: NationId) -> None:
    campaign = change.campaign
    vacancy = (await seats.on_offer(change.connection, campaign.id)).get(nation)
    held = campaign.seat_at(nation)
    if held and person.id in campaign.users_of(nation):
        await cover.arrive(change, held, person.id)
        return
    if vacancy is None or (held and not held.with_rival):
        raise CampaignError(f"That seat is no longer on offer. {ELSEWHERE}")
    await vacancies.require_unbarred(change, person, nation)
    returning = vacancy.former_id == person.id
    if change.now < vacancy.reserved_until and not returning:
        called = [each.user_id for each in campaign.following(Place.SUBSTITUTE) if each.since <= vacancy.since]
        if called and person.id not in called:
            raise CampaignError(
                "The substitutes who were called have the first claim to that seat. /campaign join says until when."
            )
    await vacancies.sit(change, Seat(nation, person.id, person.name))
    how = "has taken back" if returning else "has taken over"
    await change.announce(
        f"{person.name} {how} the {public.standings[nation].name}.{await cover.wake(change)}",
        mentions=[held.user_id] if held else [],
    )


async def apply(change: Change, public: View, person: Person, nation: NationId, wishes: Entrant) -> None:
    """With `NOBODY`, to found a nation. However often they withdraw and ask, they call the host once a day at most."""
    campaign = change.campaign
    if campaign.follower(person.id, Place.APPLICANT):
        raise CampaignError("The host has yet to answer your request. /campaign leave withdraws it.")
    declined = await seats.was_declined(change.connection, campaign.id, person.id, change.now - BETWEEN_CALLS)
    if declined:
        raise CampaignError(
            "The host has declined your request, so you can ask again a day after that. "
            "Meanwhile you can take any seat on offer, or stand by as a substitute."
        )
    await vacancies.require_unbarred(change, person, nation)
    _require_open(campaign, public, nation)
    if wishes.name:
        check_nation_name(public.rules, wishes.name, [each.name for each in public.standings.values()])
    applicant = Follower(
        person.id,
        person.name,
        Place.APPLICANT,
        change.now,
        nation,
        None,
        wishes.civilization,
        wishes.biome,
        wishes.name,
    )
    request = await seats.follow(change.connection, campaign.id, applicant)
    asking = f"{person.name} asks to join {campaign.name}."
    await change.post(PostKind.SEAT, asking, subject=request, calls_host=declined is None)
    if declined is None:
        await seats.note_petition(change.connection, campaign.id, person.id, change.now, declined=False)
    await change.post(PostKind.CARD)


async def decide(change: Change, public: View, host: Person, request: int, *, approved: bool) -> None:
    campaign = change.campaign
    guards.require_host(campaign, host)
    if (applicant := campaign.request(request, Place.APPLICANT)) is None:
        raise CampaignError("That request has been answered or withdrawn.")
    person, nation = Person(applicant.user_id, applicant.player), applicant.nation
    if not approved:
        await seats.unfollow(change.connection, campaign.id, person.id, Place.APPLICANT)
        await seats.note_petition(change.connection, campaign.id, person.id, change.now, declined=True)
        await change.announce(f"{host.name} declined {person.name}’s request to join.", mentions=[person.id])
        return
    await vacancies.require_unbarred(change, person, nation, by_name=True)
    _require_open(campaign, public, nation)
    if nation == NOBODY:
        await absence.found(change, applicant)
        news = "found a nation, which appears when this turn resolves."
    else:
        news = f"take over the {public.standings[nation].name}."
        # Else a player could leave and return for the protection.
        if nation not in await seats.known_to(change.connection, campaign.id, person.id):
            await edicts.decree(change, Shelter(nation))
            news += " For five turns they are protected, and can give nothing away."
        await vacancies.sit(change, Seat(nation, person.id, person.name))
    await change.announce(f"{host.name} let {person.name} {news}{await cover.wake(change)}", mentions=[person.id])


def _require_open(campaign: Campaign, public: View, nation: NationId) -> None:
    if nation == NOBODY and (fault := founding_fault(campaign, public)):
        raise CampaignError(f"No nation can be founded. {fault} {ELSEWHERE}")
    if nation != NOBODY and nation not in rivals(campaign, public):
        raise CampaignError(f"That nation is no longer a rival that can be taken over. {ELSEWHERE}")


def is_defended(campaign: Campaign, host_id: int, nation: NationId) -> bool:
    """Whether somebody else still plays it, so that the host could gain by removing them."""
    seat = campaign.seat_at(nation)
    return seat is not None and not seat.with_rival and seat.user_id != host_id


def refuse_usurper(host: Person, successor: Person | None) -> None:
    if successor and successor.id == host.id:
        raise CampaignError("A host cannot take a player's seat, and its secrets with it. Name somebody else.")


async def replace(change: Change, public: View, host: Person, nation: NationId, successor: Person | None) -> bool:
    """With no successor, a rival takes the seat. False if it must first be voted on.

    A host who removes an active player needs the others' votes if they play, and else can take no seat afterwards.
    """
    campaign = change.campaign
    guards.require_host(campaign, host)
    if nation not in public.standings:
        raise CampaignError("There is no such nation. Choose one of those suggested.")
    name, defended = public.standings[nation].name, is_defended(campaign, host.id, nation)
    if successor is None and not campaign.seat_at(nation) and nation not in campaign.offered:
        raise CampaignError(f"A rival already leads the {name}. Name a player to put in its place.")
    if successor:
        if public.standings[nation].fallen:
            raise CampaignError(f"The {name} have fallen. Choose a nation that still stands.")
        if defended:
            refuse_usurper(host, successor)
        await _require_fit(change, successor, nation)
    if not defended or not campaign.seat_of(host.id):
        if defended:
            await seats.add_insider(change.connection, campaign.id, host.id, seats.EVERY_NATION)
        await _hand_over(change, nation, successor, f"{host.name} gave the {name}")
        return True
    if successor is None:
        return (await votes.propose(change, UNSEAT, host, f"give the {name} to a rival", nation)).result is not None
    nominee = Follower(successor.id, successor.name, Place.NOMINEE, change.now, nation)
    request = await seats.follow(change.connection, campaign.id, nominee)
    await change.reload()
    await change.announce(f"{host.name} proposes {successor.name} as the new player of the {name}.")
    return (await votes.propose(change, RESEAT, host, f"give the {name} to a new player", request)).result is not None


async def _require_fit(change: Change, successor: Person, nation: NationId) -> None:
    """A guest may be given the seat that they already play."""
    guest = change.campaign.follower(successor.id, Place.GUEST)
    if any(seat.nation == nation for seat in change.campaign.held_by(successor.id)):
        raise CampaignError(f"That seat is already {successor.name}’s. Name somebody else.")
    if not guest or guest.nation != nation:
        await vacancies.require_unbarred(change, successor, nation, by_name=True)


async def _hand_over(change: Change, nation: NationId, successor: Person | None, gave: str) -> None:
    former = change.campaign.seat_at(nation)
    told, instead = ([former.user_id], f" in place of {former.player}") if former else ([], "")
    if successor:
        await vacancies.sit(change, Seat(nation, successor.id, successor.name))
        news = f"{gave} to {successor.name}{instead}.{await cover.wake(change)}"
        await change.announce(news, mentions=[*told, successor.id])
        return
    if former:
        await vacancies.unseat(change, former)
    await dealings.clear_desk(change.connection, change.campaign.id, nation)
    await vacancies.withdraw(change, nation)
    await carry_on(change, f"{gave} to a rival{instead}.", told)


async def carry_on(change: Change, news: str, mentions: list[int]) -> None:
    """After a seat has gone to a rival: those who remain may all be ready, or none may remain."""
    if change.campaign.people:
        await change.announce(news, mentions=mentions)
        await seal_if_all_ready(change)
        return
    await change.update(phase=Phase.PAUSED, pause=Pause.DESERTED, deadline=None)
    await change.announce(
        f"{news} With no player left it is paused until somebody takes a seat. /host end frees the channel.",
        calls_host=True,
        mentions=mentions,
    )


async def _unseat(change: Change, vote: Vote) -> None:
    await _hand_over(change, vote.detail, None, "The players gave the seat")


async def _reseat(change: Change, vote: Vote) -> None:
    if (nominee := change.campaign.request(vote.detail, Place.NOMINEE)) is None:
        raise CampaignError("The new player has withdrawn, or has taken another seat.")
    successor = Person(nominee.user_id, nominee.player)
    await _require_fit(change, successor, nominee.nation)
    await _hand_over(change, nominee.nation, successor, "The players gave the seat")


UNSEAT = votes.motion("unseat", votes.Need.MAJORITY, _unseat, by_host=True)
RESEAT = votes.motion("reseat", votes.Need.MAJORITY, _reseat, by_host=True)
