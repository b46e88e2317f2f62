"""What becomes of troops who are not kept."""

from typing import Literal

from hegemon_engine.model.base import BaseEvent


class Attrition(BaseEvent, frozen=True):
    cause: Literal["hunger", "desertion"]
    soldiers: int
