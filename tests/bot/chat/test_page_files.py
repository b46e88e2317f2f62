"""Every file fits Discord's limit, and reaches only those who want it."""

from io import BytesIO
from random import Random

import discord
import pytest
from PIL import Image

from hegemon_bot.chat import page_files
from hegemon_bot.chat.pages import MOST_TEXT, Caption, Sound, TextFile, page
from hegemon_bot.storage.rows.posts import Preferences
from hegemon_renderer.pictures import Picture
from hegemon_renderer.shrinking import shrunk
from tests.support.council import seat
from tests.support.scenario import scenario

LIMIT = 12_000


def noise(frames=1, side=300):
    first, *rest = (Image.frombytes("L", (side, side), Random(n).randbytes(side**2)) for n in range(frames))
    first.save(file := BytesIO(), "GIF", save_all=True, append_images=rest, duration=[900, 100, 300][:frames], loop=0)
    return Picture(file.getvalue(), "noise.gif", "Snow on a *screen*")


async def test_under_a_small_limit_the_gazette_the_council_and_a_shared_map_all_keep_their_pictures(
    host, table, monkeypatch
):
    for module in ("attachments", "interactions"):
        monkeypatch.setattr(f"hegemon_bot.localtable.{module}.MAX_FILE_BYTES", LIMIT)
    monkeypatch.setattr(discord.Guild, "filesize_limit", LIMIT)
    ana = table.user("Ana")
    await seat(host, scenario("1  R . B", R="red: city 3000", B="blue: city 3000"), ana, solo=False)
    (gazette,) = host.gazettes()
    council = await ana.command("play")
    await ana.press(await ana.press(await ana.command("map"), "Share"), "Post it")
    assert sum(len(request.uploads) for request in table.requests) >= 3
    for message in (gazette, council, await table.wait_for_message(containing="shares a")):
        (file,) = message.files
        assert LIMIT / 5 < len(file.data) <= LIMIT
        assert (file.content_type, message.alt != "") == ("image/webp", True)


def test_an_animation_shrinks_with_its_pace_then_to_its_first_frame_then_not_at_all():
    film = noise(3)
    assert shrunk(film, len(film.data)) is film
    with Image.open(BytesIO(shrunk(film, 110_000).data)) as smaller:
        smaller.load()
        assert (smaller.n_frames, smaller.info["duration"], smaller.width < 300) == (3, 900, True)
    assert Image.open(BytesIO(shrunk(film, 45_000).data)).n_frames == 1
    assert shrunk(film, 500) is None


async def test_what_cannot_fit_gives_way_to_words():
    shown = await page_files.within(page(noise(), TextFile("a.txt", "x" * 501), Sound("a.wav", bytes(501))), 500)
    assert shown.parts == (Caption("Snow on a *screen*"), Caption("a.txt is too large to be sent here."), None)
    assert shown.files() == []


async def test_the_files_of_one_message_fit_together(monkeypatch):
    monkeypatch.setattr(page_files, "MOST_BYTES", 100_000)
    note = TextFile("a.txt", "x" * 1000)
    shown = await page_files.within(page(noise(), noise(), note), page_files.USUAL_LIMIT)
    assert (len(shown.files()), shown.parts[2]) == (3, note)
    assert sum(len(part.data) for part in shown.parts) <= 100_000


@pytest.mark.parametrize(
    ("wishes", "files"),
    [({}, ["noise.gif"]), ({"sound": True}, ["noise.gif", "a.wav"]), ({"text_only": True}, [])],
)
def test_sound_comes_only_if_asked_for_and_pictures_unless_refused(wishes, files):
    shown = page_files.as_wished(page(noise(side=8), Sound("a.wav", b"RIFF")), Preferences(**wishes))
    assert [file.filename for file in shown.files()] == files


@pytest.mark.parametrize("taken", [0, 3000, 3990, MOST_TEXT])
def test_a_caption_takes_only_the_room_that_is_left(taken):
    assert taken <= page("x" * taken, Caption("*" * 1000)).view().content_length() <= MOST_TEXT
