"""The council's slow work. It is done in a worker, which this module spares from importing discord.py."""

from hegemon_engine.rules.draft import Draft
from hegemon_renderer.maps import Camera, Mark, Picture, draw_map, home_camera


def own_map(draft: Draft, camera: Camera | None, marks: tuple[Mark, ...]) -> Picture:
    return draw_map(draft.view, camera or home_camera(draft.view), marks)
