"""Changes a lobby's options or its rules, and fits what its players chose to the new ones."""

from dataclasses import replace
from typing import Any, NamedTuple

from hegemon_bot.campaigns.errors import CampaignError
from hegemon_bot.campaigns.guards import Person
from hegemon_bot.campaigns.ledger import Change
from hegemon_bot.campaigns.lobby import waiting
from hegemon_bot.campaigns.lobby.entrants import team_counts
from hegemon_bot.campaigns.lobby.options import (
    Options,
    as_played,
    base_of,
    biomes_of,
    columns_of,
    limiting,
    options_of,
    phrases,
    require_company,
    setup_of,
)
from hegemon_bot.campaigns.modding.custom_content import piece_in, pieces_in
from hegemon_bot.storage import campaigns, games, uploads
from hegemon_bot.storage.rows.campaigns import Campaign
from hegemon_bot.storage.rows.posts import PostKind
from hegemon_bot.storage.rows.seats import Seat
from hegemon_bot.storage.rows.uploads import MAP
from hegemon_engine.model.game import Entrant, SetupError
from hegemon_engine.ruleset.nations import USUAL_GAME
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.saves.encoding import pack
from hegemon_engine.worldgen.drawn import chosen_cities
from hegemon_engine.worldgen.entrants import check_nation_name
from hegemon_engine.worldgen.game import check_setup
from hegemon_engine.worldgen.lands import lands_of

CHANGED_MEANWHILE = "The campaign's rules changed meanwhile, so nothing was done. Please try again."


class Fit(NamedTuple):
    options: Options
    seats: list[Seat]
    changed: list[str]
    """The options that differ, in words."""
    losers: list[Seat]
    """As they were: those that are gone, or have lost a choice."""


def fit(lobby: Campaign, rules: Ruleset, terms: dict[str, Any], remade: Ruleset | None = None) -> Fit:
    """The lobby as it would be under these terms, and with `remade` in place of its rules."""
    old = options_of(lobby, rules)
    new, said = replace(old, **terms), phrases(old, rules)
    if remade:
        require_company(remade)
        new, rules = _within(new, lobby, rules, remade), remade
    elif piece_in(rules, MAP) and new.land:
        raise CampaignError("This campaign has its host's own map. To choose a land, remove that with /host mods.")
    new = as_played(replace(new, name=new.name.strip() or old.name), rules)
    seats: list[Seat] = []
    for seat in _kept_seats(lobby, new):
        seats.append(_fitted(seat, new, rules, seats))
    changed = [text for key, text in phrases(new, rules).items() if text != said[key] and _differs(old, new, key)]
    renumbered = [replace(seat, nation=nation) for nation, seat in enumerate(seats, start=1)]
    return Fit(new, renumbered, list(filter(None, changed)), [seat for seat in lobby.seats if seat not in seats])


async def rearrange(
    change: Change, host: Person, rules: Ruleset, terms: dict[str, Any], remade: Ruleset | None = None
) -> None:
    """A file is always announced, and an option once anybody else is there to mind. Losers are mentioned."""
    before, connection = change.campaign, change.connection
    options, seats, changed, losers = fit(before, rules, terms, remade)
    for seat in before.seats:
        await campaigns.remove_seat(connection, before.id, seat.nation)
    for seat in seats:
        await campaigns.add_seat(connection, before.id, seat)
    digest = await games.keep_ruleset(connection, pack(remade)) if remade else before.ruleset
    await change.update(name=options.name, ruleset=digest, **columns_of(options))
    if remade and pieces_in(rules):
        await uploads.drop_if_unused(connection, before.ruleset)
    check_setup(after := remade or rules, setup_of(change.campaign))
    files = [] if terms else _files_changed(rules, after)
    present = {seat.user_id for seat in before.seats} | {each.user_id for each in before.followers}
    if files or (changed and present - {host.id}):
        lost = " Some players' choices no longer fit, and are open again." * bool(losers)
        news = f"{host.name} changed {before.name}: {' · '.join(files + changed)}.{lost}"
        await change.announce(news, mentions=sorted({seat.user_id for seat in losers}))
    else:
        await change.post(PostKind.CARD)
    if piece_in(after, MAP) not in (None, piece_in(rules, MAP)):
        await change.post(PostKind.MAP)
    await waiting.promote(change)


def _files_changed(old: Ruleset, new: Ruleset) -> list[str]:
    gone = [f"removed {piece}" for piece in pieces_in(old) if not piece_in(new, piece.slot)]
    return gone + [
        f"put {piece} in place of {former.title} ({former.hash})" if former else f"added {piece}"
        for piece in pieces_in(new)
        if (former := piece_in(old, piece.slot)) != piece
    ]


def _within(options: Options, lobby: Campaign, old: Ruleset, rules: Ruleset) -> Options:
    """What the new rules do not allow gives way. A new map that sets a length has it."""
    fewest, most = rules.nation_counts[0], rules.nation_counts[-1]
    if (taken := len(lobby.seats)) > most:
        raise CampaignError(
            f"{limiting(rules)} has room for {most} nations, and {taken} seats are taken. "
            f"Make room in it for more, or ask {taken - most} to leave."
        )
    nations, drawn = min(max(options.nations, fewest), most), rules.maps.get(rules.map.usual)
    is_new = piece_in(rules, MAP) != piece_in(old, MAP)
    return replace(
        options,
        ruleset=base_of(rules),
        nations=nations,
        teams=options.teams if options.teams in team_counts(nations) else 0,
        land=options.land if options.land in lands_of(rules) and not piece_in(rules, MAP) else "",
        side=0 if drawn else options.side,
        turns=drawn.turns if drawn and is_new and drawn.turns != USUAL_GAME else options.turns,
    )


def _differs(old: Options, new: Options, key: str) -> bool:
    """A date's words change with its zone, which is not stored."""
    return key != "starts_at" or old.starts_at != new.starts_at


def _kept_seats(campaign: Campaign, options: Options) -> list[Seat]:
    first = {seat.user_id: seat for seat in reversed(campaign.seats)}
    kept = [seat for seat in campaign.seats if options.hot_seat or seat is first[seat.user_id]]
    if len(kept) > options.nations:
        raise CampaignError(f"{len(kept)} seats are taken, so there must be at least {len(kept)} nations.")
    return kept


def _fitted(seat: Seat, options: Options, rules: Ruleset, earlier: list[Seat]) -> Seat:
    try:
        check_nation_name(rules, seat.name)
    except SetupError:
        seat = replace(seat, name="")
    return replace(
        seat,
        civilization=seat.civilization if may_play(rules, seat.civilization, earlier) else "",
        biome=seat.biome if seat.biome in biomes_of(rules) else "",
        team=seat.team if seat.team <= options.teams else 0,
    )


def require_choices(lobby: Campaign, seat: Seat, rules: Ruleset) -> None:
    """Those that the others' choices or the host's map rule out."""
    others = [other for other in lobby.seats if other.nation != seat.nation]
    if people := rules.civilizations.get(seat.civilization):
        if first := next((other for other in others if other.civilization == seat.civilization), None):
            raise CampaignError(f"{first.player} chose {people.name} first. Choose another civilization.")
        if not may_play(rules, seat.civilization, others):
            raise CampaignError(f"This map has no start left for the {people.name}. Choose from the card's menu.")
    if seat.biome and not biomes_of(rules):
        raise CampaignError("This campaign's map has its own starts, so nobody chooses a biome. Leave it out.")


def may_play(rules: Ruleset, civilization: str, others: list[Seat]) -> bool:
    """A map may keep its starts for certain civilizations."""
    if civilization not in rules.civilizations:
        return False
    if drawn := rules.maps.get(rules.map.usual):
        chosen = [*(seat.civilization for seat in others if seat.civilization), civilization]
        try:
            chosen_cities(rules, drawn, [Entrant(each) for each in chosen[-drawn.room :]])
        except SetupError:
            return False
    return True
