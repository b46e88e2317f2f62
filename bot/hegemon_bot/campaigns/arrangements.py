"""Changes a lobby's options, and fits what its players chose to the new ones."""

from dataclasses import replace
from typing import Any

from hegemon_bot.campaigns import waiting
from hegemon_bot.campaigns.errors import CampaignError
from hegemon_bot.campaigns.guards import Person
from hegemon_bot.campaigns.ledger import Change
from hegemon_bot.campaigns.options import (
    Options,
    as_played,
    columns_of,
    options_of,
    phrases,
    require_company,
    setup_of,
)
from hegemon_bot.storage import campaigns, games
from hegemon_bot.storage.rows.campaigns import Campaign
from hegemon_bot.storage.rows.posts import PostKind
from hegemon_bot.storage.rows.seats import Seat
from hegemon_engine.model.game import SetupError
from hegemon_engine.ruleset.loading import load_ruleset
from hegemon_engine.ruleset.optional import without_systems
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.saves.encoding import pack
from hegemon_engine.worldgen.entrants import check_nation_name
from hegemon_engine.worldgen.game import check_setup
from hegemon_engine.worldgen.lands import lands_of


async def rearrange(change: Change, host: Person, rules: Ruleset, terms: dict[str, Any]) -> None:
    """It is announced once anybody else is there to mind. Those who lose a choice or a seat by it are mentioned."""
    before = change.campaign
    old = options_of(before, rules)
    new, said, digest = replace(old, **terms), phrases(old, rules), before.ruleset
    if (new.ruleset, new.off) != (old.ruleset, old.off):
        require_company(rules := without_systems(load_ruleset(new.ruleset), new.off))
        new = replace(new, land=new.land if new.land in lands_of(rules) else "")
        digest = await games.keep_ruleset(change.connection, pack(rules))
    new = as_played(replace(new, name=new.name.strip() or old.name), rules)
    losers = await _refit_seats(change, new, rules)
    await change.update(name=new.name, ruleset=digest, **columns_of(new))
    check_setup(rules, setup_of(change.campaign))
    changed = [text for key, text in phrases(new, rules).items() if text != said[key] and _differs(old, new, key)]
    present = {seat.user_id for seat in before.seats} | {each.user_id for each in before.followers}
    if changed and present - {host.id}:
        lost = " Some players' choices no longer fit, and are open again." * bool(losers)
        await change.announce(f"{host.name} changed {before.name}: {' · '.join(changed)}.{lost}", mentions=losers)
    else:
        await change.post(PostKind.CARD)
    await waiting.promote(change)


def _differs(old: Options, new: Options, key: str) -> bool:
    """A date's words change with its zone, which is not stored."""
    return key != "starts_at" or old.starts_at != new.starts_at


async def _refit_seats(change: Change, options: Options, rules: Ruleset) -> list[int]:
    """Returns the users who lost something."""
    campaign = change.campaign
    kept = _kept_seats(campaign, options)
    losers = {seat.user_id for seat in campaign.seats if seat not in kept}
    for seat in campaign.seats:
        await campaigns.remove_seat(change.connection, campaign.id, seat.nation)
    for nation, seat in enumerate(kept, start=1):
        fitted = _fitted(seat, options, rules)
        losers |= {seat.user_id} if fitted != seat else set()
        await campaigns.add_seat(change.connection, campaign.id, replace(fitted, nation=nation))
    return sorted(losers)


def _kept_seats(campaign: Campaign, options: Options) -> list[Seat]:
    first = {seat.user_id: seat for seat in reversed(campaign.seats)}
    kept = [seat for seat in campaign.seats if options.hot_seat or seat is first[seat.user_id]]
    if len(kept) > options.nations:
        raise CampaignError(f"{len(kept)} seats are taken, so there must be at least {len(kept)} nations.")
    return kept


def _fitted(seat: Seat, options: Options, rules: Ruleset) -> Seat:
    try:
        check_nation_name(rules, seat.name)
    except SetupError:
        seat = replace(seat, name="")
    return replace(
        seat,
        civilization=seat.civilization if seat.civilization in rules.civilizations else "",
        biome=seat.biome if seat.biome in rules.biomes else "",
        team=seat.team if seat.team <= options.teams else 0,
    )
