"""The viewer's map, drawn in a worker."""

from collections.abc import Iterable

from hegemon_bot.chat.council.session import Council
from hegemon_bot.chat.studies import own_map
from hegemon_renderer.maps import Camera, Mark, Picture


async def map_picture(council: Council, camera: Camera | None = None, marks: Iterable[Mark] = ()) -> Picture:
    """With the player's orders drawn on it. With no camera it frames their realm."""
    return await council.study(own_map, camera, tuple(marks))
