"""A few seeds of `scripts/fuzz.py`, and what it has found."""

import pytest
from msgspec.structs import replace

from hegemon_bot.campaigns.errors import CampaignError
from hegemon_bot.campaigns.saves import file_jobs
from hegemon_engine.saves.encoding import pack
from tests.support import garbling

ONE_GAME = garbling.GAMES[:1]


def test_garbled_times_are_refused_or_read_back_the_same():
    assert {garbling.try_time(seed) for seed in range(600)} == {"read", "refused"}


def test_garbled_sheets_leave_orders_that_read_back_the_same():
    assert "read" in {garbling.try_sheet(seed, ONE_GAME) for seed in range(10)}


def test_absurd_saves_are_refused_or_play_on():
    assert garbling.play_import(pack(garbling.sound_save(*ONE_GAME)), 1) == "played"
    assert "refused" in {garbling.play_import(garbling.absurd_save(seed, ONE_GAME)[0], 1) for seed in range(3)}


def test_an_import_names_what_is_absurd():
    game = garbling.sound_save(*ONE_GAME)
    world = game.world.copy()
    world.nations[1].government = "nonsense"
    with pytest.raises(CampaignError, match=r"Nation\.government of 'nonsense'\. Nothing was imported"):
        file_jobs.read(pack(replace(game, first=world, world=world)))
