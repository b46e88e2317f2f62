"""Keeps drawn sprites for reuse. They differ in size a thousandfold, so the cache is bounded in bytes."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import wraps
from threading import RLock
from typing import ParamSpec

from hegemon_renderer.pillow.pen import Sprite

P = ParamSpec("P")


class SpriteCache:
    """When it is full, the sprite that has gone longest unused makes way."""

    def __init__(self, capacity: int) -> None:
        self._room = capacity
        self._sprites: OrderedDict[Hashable, Sprite] = OrderedDict()
        self._lock = RLock()

    def __call__(self, draw: Callable[P, Sprite]) -> Callable[P, Sprite]:
        @wraps(draw)
        def fetch(*args: P.args, **kwargs: P.kwargs) -> Sprite:
            key = draw, args, *kwargs.items()
            with self._lock:
                if key not in self._sprites:
                    self._add(key, sprite := draw(*args, **kwargs))
                    return sprite
                self._sprites.move_to_end(key)
                return self._sprites[key]

        return fetch

    def _add(self, key: Hashable, sprite: Sprite) -> None:
        self._sprites[key] = sprite
        self._room -= _weight(sprite)
        while self._room < 0:
            self._room += _weight(self._sprites.popitem(last=False)[1])


def _weight(sprite: Sprite) -> int:
    return 4 * sprite.image.width * sprite.image.height + 1000


stored = SpriteCache(64 * 2**20)
