"""News of what the table did: latecomers, shelters, new names and an early end."""

from hegemon_engine.model.edicts import (
    Admitted,
    CityRetitled,
    Concluded,
    NationRetitled,
    Sheltered,
    ShelterEnded,
    TurnedAway,
)
from hegemon_engine.view import View
from hegemon_renderer.words.news import News, Severity, from_abroad, news

_TERMS = "no nation can attack you, and you can neither attack one nor give anything away"


def admitted(view: View, event: Admitted) -> News:
    if event.nation != view.nation.id:
        return from_abroad(view, event, "🌅")._replace(severity=Severity.NOTABLE)
    founded = f"your nation is founded. Through turn {event.until} {_TERMS}"
    return news("🌅", Severity.NOTABLE, founded, at=view.nation.capital)


def sheltered(view: View, event: Sheltered) -> News:
    if event.nation != view.nation.id:
        return from_abroad(view, event, "🛡️")._replace(severity=Severity.NOTABLE)
    return news("🛡️", Severity.NOTABLE, f"you are sheltered. Through turn {event.until} {_TERMS}")


def shelter_ended(view: View, event: ShelterEnded) -> News:
    if event.nation != view.nation.id:
        return from_abroad(view, event, "🛡️")
    return news("🛡️", Severity.NOTABLE, "your shelter has ended. From now on you make war and deals like any nation")


def proclaimed(view: View, event: TurnedAway | NationRetitled | CityRetitled | Concluded) -> News:
    """The same for every reader."""
    return from_abroad(view, event, "📜")._replace(severity=Severity.NOTABLE)
