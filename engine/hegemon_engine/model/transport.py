"""Armies at sea and in the air."""

from hegemon_engine.core.grid import Tile
from hegemon_engine.model.armies import ArmyId, TaskOrder
from hegemon_engine.model.base import BaseEvent


class Board(TaskOrder, frozen=True):
    """Go aboard a fleet: at once if it is alongside, and otherwise after a march to the shore beside it."""

    fleet: ArmyId


class Disembark(TaskOrder, frozen=True):
    """A fleet sails to the water beside a tile, and all its troops go ashore there, fighting if they must."""

    tile: Tile


class Sortie(TaskOrder, frozen=True):
    """Aircraft attack a tile and return."""

    tile: Tile


class Boarded(BaseEvent, frozen=True):
    army: ArmyId
    fleet: ArmyId
    tile: Tile
