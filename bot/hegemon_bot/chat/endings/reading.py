"""A chronicle, read in private a page at a time."""

from typing import NamedTuple

from hegemon_bot.campaigns.records.chronicles import Plate, require_ended
from hegemon_bot.chat.client import Interaction
from hegemon_bot.chat.endings.chronicle import FOG_LIFTED, Chronicle, chapter_lines
from hegemon_bot.chat.endings.common import leaf_row
from hegemon_bot.chat.hosting.standings import ranking
from hegemon_bot.chat.limits import medium_for
from hegemon_bot.chat.markdown import escape
from hegemon_bot.chat.page_files import medium_of
from hegemon_bot.chat.pages import MOST_OPTIONS, Page, Part, button, in_leaves, menu, option, page, row
from hegemon_bot.chat.replies import acknowledge, show, wishes_of
from hegemon_bot.chat.routes import CHRONICLE, Route, chosen
from hegemon_bot.chat.saves.exporting import DOWNLOAD
from hegemon_engine.model.base import NOBODY
from hegemon_renderer.maps import Camera, camera_on, pan, zoom
from hegemon_renderer.media import PICTURES

LEAF = Route[int, int]("chronicle-leaf")
CONTENTS = Route[int]("chronicle-contents")
ROAM = Route[int, int, int, str]("chronicle-map")
"""The campaign, the camera's centre and zoom, and the button, since several may lead to one place."""

LEAF_TEXT = 3400
ARROWS = {"w": "⬅️", "n": "⬆️", "s": "⬇️", "e": "➡️"}


class Leaf(NamedTuple):
    title: str
    text: str
    plate: Plate | None = None
    about: str = ""


@CHRONICLE.handler
async def open_chronicle(interaction: Interaction, campaign_id: int) -> None:
    await acknowledge(interaction, anew=True)
    await turn_to(interaction, campaign_id, 0)


@CONTENTS.handler
async def choose_leaf(interaction: Interaction, campaign_id: int) -> None:
    await turn_to(interaction, campaign_id, int(chosen(interaction)[0]))


@LEAF.handler
async def turn_to(interaction: Interaction, campaign_id: int, number: int) -> None:
    await show(interaction, await _page(interaction, await _chronicle(interaction, campaign_id), number))


@ROAM.handler
async def roam(interaction: Interaction, campaign_id: int, centre: int, level: int, _: str) -> None:
    chronicle = await _chronicle(interaction, campaign_id)
    number = [leaf.plate for leaf in leaves_of(chronicle)].index(Plate.MAP)
    await show(interaction, await _page(interaction, chronicle, number, Camera(centre, level)))


def leaves_of(chronicle: Chronicle) -> list[Leaf]:
    def several(title: str, lines: list[str], about: str = "") -> list[Leaf]:
        texts = enumerate(in_leaves(lines, LEAF_TEXT))
        return [
            Leaf(title + ", continued" * bool(at), f"### {escape(title)}\n{text}", None, about) for at, text in texts
        ]

    leaves = [Leaf("In brief", f"{chronicle.masthead()}\n{chronicle.in_brief(2400)}", Plate.TIMELAPSE)]
    for chapter in chronicle.story.chapters if chronicle.story else ():
        leaves += several(chapter.title, chapter_lines(chapter)[1:], chapter.years)
    standings = several("Final standings", list(ranking(chronicle.campaign, chronicle.public).values()))
    return [
        *leaves,
        *several("Awards", chronicle.award_lines()),
        standings[0]._replace(plate=Plate.SCORES, about="With the scores over time"),
        *standings[1:],
        Leaf("People", "### People", Plate.PEOPLE, "Of every nation, over time"),
        Leaf("Power", "### Power", Plate.POWER, "Soldiers under arms, over time"),
        *several("Ratings", chronicle.rating_lines() if chronicle.ending and not chronicle.ending.unrated else []),
        Leaf("The fog lifted", FOG_LIFTED, Plate.MAP, "Every land, city and army"),
        Leaf("The dice", f"### The dice\n{chronicle.dice()}", None, "Their secret, and how to verify it"),
    ]


async def _chronicle(interaction: Interaction, campaign_id: int) -> Chronicle:
    campaign = await interaction.client.campaigns.ledger.get(campaign_id)
    require_ended(campaign)
    return await Chronicle.of(interaction.client.campaigns, campaign)


async def _page(interaction: Interaction, chronicle: Chronicle, number: int, camera: Camera | None = None) -> Page:
    campaign, records, leaves = chronicle.campaign, interaction.client.campaigns.records, leaves_of(chronicle)
    number = min(max(number, 0), len(leaves) - 1)
    leaf = leaves[number]
    picture: Part = None
    medium = medium_of(await wishes_of(interaction))
    if leaf.plate is Plate.MAP and (camera or medium != PICTURES):
        medium = await medium_for(interaction)
        picture = await records.unveiled_map(campaign, NOBODY, camera or camera_on(chronicle.public, ()), (), medium)
    elif leaf.plate:
        picture = await records.plate(campaign, leaf.plate) or "-# Its picture could not be drawn."
    first = max(0, min(number - MOST_OPTIONS // 2, len(leaves) - MOST_OPTIONS))
    contents = [option(each.title, str(at), each.about) for at, each in enumerate(leaves)]
    return page(
        f"-# The chronicle of {escape(campaign.name)}\n{leaf.text}" if number else leaf.text,
        picture,
        *(_steering(chronicle, camera or camera_on(chronicle.public, ())) if leaf.plate is Plate.MAP else ()),
        row(button("Export", DOWNLOAD.id(campaign.id))) if leaf is leaves[-1] else None,
        menu("Contents…", CONTENTS.id(campaign.id), contents[first : first + MOST_OPTIONS]),
        leaf_row(number, len(leaves), lambda to: LEAF.id(campaign.id, to)),
    )


def _steering(chronicle: Chronicle, camera: Camera) -> list[Part]:
    view = chronicle.public
    pans = [(None, sign, pan(view, camera, way), way) for way, sign in ARROWS.items()]
    zooms = [(label, None, zoom(view, camera, by), label) for label, by in (("Closer", -1), ("Wider", 1))]
    buttons = [
        button(label, ROAM.id(chronicle.campaign.id, to.centre, to.zoom, key), emoji=sign, disabled=to == camera)
        for label, sign, to, key in (*pans, *zooms)
    ]
    return [row(*buttons[: len(pans)]), row(*buttons[len(pans) :])]
