"""Stories that are rare or formal. Their sentence is the plain bulletin, and only the title over it varies."""

from typing import NamedTuple

from hegemon_engine.model import ambitions, battle, diplomacy, edicts, game, loyalty, mods, nations, revolts, subjects
from hegemon_engine.model.diplomacy import Stance
from hegemon_engine.model.events import Event
from hegemon_renderer.words.bulletins import bulletin
from hegemon_renderer.words.gazette.phrasing import Pen, Story
from hegemon_renderer.words.names import people
from hegemon_renderer.words.spans import sentence


class Beat(NamedTuple):
    emoji: str
    weight: int
    titles: str = ""
    """They may name the event's {nation}, or its {city}."""


BEATS: dict[type[Event], Beat] = {
    game.GameEnded: Beat("🏁", 200),
    edicts.Concluded: Beat("🏁", 150),
    revolts.NationFell: Beat("💀", 110, "{nation} are no more|the end of {nation}|a nation falls"),
    nations.ShipLaunched: Beat("🚀", 100, "{nation} reach for the stars|lift-off|the race for the stars is on"),
    nations.ShipLost: Beat("💥", 98, "the stars must wait|a spaceship is lost|silence from the sky"),
    battle.NuclearStrike: Beat("☢️", 96, "the missiles fly|the unthinkable|{nation} use the bomb"),
    subjects.Subjugated: Beat("⛓️", 94, "{nation} kneel|{nation} have a master|the yoke for {nation}"),
    edicts.Admitted: Beat("🌱", 85, "a new nation|newcomers|{nation} join the world"),
    subjects.Rebelled: Beat("✊", 84, "{nation} rise|rebellion|{nation} will kneel no longer"),
    subjects.Freed: Beat("🕊️", 82, "{nation} are free|the yoke is off|freedom for {nation}"),
    loyalty.CityWentOver: Beat("🏳️", 64, "{city} changes hands|a new flag over {city}|{city} is lost without a blow"),
    diplomacy.TreatySigned: Beat("🕊️", 62, "the swords are sheathed|the fighting stops|envoys come to terms"),
    diplomacy.WarResumed: Beat("📯", 61, "war again|the truce is over|back to arms"),
    revolts.BrokeAway: Beat("🔥", 58, "{city} breaks away|{nation} lose their grip|revolt in {city}"),
    revolts.StartedOver: Beat("🌱", 57, "{nation} return|out of the ashes|a second beginning"),
    diplomacy.AllianceRenounced: Beat("💔", 55, "an alliance ends|{nation} walk away|friends no more"),
    mods.ModTold: Beat("🧩", 50),
    edicts.Sheltered: Beat("👑", 45, "a new ruler|{nation} change rulers|a new hand on the reins"),
    battle.Battle: Beat("✈️", 38, "raiders overhead|war from the air|the bombs fall"),
    ambitions.AmbitionsSet: Beat("🎯", 33, "a new age, new ambitions|honours to be won|what this age will prize"),
    ambitions.Honoured: Beat("🏅", 35, "the honours of the age|an age is judged|the laurels are given"),
    mods.ModFailed: Beat("🧩", 30),
    edicts.ShelterEnded: Beat("🛡️", 30),
    edicts.TurnedAway: Beat("📜", 30),
    edicts.NationRetitled: Beat("📜", 30),
    edicts.CityRetitled: Beat("📜", 30),
}
_ALLIANCE = Beat("🤝", 66, "an alliance is sealed|two nations, one cause|new friends")
_TONES = {mods.Tone.GRAVE: 75, mods.Tone.ROUTINE: 20}
_UNEARNED = Beat("🏅", 15)


def affair(pen: Pen, *events: Event) -> Story:
    view, first, beat = pen.view, events[0], BEATS[type(events[0])]
    if isinstance(first, diplomacy.TreatySigned) and first.stance is Stance.ALLIANCE:
        beat = _ALLIANCE
    elif isinstance(first, mods.ModTold):
        beat = beat._replace(weight=_TONES.get(first.tone, beat.weight))
    elif all(isinstance(event, ambitions.Honoured) and not event.nations for event in events):
        beat = _UNEARNED
    nation, tile = getattr(first, "nation", None), getattr(first, "tile", getattr(first, "city", None))
    title = pen.phrase(beat.titles, nation=people(view, nation) if nation else "", city=getattr(first, "name", ""))
    return Story(beat.emoji, beat.weight, bulletin(view, *events), title and sentence(title, end=""), tile)
