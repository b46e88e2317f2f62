"""The gazette's headlines: public events, the same for every reader, the weightiest first."""

from collections.abc import Callable, Iterable
from typing import Any

from hegemon_engine.model.battle import Battle, CityCaptured, CitySacked, NuclearStrike
from hegemon_engine.model.diplomacy import Stance, TreatySigned, WarDeclared
from hegemon_engine.model.events import Event
from hegemon_engine.model.game import GameEnded
from hegemon_engine.model.nations import GovernmentChanged, ShipLaunched, ShipLost
from hegemon_engine.model.production import WonderBuilt
from hegemon_engine.model.research import EraReached
from hegemon_engine.model.revolts import BrokeAway, NationFell, StartedOver
from hegemon_engine.model.settlers import CityFounded
from hegemon_engine.model.sieges import Besieged, SiegeLifted
from hegemon_engine.view import View
from hegemon_renderer.words.names import people, peoples, persons, place
from hegemon_renderer.words.spans import Text, sentence, series, strong, text

_VICTORIES = {
    "conquest": " have conquered the world",
    "space": " reach the stars, and win the space race",
    "score": " stand first when history closes, and win on score",
}


def _game_ended(view: View, event: GameEnded) -> Text:
    if event.victory.kind == "defeat":
        return text("time has run out with cities untaken, and the campaign is lost")
    if not event.victory.winners:
        return text("no nation is left standing, and the game is a draw")
    return text(peoples(view, event.victory.winners), _VICTORIES[event.victory.kind])


def _fell(view: View, event: NationFell) -> Text:
    how = "lose their last city" if event.cause == "conquest" else "lose their capital to revolt"
    return text(people(view, event.nation), f" {how}, and fall")


def _nuclear_strike(view: View, event: NuclearStrike) -> Text:
    target, striker = strong(place(view, event.tile)), people(view, event.nation)
    if event.stopped:
        return text("a nuclear missile of ", striker, " is shot down over ", target)
    return text(striker, " strike ", target, f" with a nuclear missile, killing {persons(event.deaths)}")


def _ship_launched(view: View, event: ShipLaunched) -> Text:
    stakes = f" launch a spaceship, and win on turn {event.arrives} unless their capital falls"
    return text(people(view, event.nation), stakes)


def _captured(view: View, event: CityCaptured) -> Text:
    return text(people(view, event.taker), " take ", strong(event.name), " from ", people(view, event.loser))


def _war(view: View, event: WarDeclared) -> Text:
    when = f"; fighting begins on turn {event.begins}"
    return text(people(view, event.nation), " declare war on ", people(view, event.on), when)


def _treaty(view: View, event: TreatySigned) -> Text:
    return text(peoples(view, event.nations), " form an alliance" if event.stance is Stance.ALLIANCE else " make peace")


def _wonder(view: View, event: WonderBuilt) -> Text:
    return text(people(view, event.nation), " complete a wonder: ", strong(view.rules.wonders[event.wonder].name))


def _battle(view: View, event: Battle) -> Text:
    field = strong(event.city or view.grid.label(event.tile))
    winners = dict.fromkeys(side.nation for side in event.sides if side.fate == "won")
    others = dict.fromkeys(side.nation for side in event.sides if side.nation not in winners)
    toll = f", with {sum(side.killed for side in event.sides):,} fallen"
    if event.manner == "sortie":
        raider = event.sides[0].nation
        raided = peoples(view, dict.fromkeys(side.nation for side in event.sides if side.nation != raider))
        return text(people(view, raider), " strike ", raided, " from the air at ", field, toll)
    if winners and others:
        return text(
            peoples(view, winners),
            " defeat " if event.rounds else " overrun ",
            peoples(view, others),
            " at ",
            field,
            toll,
        )
    return text(peoples(view, winners | others), " fight to a standstill at ", field, toll)


def _besieged(view: View, event: Besieged) -> Text:
    """The state of the garrison is not public."""
    deed = " lay siege to " if event.turns == 1 else " keep up the siege of "
    return text(peoples(view, event.besiegers), deed, strong(event.name), ", held by ", people(view, event.owner))


def _government(view: View, event: GovernmentChanged) -> Text:
    government = view.rules.governments[event.government]
    return text(people(view, event.nation), f" {'fall into' if government.interim else 'adopt'} {government.name}")


def _era(view: View, *events: EraReached) -> Text:
    nations = peoples(view, (event.nation for event in events))
    return text(nations, f" enter the {view.rules.eras[events[0].era]} era")


def _founded(view: View, *events: CityFounded) -> Text:
    return text(people(view, events[0].nation), " found ", series(strong(event.name) for event in events))


# The weightiest first.
_STORIES: dict[type[Event], Callable[..., Text]] = {
    GameEnded: _game_ended,
    NationFell: _fell,
    ShipLaunched: _ship_launched,
    ShipLost: lambda view, event: text("the spaceship of ", people(view, event.nation), " is lost"),
    NuclearStrike: _nuclear_strike,
    CityCaptured: _captured,
    WarDeclared: _war,
    TreatySigned: _treaty,
    WonderBuilt: _wonder,
    BrokeAway: lambda view, event: text(strong(event.name), " breaks away from ", people(view, event.nation)),
    Battle: _battle,
    Besieged: _besieged,
    SiegeLifted: lambda view, event: text("the siege of ", strong(event.name), " is lifted"),
    CitySacked: lambda view, event: text("barbarians sack ", strong(event.name)),
    StartedOver: lambda view, event: text(people(view, event.nation), " rise again in a new land"),
    EraReached: _era,
    GovernmentChanged: _government,
    CityFounded: _founded,
}
_RANKS = {kind: rank for rank, kind in enumerate(_STORIES)}


def headline(view: View, *events: Event) -> Text:
    """One story as an onlooker would tell it. Several events make one only if `headlines` would join them."""
    return sentence(_STORIES[type(events[0])](view, *events))


def headlines(view: View, events: Iterable[Event]) -> list[Text]:
    """Empty after a quiet turn. A nation's new cities share a line, as do the nations that enter one era."""
    public = [event for event in events if event.public and type(event) in _STORIES]
    stories: dict[tuple[str, Any], list[Event]] = {}
    for position, event in enumerate(sorted(public, key=_weight)):
        thread = (
            event.era if isinstance(event, EraReached) else event.nation if isinstance(event, CityFounded) else None
        )
        stories.setdefault((event.kind, position if thread is None else thread), []).append(event)
    return [headline(view, *story) for story in stories.values()]


def _weight(event: Event) -> tuple[int, int]:
    return _RANKS[type(event)], -sum(side.killed for side in event.sides) if isinstance(event, Battle) else 0
