"""The form of everything that is stored, as lines of text. No class's name is in them, for none is stored."""

import enum
import importlib
import pkgutil

import msgspec
from msgspec import inspect

from hegemon_bot.campaigns.hosting.votes import MOTIONS
from hegemon_bot.campaigns.records.chronicle_jobs import Story
from hegemon_bot.chat import app  # noqa: F401 - it imports every module that registers a motion
from hegemon_bot.localtable.archive import KeptRole
from hegemon_bot.localtable.messages import Message
from hegemon_bot.storage import rows
from hegemon_bot.storage.rows.records import Ending
from hegemon_engine.model.battle import NeedsChoice
from hegemon_engine.model.edicts import Edict
from hegemon_engine.model.events import Event
from hegemon_engine.model.orders import Order
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.saves.games import SavedGame
from hegemon_engine.world import World
from hegemon_renderer.pictures import Picture
from hegemon_renderer.words.awards import FEATS

STORED = {
    "ruleset": Ruleset,
    "world": World,
    "order": Order,
    "event": Event,
    "edict": Edict,
    "game": SavedGame,
    "battle": NeedsChoice,
    "ending": Ending,
    "story": Story,
    "picture": Picture,
    "chat message": Message,
    "chat role": KeptRole,
}
"""All that is ever packed is one of these, a part of one, or a collection of those."""


def shapes(stored=STORED):
    """A class is described at the first place where it is met, and afterwards goes by that place."""
    lines, places = [], {}

    def spelled(kind, place):
        match kind:
            case inspect.StructType():
                place += f" {kind.tag_field}={kind.tag}" if kind.tag else ""
                if kind.cls not in places:
                    places[kind.cls] = place
                    describe(kind, place)
                return f"<{places[kind.cls]}>"
            case inspect.UnionType():
                return " | ".join(spelled(each, place) for each in kind.types)
            case inspect.TupleType():
                return f"({', '.join(spelled(each, f'{place}.{at}') for at, each in enumerate(kind.item_types))})"
            case inspect.NamedTupleType():
                return f"({', '.join(spelled(each.type, f'{place}.{at}') for at, each in enumerate(kind.fields))})"
            case inspect.CollectionType():
                return f"[{spelled(kind.item_type, place)}]"
            case inspect.DictType():
                return f"{{{spelled(kind.key_type, place)}: {spelled(kind.value_type, place)}}}"
        return " | ".join(plain_kinds(kind))

    def describe(kind, place):
        config = kind.cls.__struct_config__
        lines.append(f"{place}: {'omits' if config.omit_defaults else 'writes'} defaults")
        for field in kind.fields:
            its_type = spelled(field.type, where := f"{place}.{field.encode_name}")
            always = " (written)" if field.default_factory not in (msgspec.NODEFAULT, dict, list, set) else ""
            lines.append(f"{where}: {its_type}{'' if field.required else f' = {default_of(field)}{always}'}")

    for name, kind in stored.items():
        spelled(inspect.type_info(kind), name)
    return lines


def plain_kinds(kind):
    """Of a type that holds no other: each value that it may have, or else its name."""
    match kind:
        case inspect.EnumType():
            return [repr(each.value) for each in kind.cls]
        case inspect.LiteralType():
            return [repr(each) for each in kind.values]
    assert not hasattr(kind, "fields"), f"Store a Struct in place of {kind.cls}: only those can be lifted."
    return [type(kind).__name__.removesuffix("Type").lower()]


def default_of(field):
    default = field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory()
    return msgspec.json.encode(default).decode()


def words_in_columns():
    """What the database's text columns hold that the code must know again."""
    names = [each.name for each in pkgutil.walk_packages(rows.__path__, f"{rows.__name__}.")]
    found = [each for name in names for each in vars(importlib.import_module(name)).values()]
    kinds = {each for each in found if isinstance(each, enum.EnumType) and each.__members__}
    choices = [[each.value for each in kind] for kind in kinds] + [MOTIONS, FEATS]
    return sorted(f"a column: {' | '.join(sorted(words))}" for words in choices)


def stored_forms():
    return shapes() + words_in_columns()
