"""The terms of a deal, as in "peace, 50 gold, maps for writing, Sparta". What could mean two things is refused."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from typing import Any, NamedTuple

from hegemon_engine.core.grid import Tile
from hegemon_engine.core.numbers import UNIT, Milli, exact, listing
from hegemon_engine.model.base import NationId
from hegemon_engine.model.cities import LONGEST_NAME
from hegemon_engine.model.deals import Deal, Grant, Pledge
from hegemon_engine.model.diplomacy import Stance
from hegemon_engine.model.subjects import Bond
from hegemon_engine.notation import names
from hegemon_engine.notation.phrases import MalformedError, Phrase, phrase_of
from hegemon_engine.rules.changes import RefusedError
from hegemon_engine.ruleset.cities import GOLD
from hegemon_engine.view import View

# Of each thing's names, the first is the one written.
TREATIES = {"peace": Stance.PEACE, "alliance": Stance.ALLIANCE, "cease-fire": Stance.CEASE_FIRE}
TREATIES |= {"peace treaty": Stance.PEACE, "truce": Stance.CEASE_FIRE}
_GRANTS = {"maps": Grant.MAPS, "passage": Grant.PASSAGE, "embassy": Grant.EMBASSY, "shared sight": Grant.SIGHT}
_GRANTS |= {"world map": Grant.MAPS, "open borders": Grant.PASSAGE, "right of passage": Grant.PASSAGE}
_GRANTS |= dict.fromkeys(("sight", "vision", "shared vision"), Grant.SIGHT)
_BONDS = {"submission as a tributary": Bond.TRIBUTE, "submission as a vassal": Bond.VASSALAGE}
_BONDS |= {"submission as tributary": Bond.TRIBUTE, "submission as vassal": Bond.VASSALAGE}
_BONDS |= {bond.value: bond for bond in Bond}
_KINDS: dict[str, dict[str, Any]] = {"treaty": TREATIES, "grant": _GRANTS, "bond": _BONDS}
_LABELS = {label: label for label in (*_KINDS, "goods", "technology", "city")} | {"tech": "technology"}
_OURS, _THEIRS = ("our", "my"), ("their", "his", "her")
_DIVIDERS = ("for", "get", "want")
_SEPARATORS = {",", "and", "then", *_DIVIDERS}

_FIGURE = r"[-−]?[0-9.][0-9.,]*"
_AMOUNT = re.compile(r"(?:[0-9]{1,9}|[1-9][0-9]{0,2}(?:,[0-9]{3}){1,2})(?:\.[0-9]{1,3}0?)?")
_DOTTED = re.compile(r"[1-9][0-9]{0,2}\.[0-9]{3}")
_GOODS = re.compile(
    rf"(?:(?P<amount>{_FIGURE}) ?(?P<good>[^\W\d]+)|(?P<named>[^\W\d]+) (?P<after>{_FIGURE}))"
    r"(?P<each>(?: a| per| each| every| ?/) ?turn)?",
    re.IGNORECASE,
)


class Term(NamedTuple):
    label: str
    """Its kind. Before a name in quotes, it leaves no doubt: city "Peace"."""
    value: Any


class Goods(NamedTuple):
    good: str
    amount: Milli
    each_turn: bool = False


def goods(view: View, typed: str) -> Goods | None:
    """None unless it has the form of "50 gold", "gold 50" or "5 gold a turn"."""
    if not (match := _GOODS.fullmatch(unicodedata.normalize("NFKC", typed))):
        return None
    good = names.choice(match["good"] or match["named"], "good", {each: each for each in view.rules.stocks})
    if match["each"] and good != GOLD:
        raise RefusedError(f"Only gold can be paid each turn. Give the {good} at once.")
    figure = match["amount"] or match["after"]
    if _DOTTED.fullmatch(figure):
        whole = figure.replace(".", "")
        raise RefusedError(f"{names.echo(figure)} could be read in two ways. Write {whole}, or else {figure}0.")
    if not _AMOUNT.fullmatch(figure) or not (amount := int(Decimal(figure.replace(",", "")) * UNIT)):
        raise RefusedError(f"{names.echo(figure)} is not an amount. Write one above 0, such as 50 or 2.5.")
    return Goods(good, amount, bool(match["each"]))


def written_amount(amount: Milli) -> str:
    figure = exact(amount).replace(",", "")
    return figure + "0" * bool(_DOTTED.fullmatch(figure))


def read_deal(view: View, other: NationId, phrase: Phrase, *, asking: bool = False) -> Deal:
    """What is given comes before "for" and what is asked after it, or with `asking` the other way round."""
    _check_unquoted(view, other, phrase)
    first, second = _halves(view, phrase, asking)
    give, take = (second, first) if asking else (first, second)
    sides = [
        [_term(view, other, entry, ours) for entry in half.entries()] if half and half.keys != ("nothing",) else []
        for half, ours in ((give, True), (take, False))
    ]
    treaties = {term.value for side in sides for term in side if term.label == "treaty"}
    if len(treaties) > 1:
        raise RefusedError("A deal holds one treaty. Choose peace, an alliance or a cease-fire.")
    return Deal(next(iter(treaties), None), _pledge(sides[0]), _pledge(sides[1]))


def _halves(view: View, phrase: Phrase, asking: bool) -> tuple[Phrase, Phrase]:
    phrase = _without_lengths(view, phrase if asking else phrase.past("give"))
    cuts = phrase.cuts(*_DIVIDERS[: 1 if asking else None])
    if len(cuts) > 1:
        raise RefusedError("Write “for” once, between what you give and what you ask. Quote a name that holds it.")
    first, second = cuts[0] if cuts else (phrase, Phrase())
    if not (second if cuts else first).past():
        raise MalformedError
    return (first[:-2] if first.keys[-2:] in (("in", "exchange"), ("in", "return")) else first).past(), second.past()


def _without_lengths(view: View, phrase: Phrase) -> Phrase:
    """The ruleset says how long a promise runs, so "for 10 turns" may only repeat it."""
    if not (law := view.rules.deals):
        return phrase
    for before, after in reversed(phrase.cuts("for")):
        if (turns := after[:1].number()) is None or after.keys[1:2] not in (("turn",), ("turns",)):
            continue
        lengths = dict.fromkeys(("turn", "goldturn", "passage", "borders", "sight", "vision"), law.turns)
        lengths |= dict.fromkeys(("ceasefire", "fire", "truce"), law.cease_fire)
        if lengths.get("".join(before.keys[-1:])) != turns:
            raise RefusedError(
                f"A deal cannot set its length: gold a turn, passage and shared sight run for {law.turns} turns, and "
                f"a cease-fire for {law.cease_fire}. Leave the turns out."
            )
        phrase = before + phrase[len(before) + 3 :]
    return phrase


def _cities_of(view: View, nation: NationId) -> dict[Tile, str]:
    return {city.tile: city.name for city in names.known_cities(view) if city.owner == nation}


def _check_unquoted(view: View, other: NationId, phrase: Phrase) -> None:
    """A city called "Writing and Maps" must not pass for two things."""
    cities = (*_cities_of(view, view.nation.id).values(), *_cities_of(view, other).values())
    compound = {names.bare(name): name for name in cities if not name.isalpha()}
    for start in range(len(phrase) if compound else 0):
        for size in range(3, min(LONGEST_NAME, len(phrase) - start) + 1):
            run = phrase[start : start + size]
            divided = _SEPARATORS & set(run.keys[1:-1]) and not any(word.quoted for word in run.words)
            if divided and (name := compound.get(names.bare(run.text))):
                raise RefusedError(f'{name} is a city. Write "{name}" in quotes, or quote each thing that you mean.')


def _term(view: View, other: NationId, entry: Phrase, ours: bool) -> Term:
    giver, owned = view.nation.id if ours else other, entry.keys[0] in (*_OURS, *_THEIRS) and len(entry) > 1
    rest = entry[1:] if owned else entry
    rest = rest[1:] if rest.keys[:2] == ("the", "city") else rest
    readings = [] if any(word.quoted for word in entry.words[1:]) else [*_readings(view, other, giver, entry)]
    if len(rest) > 1 and (label := _LABELS.get(rest.keys[0])):
        name = rest[2:] if rest.keys[1] == "of" and rest[2:] else rest[1:]
        readings += [term for term in _meanings(view, other, giver, name.text) if term.label == label]
    elif owned:
        readings += _readings(view, other, giver, rest)
    if not (readings := list(dict.fromkeys(readings))):
        raise RefusedError(_unknown(view, other, rest[1:] if rest[1:] and rest.keys[0] in _LABELS else rest))
    if readings[1:]:
        ways = listing((_labelled(view, term) for term in readings), "or")
        raise RefusedError(f"{names.echo(entry.text)} could mean more than one thing. Write {ways}.")
    (term,) = readings
    if owned and (entry.keys[0] in _OURS) != ours and not names.cities_called(view, entry.text, foreign=True):
        side = "give" if ours else "ask for"
        raise RefusedError(
            f"{names.echo(entry.text)} stands among what you {side}. Move it to the other side of “for”."
        )
    if ours and term.label == "bond" and len(entry) == 1:
        raise RefusedError(
            f"{names.echo(entry.text)} does not say who submits. To submit, offer “{_plain(view, term)}”. To have them "
            f"submit, demand {term.value}."
        )
    return term


def _readings(view: View, other: NationId, giver: NationId, entry: Phrase) -> Iterator[Term]:
    """What is in quotes is a name."""
    meanings = _meanings(view, other, giver, entry.text)
    return (term for term in meanings if not entry.quoted or term.label in ("city", "technology"))


def _meanings(view: View, other: NationId, giver: NationId, typed: str) -> list[Term]:
    found = [Term(label, each) for label, kind in _KINDS.items() for each in names.matches(typed, kind.items())]
    known = [(name, key) for key, each in view.rules.technologies.items() for name in (each.name, key)]
    found += [Term("technology", key) for key in names.matches(typed, known)]
    with suppress(RefusedError):
        found += [Term("goods", lot)] if (lot := goods(view, typed)) else []
    if (tile := view.grid.find(typed)) is not None:
        return [*found, Term("city", tile)]
    cities, parties = names.cities_called(view, typed, foreign=True), (giver, view.nation.id, other)
    held = next(filter(None, ([tile for tile in cities if tile in _cities_of(view, each)] for each in parties)), [])
    return found + [Term("city", tile) for tile in held or ([] if found else cities)]


def _unknown(view: View, other: NationId, entry: Phrase) -> str:
    typed = entry.text
    if good := names.matches(typed, ((each, each) for each in view.rules.stocks)):
        return f"Say how much {good[0]}, as in: 50 {good[0]}"
    goods(view, typed)
    known = [name for kind in _KINDS.values() for name in kind]
    known += [each.name for each in view.rules.technologies.values()]
    known += [*_cities_of(view, view.nation.id).values(), *_cities_of(view, other).values()]
    guess = None if any(map(str.isdecimal, entry.keys)) else names.nearest(typed, known)
    kinds = "List a treaty, goods such as 50 gold, technologies, cities, maps, passage, an embassy or shared sight"
    way_out = f"Did you mean {guess}?" if guess else f"{kinds}, with commas between."
    return f"A deal can hold nothing called {names.echo(typed)}. {way_out}"


def _pledge(terms: list[Term]) -> Pledge:
    kinds = {label: tuple(term.value for term in terms if term.label == label) for label in _LABELS}
    rates, bonds = [lot.amount for lot in kinds["goods"] if lot.each_turn], kinds["bond"]
    if rates[1:] or bonds[1:]:
        raise RefusedError(f"One side of a deal holds one {'payment each turn' if rates[1:] else 'submission'}.")
    lots = tuple((lot.good, lot.amount) for lot in kinds["goods"] if not lot.each_turn)
    return Pledge(lots, sum(rates), kinds["technology"], kinds["city"], kinds["grant"], next(iter(bonds), None))


def write_deal(view: View, other: NationId, deal: Deal) -> str:
    """As `read_deal` takes it, or for a demand as it does when asking. Only what would be in doubt is labelled."""
    asking = deal.is_demand
    give = [Term("treaty", deal.treaty)] * bool(deal.treaty) + _terms(deal.give)
    sides = [(terms, ours) for terms, ours in ((give, True), (_terms(deal.take), False)) if terms]
    line = " for ".join(", ".join(_spelled(view, other, term, ours) for term in terms) for terms, ours in sides)
    with suppress(RefusedError, MalformedError):
        if read_deal(view, other, phrase_of(f"_ {line}")[1:], asking=asking) == deal:
            return line
    return " for ".join(", ".join(_labelled(view, term) for term in terms) for terms, _ in sides) or "nothing"


def _terms(pledge: Pledge) -> list[Term]:
    lots = [Goods(*lot) for lot in pledge.goods] + [Goods(GOLD, pledge.gold_each_turn, True)] * bool(
        pledge.gold_each_turn
    )
    kinds = {"goods": lots, "technology": pledge.technologies, "city": pledge.cities, "grant": pledge.grants}
    terms = [Term(label, value) for label, values in kinds.items() for value in values]
    return terms + [Term("bond", pledge.submits)] * bool(pledge.submits)


def _plain(view: View, term: Term) -> str:
    match term:
        case Term("city", tile):
            return (
                city.name if (city := view.cities.get(tile) or view.foreign_cities.get(tile)) else view.grid.label(tile)
            )
        case Term("technology", key):
            return view.rules.technologies[key].name.lower()
        case Term("goods", lot):
            return f"{written_amount(lot.amount)} {lot.good}{' a turn' * lot.each_turn}"
    return next((name for name, value in _KINDS[term.label].items() if value == term.value), str(term.value))


def _labelled(view: View, term: Term) -> str:
    name = _plain(view, term)
    if term.label == "city" and names.cities_called(view, name, foreign=True) != [term.value]:
        name = view.grid.label(term.value)
    return f'{term.label} "{name}"'


def _spelled(view: View, other: NationId, term: Term, ours: bool) -> str:
    name = _plain(view, term)
    spelling = f'"{name}"' if term.label == "city" and not name.isalnum() else name
    with suppress(RefusedError, MalformedError):
        entry = phrase_of(f"_ {spelling}")[1:]
        if entry and not _SEPARATORS & set(entry.keys) and _term(view, other, entry, ours) == term:
            return spelling
    return _labelled(view, term)
