"""Reads what follows the verb in an order to a city."""

from hegemon_engine.model.cities import Post, Rename, SetFocus, SetJobs
from hegemon_engine.model.production import LONGEST_QUEUE, Build, Buy
from hegemon_engine.model.razing import Raze
from hegemon_engine.model.revolts import Quell, Remedy
from hegemon_engine.notation import names
from hegemon_engine.notation.common import UNSET, a_city, counted, repeated
from hegemon_engine.notation.phrases import MalformedError, Phrase
from hegemon_engine.rules.changes import RefusedError
from hegemon_engine.view import View


def build(view: View, phrase: Phrase) -> Build:
    city, rest = a_city(view, phrase)
    if rest.keys in UNSET:
        return Build(city, ())
    items: list[str] = []
    for times, name in map(repeated, rest.entries()):
        if not 1 <= times <= LONGEST_QUEUE:
            raise RefusedError(
                f"A number before an item says how many times to build it, from 1 to {LONGEST_QUEUE}, not how many "
                f"soldiers. Write {names.echo(name)} for one."
            )
        items += [names.item(view, name, city)] * times
    return Build(city, tuple(items))


def buy(view: View, phrase: Phrase) -> Buy:
    """With no item, the head of the queue."""
    city, rest = a_city(view, phrase)
    if not rest and (queue := view.cities[city].queue):
        return Buy(city, queue[0])
    return Buy(city, names.item(view, rest.text, city))


def focus(view: View, phrase: Phrase) -> SetFocus:
    city, rest = a_city(view, phrase, "on", "to", "for")
    return SetFocus(city, "" if rest.keys in UNSET else names.focus(view, rest.text))


def jobs(view: View, phrase: Phrase) -> SetJobs:
    city, rest = a_city(view, phrase)
    if rest.keys in UNSET:
        return SetJobs(city, ())
    posts = map(counted, rest.entries())
    return SetJobs(city, tuple(Post(names.job(view, name), amount, share) for amount, share, name in posts))


def rename(view: View, phrase: Phrase) -> Rename:
    city, name = a_city(view, phrase, "to", "as")
    if len(name) > 1 and any(word.quoted for word in name.words):
        raise MalformedError
    if not (name.quoted or phrase.cuts(":", "to", "as")):
        raise MalformedError
    return Rename(city, name.text)


def quell(view: View, phrase: Phrase) -> Quell:
    city, rest = a_city(view, phrase.past("the", "revolt") if "revolt" in phrase.keys[:2] else phrase, "by", "with")
    return Quell(city, names.choice(rest.past("by", "with").text, "remedy", {each.value: each for each in Remedy}))


def raze(view: View, phrase: Phrase) -> Raze:
    """The city must be named in full, with nothing after it."""
    if not phrase:
        raise MalformedError
    return Raze(names.city(view, phrase.text))
