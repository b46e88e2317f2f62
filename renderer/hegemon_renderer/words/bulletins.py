"""Public events as an onlooker would tell them, each in one plain sentence that never varies."""

from collections.abc import Callable

from hegemon_engine.model.ambitions import AmbitionsSet, Honoured
from hegemon_engine.model.base import FREE
from hegemon_engine.model.battle import Battle, CityCaptured, CitySacked, NuclearStrike
from hegemon_engine.model.diplomacy import AllianceRenounced, Stance, TreatySigned, WarDeclared, WarResumed
from hegemon_engine.model.edicts import (
    Admitted,
    CityRetitled,
    Concluded,
    NationRetitled,
    Sheltered,
    ShelterEnded,
    TurnedAway,
)
from hegemon_engine.model.events import Event
from hegemon_engine.model.game import GameEnded
from hegemon_engine.model.loyalty import CityWentOver
from hegemon_engine.model.mods import ModFailed, ModTold
from hegemon_engine.model.nations import GovernmentChanged, ShipLaunched, ShipLost
from hegemon_engine.model.production import WonderBuilt
from hegemon_engine.model.razing import CityRazed
from hegemon_engine.model.research import EraReached
from hegemon_engine.model.revolts import BrokeAway, NationFell, StartedOver
from hegemon_engine.model.settlers import CityFounded
from hegemon_engine.model.sieges import Besieged, SiegeLifted
from hegemon_engine.model.subjects import Freed, Rebelled, Subjugated
from hegemon_engine.view import View
from hegemon_renderer.words import mod_stories
from hegemon_renderer.words.names import counted, fighters, people, peoples, persons, place
from hegemon_renderer.words.spans import Text, sentence, series, strong, text
from hegemon_renderer.words.standings import challenge_aim, placing_lines, subjects_called

_VICTORIES = {
    "conquest": " have conquered the world",
    "space": " reach the stars, and win the space race",
    "score": " stand first when history closes, and win on score",
}
_TREATIES = {
    Stance.ALLIANCE: " form an alliance",
    Stance.CEASE_FIRE: " agree to a cease-fire",
    Stance.PEACE: " make peace",
}
_MOST_PLACED = 4
"""The most nations that a headline names as sharing second or third place."""


def _game_ended(view: View, event: GameEnded) -> Text:
    if event.victory.kind == "defeat":
        return text("time has run out with cities untaken, and the campaign is lost")
    if not event.victory.winners:
        return text("no nation is left standing, and the game is a draw")
    winners = event.victory.winners
    teams = {view.standings[each].team for each in winners}
    together = ", as one team," * (len(winners) > 1 and len(teams) == 1 and 0 not in teams)
    places = zip(event.victory.placings[1:3], placing_lines(view, event.victory)[1:], strict=False)
    rest = (text(". ", line) for nations, line in places if len(nations) <= _MOST_PLACED)
    how = mod_stories.victory(view, event.victory) if event.victory.claim else _VICTORIES[event.victory.kind]
    return text(peoples(view, winners), together, how, *rest)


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
    if event.loser == FREE:
        return text(people(view, event.taker), " take the free city of ", strong(event.name))
    return text(people(view, event.taker), " take ", strong(event.name), " from ", people(view, event.loser))


def _war(view: View, event: WarDeclared) -> Text:
    when = f"; fighting begins on turn {event.begins}"
    return text(people(view, event.nation), " declare war on ", people(view, event.on), when)


def _treaty(view: View, event: TreatySigned) -> Text:
    return text(peoples(view, event.nations), _TREATIES[event.stance])


def _wonder(view: View, event: WonderBuilt) -> Text:
    return text(people(view, event.nation), " complete a wonder: ", strong(view.rules.wonders[event.wonder].name))


def _battle(view: View, event: Battle) -> Text:
    field = strong(event.city or view.grid.label(event.tile))
    winners = fighters(view, event, (side for side in event.sides if side.fate == "won"))
    others = [each for each in fighters(view, event, event.sides) if each not in winners]
    where = text(" at ", field, f", with {sum(side.killed for side in event.sides):,} fallen")
    if event.manner == "sortie":
        raider, *raided = fighters(view, event, event.sides)
        return text(raider, " strike ", series(raided), " from the air", where)
    if winners and others:
        return text(series(winners), " defeat " if event.rounds else " overrun ", series(others), where)
    return text(series(winners + others), " fight to a standstill", where)


def _besieged(view: View, event: Besieged) -> Text:
    """The state of the garrison is not public."""
    deed = " lay siege to " if event.turns == 1 else " keep up the siege of "
    holder = ", a free city" if event.owner == FREE else text(", held by ", people(view, event.owner))
    return text(peoples(view, event.besiegers), deed, strong(event.name), holder)


def _government(view: View, event: GovernmentChanged) -> Text:
    government = view.rules.governments[event.government]
    return text(people(view, event.nation), f" {'fall into' if government.interim else 'adopt'} {government.name}")


def _era(view: View, event: EraReached) -> Text:
    return text(people(view, event.nation), f" enter the {view.rules.eras[event.era]} era")


def _founded(view: View, event: CityFounded) -> Text:
    return text(people(view, event.nation), " found ", strong(event.name))


def _went_over(view: View, *events: CityWentOver) -> Text:
    first, names, one = events[0], series(strong(event.name) for event in events), len(events) == 1
    taker, loser = people(view, first.taker), people(view, first.loser)
    if first.taker == FREE:
        freed = text(names, " becomes a free city" if one else " become free cities")
        return text(freed, ", after the defeat of " if first.claim == "terms" else ", neglected by ", loser)
    if first.claim == "cession":
        return text(loser, " cede ", names, " to ", taker)
    if first.claim == "terms":
        return text(loser, " leave ", names, " to the beaten ", taker[1:])
    if first.loser == FREE:
        return text("the free city of " if one else "the free cities of ", names, f" join{'s' * one} ", taker)
    return text(names, f" desert{'s' * one} ", loser, " for ", taker)


def _subjugated(view: View, event: Subjugated) -> Text:
    return text(people(view, event.nation), f" become {subjects_called(event.bond)} of ", people(view, event.overlord))


def _rebelled(view: View, event: Rebelled) -> Text:
    stakes = f", and are free if they hold their capital through turn {event.free_after}"
    return text(people(view, event.nation), " rise against ", people(view, event.overlord), stakes)


def _freed(view: View, event: Freed) -> Text:
    subject, overlord = people(view, event.nation), people(view, event.overlord)
    return {
        "war": text(subject, " win their freedom from ", overlord),
        "released": text(overlord, " set ", subject, " free"),
        "overlord_fell": text(subject, " are freed by the fall of ", overlord),
        "loop": text(subject, " go free, as ", overlord, " are subjects too"),
    }[event.cause]


def _renounced(view: View, event: AllianceRenounced) -> Text:
    return text(people(view, event.nation), " leave their alliance with ", people(view, event.ally))


def _honoured(view: View, *events: Honoured) -> Text:
    """Those of one age share a line."""
    feats = [
        strong(view.rules.ambitions[each.ambition].name) if each.ambition else text("winning their freedom")
        for each in events
    ]
    awards = []
    for nations in dict.fromkeys(event.nations for event in events if event.nations):
        won = [(event.honours, feat) for event, feat in zip(events, feats, strict=True) if event.nations == nations]
        earn = f" earn {counted(sum(honours for honours, _ in won), 'honour')}{' each' * bool(nations[1:])} for "
        awards.append(text(peoples(view, nations), earn, series(feat for _, feat in won)))
    if unearned := [feat for event, feat in zip(events, feats, strict=True) if not event.nations]:
        awards.append(text("nobody earns the honours for ", series(unearned, " or ")))
    return text(awards[0], *(text("; ", award) for award in awards[1:]))


def _ambitions(view: View, event: AmbitionsSet) -> Text:
    aims = (
        text(
            strong(view.rules.ambitions[challenge.ambition].name),
            f" ({challenge_aim(view, challenge.ambition)}",
            ", for the trailing nations)" if len(challenge.entrants) < len(view.standings) else ")",
        )
        for challenge in event.challenges
    )
    return text("a new age sets its ambitions: ", series(aims))


_STORIES: dict[type[Event], Callable[..., Text]] = {
    GameEnded: _game_ended,
    Concluded: lambda view, event: text("the players have agreed that this turn was the last"),
    NationFell: _fell,
    Admitted: lambda view, event: text(
        people(view, event.nation), f" found a new nation, and are sheltered through turn {event.until}"
    ),
    Subjugated: _subjugated,
    ShipLaunched: _ship_launched,
    ShipLost: lambda view, event: text("the spaceship of ", people(view, event.nation), " is lost"),
    NuclearStrike: _nuclear_strike,
    CityCaptured: _captured,
    Rebelled: _rebelled,
    Freed: _freed,
    WarDeclared: _war,
    WarResumed: lambda view, event: text(
        "the cease-fire ends, and ", peoples(view, event.nations), " are at war again"
    ),
    Sheltered: lambda view, event: text(
        people(view, event.nation), f" have a new ruler, and are sheltered through turn {event.until}"
    ),
    ModTold: mod_stories.story,
    ModFailed: mod_stories.story,
    TreatySigned: _treaty,
    AllianceRenounced: _renounced,
    CityWentOver: _went_over,
    WonderBuilt: _wonder,
    BrokeAway: lambda view, event: text(strong(event.name), " breaks away from ", people(view, event.nation)),
    Battle: _battle,
    Besieged: _besieged,
    SiegeLifted: lambda view, event: text("the siege of ", strong(event.name), " is lifted"),
    CitySacked: lambda view, event: text("barbarians sack ", strong(event.name)),
    CityRazed: lambda view, event: text(people(view, event.nation), " raze ", strong(event.name)),
    StartedOver: lambda view, event: text(people(view, event.nation), " rise again in a new land"),
    ShelterEnded: lambda view, event: text("the shelter of ", people(view, event.nation), " ends"),
    TurnedAway: lambda view, event: text("a latecomer is turned away. ", event.reason.removesuffix(".")),
    NationRetitled: lambda view, event: text("the host gives a nation a new name: ", people(view, event.nation)),
    CityRetitled: lambda view, event: text("the host gives a city a new name: ", strong(event.name)),
    Honoured: _honoured,
    AmbitionsSet: _ambitions,
    EraReached: _era,
    GovernmentChanged: _government,
    CityFounded: _founded,
}


def bulletin(view: View, *events: Event) -> Text:
    """Of one event, or of several cities that change hands alike, or of the honours of one age."""
    return sentence(_STORIES[type(events[0])](view, *events))
