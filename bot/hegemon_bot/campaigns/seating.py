"""Who sits where, once a campaign has started."""

from datetime import datetime

from hegemon_bot.campaigns import vacancies
from hegemon_bot.campaigns.archive import Archive
from hegemon_bot.campaigns.duties import Serves
from hegemon_bot.campaigns.ledger import Change, Ledger
from hegemon_bot.campaigns.turns import Turns, seal_if_all_ready
from hegemon_bot.storage import seats
from hegemon_bot.storage.rows.campaigns import Pause, Phase
from hegemon_bot.storage.rows.posts import PostKind
from hegemon_bot.storage.rows.seats import Place


async def vacate(change: Change, user_id: int, why: str) -> None:
    """Takes somebody out of a campaign, whatever they are to it. Their seats are offered, and rivals play them.

    `why` is a sentence without its full stop, such as "Ada left the server", and is announced if they played. Follow
    with `Turns.take_up` if this sealed the turn.
    """
    before = change.campaign
    held, guest = before.held_by(user_id), before.follower(user_id, Place.GUEST)
    if guest:
        await vacancies.dismiss(change, guest)
    await seats.unfollow(change.connection, before.id, user_id)
    for seat in held:
        await vacancies.unseat(change, seat)
    await change.reload()
    if not before.under_way or not (held or guest):
        if before.phase is not Phase.ENDED and change.campaign != before:
            await change.post(PostKind.CARD)
    elif held:
        await _hand_to_rival(change, f"{why}, and a rival now leads their nation{'s' * (len(held) > 1)}.")
        await vacancies.offer(change, held)
    else:
        await change.announce(f"{why}, and is no longer a guest.")


async def _hand_to_rival(change: Change, news: str) -> None:
    if change.campaign.seats:
        await change.announce(news)
        if not change.campaign.sealed:
            await seal_if_all_ready(change)
    else:
        await change.update(phase=Phase.PAUSED, pause=Pause.DESERTED, deadline=None)
        await change.announce(
            f"{news} With no player left it is paused until somebody takes a seat. /host end frees the channel.",
            calls_host=True,
        )


class Seating:
    """TODO(seats)"""

    def __init__(self, ledger: Ledger, archive: Archive, turns: Turns) -> None:
        self._ledger = ledger
        self._archive = archive
        self._turns = turns

    async def attend(self, serves: Serves) -> datetime | None:
        return None
