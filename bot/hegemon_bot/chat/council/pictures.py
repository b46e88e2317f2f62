"""The viewer's maps and other pictures, made in a worker as their settings ask."""

from collections.abc import Callable, Iterable
from typing import TypeVar, TypeVarTuple

from msgspec.structs import replace

from hegemon_bot.campaigns.limits import LimitError, Pace
from hegemon_bot.chat import worker_jobs
from hegemon_bot.chat.council.session import Council
from hegemon_bot.chat.limits import medium_for, spend
from hegemon_bot.chat.page_files import medium_of
from hegemon_bot.chat.replies import acknowledge, wishes_of
from hegemon_bot.storage.rows.campaigns import Phase
from hegemon_engine.rules.changes import RefusedError
from hegemon_engine.rules.draft import Draft
from hegemon_renderer.maps import Camera, Mark, home_camera
from hegemon_renderer.media import Map, Medium
from hegemon_renderer.scene.battles import battle_marks
from hegemon_renderer.scene.look import Layer, Look

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


async def medium(council: Council, layer: Layer = Layer.ALL) -> Medium:
    """For a job that draws a map among other things. Past the limit on pictures it is text, so that play goes on."""
    extras = council.interaction.extras
    if LimitError not in extras:
        try:
            return await medium_for(council.interaction, layer)
        except LimitError as error:
            extras[LimitError] = error
            council.tell(f"⏳ {error} Until then its pages come as text, and every order works as usual.")
    return replace(medium_of(await wishes_of(council.interaction), layer), text_only=True)


async def look_for(council: Council, layer: Layer = Layer.ALL) -> Look:
    """For a picture that text cannot stand in for. Past the limit it is refused."""
    try:
        spend(council.interaction, Pace.PICTURES)
    except LimitError as error:
        raise RefusedError(str(error)) from None
    return medium_of(await wishes_of(council.interaction), layer).look


async def map_picture(
    council: Council, camera: Camera | None = None, marks: Iterable[Mark] = (), layer: Layer = Layer.ALL
) -> Map:
    """With the player's orders and last turn's battles. With no camera it frames their realm. The end lifts the fog."""
    wanted = await medium(council, layer)
    marks = (*marks, *battle_marks(await council.campaigns.desk.events(council.sitting), council.view.nation.id))
    if (campaign := council.sitting.campaign).phase is Phase.ENDED:
        await acknowledge(council.interaction)
        framed = camera or home_camera(council.view)
        return await council.campaigns.records.unveiled_map(campaign, council.view.nation.id, framed, marks, wanted)
    return await council.study(worker_jobs.own_map, wanted, camera, marks)


async def world_picture(council: Council) -> Map:
    return await council.study(worker_jobs.political_map, await medium(council))


async def illustration(
    council: Council, job: Callable[[Draft, Look, *Arguments], T], *arguments: *Arguments
) -> T | None:
    """`job(draft, look, *arguments)` in a worker. None for a player who wants no pictures: the page must say it all."""
    wanted = await medium(council)
    return None if wanted.text_only else await council.study(job, wanted.look, *arguments)
