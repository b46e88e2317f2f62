"""Make many worlds, and measure what docs/maps.md promises. Exits 1 if a promise is broken.

python scripts/survey_maps.py [--seeds 200] [--sheet sheet.png]
"""

import sys
from argparse import ArgumentParser
from collections import Counter
from io import BytesIO
from pathlib import Path
from statistics import mean
from time import process_time

from PIL import Image, ImageDraw

sys.path.insert(0, str(Path(__file__).parent.parent))

from hegemon_engine import Entrant, Fog, Setup, SetupError, load_ruleset, new_game, view_for
from hegemon_engine.worldgen.lands import lands_of
from tests.support.surveys import Survey

COUNTS = (2, 8, 3, 14, 4, 5, 24, 6, 10, 2, 40, 4, 7, 64, 12)
SHEET = ((8, 8, 8, 14, 8, 14, 8), (8, 14, 3, 30, 8))


def game(seed: int) -> tuple[str, str, int]:
    """The seeds go round both rulesets, every land and `COUNTS`."""
    name = ("epochs", "realms")[seed % 2]
    lands = list(lands_of(load_ruleset(name)))
    return name, lands[seed % len(lands)], COUNTS[seed % len(COUNTS)]


def made(name: str, land: str, nations: int, seed: int) -> Survey:
    rules = load_ruleset(name)
    return Survey(rules, new_game(rules, Setup((Entrant(),) * nations, land=land, fog=Fog.OPEN), str(seed).encode()))


def measure(seeds: int) -> bool:
    faults, neighbours, tiles, rooms = Counter(), Counter(), Counter(), []
    people, gaps, times, rivers = {}, [], {}, 0
    for seed in range(seeds):
        name, land, nations = game(seed)
        began = process_time()
        try:
            survey = made(name, land, nations, seed)
        except SetupError as error:
            print(f"Seed {seed}, {name}, {land}: {error}")
            faults["refused"] += 1
            continue
        times.setdefault(nations, []).append(process_time() - began)
        gaps.append(survey.worth_gap())
        rooms += survey.room()
        rivers += sum(map(bool, survey.land.river))
        found = {
            "stranded starts": len(survey.stranded()),
            "unfair maps": gaps[-1] > 0.1,
            "river tiles that reach no water": len(survey.lost_rivers()),
            "cities in dry desert, mountains or sea": len(survey.people().get(None, ())),
            "starts without 3 to 5 free neighbours": sum(not 3 <= each <= 5 for each in survey.neighbours()),
            "starts without room": sum(room < 4 for room in survey.room()),
        }
        faults.update(found)
        if any(found.values()):
            print(f"Seed {seed}, {name}, {land}, {nations} nations: {found}")
        neighbours.update(survey.neighbours())
        tiles.update(survey.settings())
        faults["names with Old or Little"] += survey.second_names()
        for setting, counts in survey.people().items():
            people.setdefault(setting, []).extend(counts)
    print(f"{len(gaps)} worlds, {len(rooms)} starts, {rivers} river tiles. {dict(faults)}")
    print(f"Best start above the worst: {mean(gaps):.1%} on average, {max(gaps):.1%} at most")
    print(f"Sites for a nation's own cities: {min(rooms)} at least, {mean(rooms):.1f} on average")
    print(f"Starts by their free cities within reach: {dict(sorted(neighbours.items()))}")
    for setting, counts in sorted(people.items(), key=str):
        density = 1000 * len(counts) / tiles[setting]
        print(f"{setting}: {len(counts)} cities, {density:.1f} for 1,000 tiles, {mean(counts):.0f} people")
    for nations, spent in sorted(times.items()):
        print(f"{nations} nations: {mean(spent):.2f} s of CPU on average, {max(spent):.2f} at most")
    del faults["names with Old or Little"]
    return not any(faults.values())


def draw_sheet(path: Path) -> None:
    from hegemon_renderer.maps import camera_on, draw_map

    games = [
        (name, land, nations)
        for name, counts in zip(("epochs", "realms"), SHEET, strict=True)
        for land, nations in zip(lands_of(load_ruleset(name)), counts, strict=False)
    ]
    sheet = Image.new("RGB", (3 * 660, 4 * 495))
    for at, (name, land, nations) in enumerate(games):
        survey = made(name, land, nations, at)
        view = view_for(survey.world, 1, survey.rules)
        picture = Image.open(BytesIO(draw_map(view, camera_on(view, ())).data)).resize((660, 495), Image.LANCZOS)
        ImageDraw.Draw(picture).text(
            (16, 14), f"{name}, {land}, {nations}", "white", font_size=18, stroke_width=2, stroke_fill="black"
        )
        sheet.paste(picture, (at % 3 * 660, at // 3 * 495))
    sheet.save(path)


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=210)
    parser.add_argument("--sheet", type=Path, help="Draw 12 maps in this file, and measure nothing.")
    options = parser.parse_args()
    if options.sheet:
        draw_sheet(options.sheet)
    else:
        sys.exit(not measure(options.seeds))
