"""News of nations: their wars, governments and fates."""

from hegemon_engine.model.diplomacy import SenateRefused, WarDeclared
from hegemon_engine.model.game import GameEnded
from hegemon_engine.model.nations import GovernmentChanged, ShipLaunched, ShipLost
from hegemon_engine.model.research import EraReached
from hegemon_engine.model.revolts import NationFell, StartedOver
from hegemon_engine.view import View
from hegemon_renderer.words.names import people
from hegemon_renderer.words.news import News, Severity, from_abroad, news
from hegemon_renderer.words.spans import strong, text
from hegemon_renderer.words.standings import ordinal


def game_ended(view: View, event: GameEnded) -> News:
    line, place = from_abroad(view, event, "🏆")._replace(severity=Severity.NOTABLE), 1
    for nations in event.victory.placings:
        if view.nation.id in nations and view.nation.id not in event.victory.winners and event.victory.winners:
            standing = f" You {'share' if nations[1:] else 'take'} {ordinal(place)} place of {len(view.standings)}."
            return line._replace(text=text(line.text, standing))
        place += len(nations)
    return line


def fell(view: View, event: NationFell) -> News:
    if event.nation != view.nation.id:
        return from_abroad(view, event, "💀")._replace(severity=Severity.NOTABLE)
    cause = "its last city is taken" if event.cause == "conquest" else "its capital is lost to revolt"
    way_out = "" if view.victory else ". You may start over on free land, keeping what you know"
    return news("💀", Severity.GRAVE, f"your nation has fallen: {cause}{way_out}")


def started_over(view: View, event: StartedOver) -> News:
    if event.nation != view.nation.id:
        return from_abroad(view, event, "🌅")
    return news("🌅", Severity.NOTABLE, "your people have begun again in a new land", at=view.nation.capital)


def era_reached(view: View, event: EraReached) -> News:
    if event.nation != view.nation.id:
        return from_abroad(view, event, "⏳")
    return news("⏳", Severity.NOTABLE, "you entered the ", strong(view.rules.eras[event.era]), " era")


def government_changed(view: View, event: GovernmentChanged) -> News:
    if event.nation != view.nation.id:
        return from_abroad(view, event, "👑")
    government = view.rules.governments[event.government]
    change = "the old order has given way to " if government.interim else "your government is now "
    return news("👑", Severity.NOTABLE, change, strong(government.name))


def ship_launched(view: View, event: ShipLaunched) -> News:
    if event.nation != view.nation.id:
        return from_abroad(view, event, "🚀")._replace(severity=Severity.GRAVE)
    return news(
        "🚀", Severity.NOTABLE, f"your spaceship is away. Hold your capital, and you win on turn {event.arrives}"
    )


def ship_lost(view: View, event: ShipLost) -> News:
    if event.nation != view.nation.id:
        return from_abroad(view, event, "🚀")._replace(severity=Severity.NOTABLE)
    return news("🚀", Severity.GRAVE, "your spaceship is lost with your capital")


def war_declared(view: View, event: WarDeclared) -> News:
    when = f". Fighting begins on turn {event.begins}"
    if event.on == view.nation.id:
        return news("📯", Severity.GRAVE, people(view, event.nation), " have declared war on you", when)
    if event.nation == view.nation.id:
        return news("📯", Severity.NOTABLE, "you declared war on ", people(view, event.on), when)
    return from_abroad(view, event, "📯")


def senate_refused(view: View, event: SenateRefused) -> News:
    return news("✋", Severity.BAD, "your senate forbade war on ", people(view, event.on))
