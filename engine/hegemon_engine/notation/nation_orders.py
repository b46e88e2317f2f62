"""Reads what follows the verb in an order for the whole nation."""

import re

from hegemon_engine.model.nations import ChangeGovernment, Launch, Rates, SetPolicy, SetRates
from hegemon_engine.model.research import Research
from hegemon_engine.model.revolts import StartOver
from hegemon_engine.notation import names
from hegemon_engine.notation.phrases import MalformedError, Phrase
from hegemon_engine.rules.changes import RefusedError
from hegemon_engine.rules.nations import policy_choices
from hegemon_engine.view import View

_RATE = re.compile(r"[^\W\d]+|[-−.]?[0-9]+(?:\.[0-9]+)?")
_SWITCH = {"yes": "on", "true": "on", "no": "off", "false": "off"}


def research(view: View, phrase: Phrase) -> Research:
    return Research(names.technology(view, phrase.text))


def rates(view: View, phrase: Phrase) -> SetRates:
    """Tax, science and luxury in that order, luxury being the rest if left out; or any by name, the others nought."""
    pieces = [piece for piece in _RATE.findall(phrase.past("to").text) if piece.casefold() != "and"]
    shares = [int(piece) for piece in pieces if piece.isdecimal() and len(piece) <= 3]
    words = [piece for piece in pieces if piece.isalpha()]
    if len(pieces) == len(shares) == 2:
        return SetRates(Rates(shares[0], shares[1], max(0, 100 - sum(shares))))
    kinds = {kind: kind for kind in Rates.__struct_fields__}
    named = [names.choice(word, "rate", kinds) for word in words] or list(kinds)
    if len(shares) + len(words) != len(pieces) or not len(shares) == len(named) == len(set(named)):
        raise MalformedError
    return SetRates(Rates(**dict.fromkeys(kinds, 0) | dict(zip(named, shares, strict=True))))


def policy(view: View, phrase: Phrase) -> SetPolicy:
    name = names.choice(phrase[:1].text, "policy", {each: each for each in policy_choices(view.rules)})
    return setting(name, view, phrase[1:])


def setting(name: str, view: View, phrase: Phrase) -> SetPolicy:
    """For an order whose verb names the policy, as "doctrine" does."""
    value, policies = phrase.past("to").text, policy_choices(view.rules)
    if name not in policies:
        raise RefusedError(f"{view.rules.name} has no {name} policy.")
    if name == "focus":
        return SetPolicy(name, names.focus(view, value))
    if name == "doctrine" and view.rules.militia:
        return SetPolicy(name, names.entry(value, name, view.rules.militia.doctrines))
    settings = {each: each for each in policies[name]}
    return SetPolicy(name, names.choice(_SWITCH.get(names.bare(value), value), f"{name} policy", settings))


def government(view: View, phrase: Phrase) -> ChangeGovernment:
    return ChangeGovernment(names.government(view, phrase.past("to").text))


def launch(view: View, phrase: Phrase) -> Launch:
    phrase.past("the", "spaceship", "space", "ship").end()
    return Launch()


def start_over(view: View, phrase: Phrase) -> StartOver:
    phrase.end()
    return StartOver()
