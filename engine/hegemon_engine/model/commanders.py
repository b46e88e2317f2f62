"""Commanders' orders and fortunes."""

from hegemon_engine.core.grid import Tile
from hegemon_engine.model.armies import ArmyId, ArmyOrder, Commander
from hegemon_engine.model.base import BaseEvent


class Appoint(ArmyOrder, frozen=True):
    """Give an army in a city a commander: the best of the reserve, or else a new one from that city."""


class Entrench(ArmyOrder, frozen=True):
    """The army's commander raises the next tier of fortification in the city whose land it stands on."""


class CommanderEvent(BaseEvent, frozen=True):
    commander: Commander
    army: ArmyId
    tile: Tile


class CommanderAppointed(CommanderEvent, frozen=True):
    pass


class CommanderPromoted(CommanderEvent, frozen=True):
    pass


class CommanderFell(CommanderEvent, frozen=True):
    pass
