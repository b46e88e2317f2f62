"""Reads what follows the verb in an order to an army or to settlers."""

from hegemon_engine.model.armies import (
    ArmyId,
    Disband,
    Explore,
    Fortify,
    Halt,
    March,
    Merge,
    Pursue,
    Split,
    Strike,
)
from hegemon_engine.model.settlers import Automate, Found, Gather, Improve, Join
from hegemon_engine.model.transport import Sortie
from hegemon_engine.notation import names
from hegemon_engine.notation.common import AT, a_site, aimed, an_army, army_words, counted, only_an_army
from hegemon_engine.notation.phrases import MalformedError, Phrase
from hegemon_engine.rules.armies import enemies_at
from hegemon_engine.rules.changes import own_city
from hegemon_engine.rules.routes import domain_of
from hegemon_engine.ruleset.warfare import Domain
from hegemon_engine.view import View

_NAMED = ("as", "named", "called")


def march(view: View, phrase: Phrase) -> March | Sortie:
    """Aircraft that are sent against an enemy fly a sortie."""
    army, tile = aimed(view, phrase)
    return Sortie(army, tile) if _flies(view, army) and enemies_at(view, tile) else March(army, tile)


def pursue(view: View, phrase: Phrase) -> Pursue:
    return Pursue(*aimed(view, phrase))


def strike(view: View, phrase: Phrase) -> Strike | Sortie:
    army, tile = aimed(view, phrase)
    return Sortie(army, tile) if _flies(view, army) else Strike(army, tile)


def _flies(view: View, army: ArmyId) -> bool:
    return domain_of(view.rules, view.armies[army]) is Domain.AIR


def fortify(view: View, phrase: Phrase) -> Fortify:
    return Fortify(only_an_army(view, phrase))


def halt(view: View, phrase: Phrase) -> Halt:
    return Halt(only_an_army(view, phrase))


def explore(view: View, phrase: Phrase) -> Explore:
    return Explore(only_an_army(view, phrase))


def disband(view: View, phrase: Phrase) -> Disband:
    return Disband(only_an_army(view, phrase))


def automate(view: View, phrase: Phrase) -> Automate:
    return Automate(only_an_army(view, phrase))


def split(view: View, phrase: Phrase) -> Split:
    army, rest = an_army(view, phrase)
    into: ArmyId | None = view.nation.next_army
    if rest.keys[:1] in (("into",), ("to",), ("as",)):
        size = army_words(rest[1:])
        into, rest = names.army_number(rest[1 : size + 1].text), rest[size + 1 :]
    troops = [counted(entry) for entry in rest.past("with").entries()]
    if into is None or any(share for _, share, _ in troops):
        raise MalformedError
    return Split(army, into, tuple((names.troop(view, name), count) for count, _, name in troops))


def merge(view: View, phrase: Phrase) -> Merge:
    army, rest = an_army(view, phrase)
    return Merge(army, only_an_army(view, rest.past("into", "with", "to", "and")))


def found(view: View, phrase: Phrase) -> Found:
    army, rest = an_army(view, phrase.past("a", "city"))
    site, name = rest.cut(*_NAMED)
    if rest.cuts(*_NAMED) and not name:
        raise MalformedError
    if not name and site.quoted and len(site) == 1:
        return Found(army, view.armies[army].tile, site.text)
    for before, after in (name or site).cuts(*AT)[-1:]:
        if before and after and names.is_coordinates(after.text) and not (name and site):
            name, site = before, after
    if len(name) > 1 and any(word.quoted for word in name.words):
        raise MalformedError
    return Found(army, a_site(view, army, site), name.text if name else "")


def improve(view: View, phrase: Phrase) -> Improve:
    army, rest = an_army(view, phrase)
    site, work = rest.cut(":", "with")
    if not work:
        work, site = rest.cut(*AT)
    return Improve(army, a_site(view, army, site), names.improvement(view, work.text))


def improve_with(improvement: str, view: View, phrase: Phrase) -> Improve:
    """For an order whose verb names the work, as "irrigate" does."""
    army, rest = an_army(view, phrase)
    if "to" in rest.keys[:1]:
        raise MalformedError
    return Improve(army, a_site(view, army, rest), improvement)


def join(view: View, phrase: Phrase) -> Join:
    army, rest = an_army(view, phrase)
    if not rest:
        return Join(army, own_city(view, view.armies[army].tile).tile)
    return Join(army, names.city(view, rest.past("to", "into", "with", *AT).text))


def gather(view: View, phrase: Phrase) -> Gather:
    army, rest = an_army(view, phrase)
    if (people := rest[:1].number()) is None:
        raise MalformedError
    rest[1:].past("more", "people", "settlers").end()
    return Gather(army, people)
