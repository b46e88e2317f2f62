"""The gazette's picture. It is drawn in a worker, which this module spares from importing discord.py."""

from hegemon_engine.rules.draft import Draft
from hegemon_renderer.maps import Picture, draw_political


def political_map(public: Draft) -> Picture:
    return draw_political(public.view)
