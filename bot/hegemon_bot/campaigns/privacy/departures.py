"""What a campaign does about people who are gone for good."""

from collections.abc import Set

from hegemon_bot.campaigns.ledger import Change
from hegemon_bot.campaigns.seats.seating import vacate
from hegemon_bot.storage.erasure import NO_USER
from hegemon_bot.storage.rows.campaigns import Campaign, Phase


def people_of(campaign: Campaign) -> dict[int, str]:
    """Its host, players and followers, each with the name to call them by."""
    host = {campaign.host_id: "The host"} if campaign.host_id != NO_USER else {}
    followers = {each.user_id: each.player for each in campaign.followers}
    return host | followers | {seat.user_id: seat.player for seat in campaign.seats}


async def see_off(change: Change, gone: Set[int], deed: str) -> None:
    """Frees their seats, and finds a host if there is none. `deed` follows a name, as in "left the server"."""
    before = change.campaign
    if before.phase is Phase.ENDED:
        return
    if before.host_id in gone:
        await change.update(host_id=NO_USER)
    for user_id, name in people_of(before).items():
        if user_id in gone:
            await vacate(change, user_id, f"{name} {deed}")
    campaign = change.campaign
    if campaign.host_id != NO_USER:
        return
    lost = f"The host {deed}. " if before.host_id in gone else ""
    if heir := next(iter(campaign.active_seats), None):
        await change.update(host_id=heir.user_id)
        await change.announce(f"{lost}{heir.player} now hosts {campaign.name}.", calls_host=True)
    elif lost:
        await change.announce(f"{lost}Anybody with Manage Server can run {campaign.name}, or end it.")
