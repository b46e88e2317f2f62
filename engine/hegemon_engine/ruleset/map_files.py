"""A host's map becomes part of the ruleset, so that it is saved, exported and replayed with it."""

import re
from pathlib import PurePath
from typing import Any

import msgspec

from hegemon_engine.core.grid import Grid, Shape, Tile, column_label, grid_of
from hegemon_engine.core.numbers import UNIT, listing
from hegemon_engine.ruleset.checks.maps import GENERATED
from hegemon_engine.ruleset.loading import Problem, refusal, tables_of
from hegemon_engine.ruleset.map_plans import courses, open_sites
from hegemon_engine.ruleset.map_text import CITY, RIVER, START, MapText, Place, Said, Spot, read_lines
from hegemon_engine.ruleset.nations import USUAL_GAME
from hegemon_engine.ruleset.parsing import UnreadableError, key_of, text_of
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.ruleset.schema_check import Key
from hegemon_engine.ruleset.validation import faults_of

_MEADOWS = str.maketrans(dict.fromkeys((START, CITY, RIVER), "."))
_UNITS = re.compile(r"(\d{1,9}) ?[x×]? (.+)|(.*)")
_UNKNOWN = re.compile(r'There is no (troop|building|technology|civilization) "\w*"\.')
_NEXT_FACT = re.compile(r"(?i), *(name|civilization|size|buildings|technologies|troops|garrison|owner)[ :]")


def with_map(rules: Ruleset, name: str, data: bytes) -> Ruleset:
    """The ruleset with the map in a text file as its usual one. Raises `RulesetError`, with every problem."""
    try:
        text = read_lines(text_of(data))
    except UnreadableError as error:
        raise refusal(name, [Problem(name, "", str(error))]) from None
    tables = _Builder(rules, PurePath(name).stem, text).tables() if text.rows else {}
    if text.faults:
        raise refusal(name, [Problem(name, str(spot), why) for spot, why in sorted(dict.fromkeys(text.faults))])
    return msgspec.convert(tables, Ruleset)


class _Builder:
    """Writes the tables that a ruleset would have for the map, and notes the spot that each value came from."""

    def __init__(self, rules: Ruleset, stem: str, text: MapText) -> None:
        self.rules, self.text, self.stem = rules, text, stem
        self.signs = "".join(sign for row in text.rows for sign, _ in row)
        self.spots: dict[Key, Spot] = {(): text.rows[0][0].spot}
        self.spots |= {(word,): said.spot for word, said in text.settings.items()}
        self.keys: dict[str, dict[str, str]] = {}
        self.shape = Shape(self._choice("grid", *Shape) or rules.map.shape)

    def tables(self) -> dict[str, Any]:
        bare = set(self.signs) <= set("~.^") and not self.text.places
        landmass = (self._choice("kind", "map", "landmass") or ("landmass" if bare else "map")) == "landmass"
        title = self._setting("name") or key_of(self.stem).replace("_", " ").title()[:40].strip()
        key = key_of(self.stem) if key_of(self.stem) not in ("", *GENERATED) else "own_map"
        entry = {"name": title if re.search(r"[^\W\d_]", title) or self._setting("name") else "Own Map"}
        entry |= {"summary": self._setting("summary")} | (self._landmass() if landmass else self._drawn())
        tables = tables_of(self.rules)
        tables["map"] |= {"usual": key, "shape": self.shape.value}
        if landmass:
            tables.setdefault("landmasses", {})[key] = entry
        else:
            tables["maps"] = {key: entry}
            tables["map"]["largest"] = max(self.rules.map.largest, len(self.text.rows), len(self.text.rows[0]))
        for path, why in faults_of(tables):
            within = path[2:] if path[1:2] == (key,) else ()
            known = next(within[:end] for end in range(len(within), -1, -1) if within[:end] in self.spots)
            way_out = " If a ruleset of your own adds it, use that first." if _UNKNOWN.fullmatch(why) else ""
            self._fault(self.spots[known], why + way_out)
        if not landmass and not self.text.faults:
            (fewest, most), room = self.rules.contest.nations, msgspec.convert(tables, Ruleset).maps[key].room
            tables.setdefault("contest", {})["nations"] = [fewest, min(most, room)]
        return tables

    def _fault(self, spot: Spot, why: str) -> None:
        self.text.faults.append((spot, why))

    def _setting(self, word: str) -> str:
        return said.text if (said := self.text.settings.get(word)) else ""

    def _choice(self, word: str, *choices: str) -> str:
        if (given := self._setting(word).lower()) in ("", *choices):
            return given
        self._fault(self.spots[word,], f"Write {listing(choices, 'or')}.")
        return ""

    def _number(self, said: Said, unit: int = 1) -> int:
        if re.fullmatch(r"[0-9]{1,3}" + (r"(\.[0-9]{1,2})?" if unit > 1 else ""), said.text) and float(said.text):
            return round(float(said.text) * unit)
        need = "a size in thousands of people, as in 4 or 2.5" if unit > 1 else "a number of turns, as in 60"
        self._fault(said.spot, f'It must be {need}, not "{said.text[:20]}".')
        return 0

    def _landmass(self) -> dict[str, Any]:
        if not self.rules.biomes:
            why = f"{self.rules.name} cannot fill a landmass. Draw a map with starts ({START}) and cities ({CITY})."
            self._fault(self.spots[()], why)
        marks = [spot for row in self.text.rows for sign, spot in row if sign in (START, CITY, RIVER)]
        marks += [self.spots[word,] for word in ("turns", "resources", "free cities") if word in self.text.settings]
        for spot in (*marks, *(place.at.spot for place in self.text.places)):
            self._fault(spot, "A landmass is only a coast, which each game fills. Remove this, or write kind: map.")
        return {"sketch": "\n".join("".join(s if s in "~^" else "." for s, _ in row) for row in self.text.rows)}

    def _drawn(self) -> dict[str, Any]:
        rows, signs = self.text.rows, self.signs.translate(_MEADOWS)
        grid = grid_of(self.shape, len(rows[0]), len(rows))
        places = self._places()
        cities = self._cities([place for place in places if place.kind in ("start", "city")])
        armies = [self._entry(("armies", at), each) for at, each in enumerate(p for p in places if p.kind == "army")]
        by_tile = {city["at"].lower(): key for key, city in cities.items()}
        for each in (*cities.values(), *armies):
            if owner := each.get("owner"):
                each["owner"] = by_tile.get(owner, owner)
        resources = {}
        for _, at, facts in (place for place in places if place.kind == "resource"):
            resources[at.text.upper()] = self._meant(facts[""].text, "specials")
            self.spots["resources", at.text.upper()] = at.spot
        starts = sum(city["start"] for city in cities.values())
        sites = (
            [] if starts else open_sites(self.rules, grid, signs, _tiles(grid, *cities.values()), _tiles(grid, *armies))
        )
        drawn = {"resources": bool(resources), "free cities": len(cities) > starts}
        turns = self.text.settings.get("turns")
        return {
            "turns": (turns and self._number(turns)) or USUAL_GAME,
            "land": "\n".join(signs[at : at + grid.width] for at in range(0, grid.size, grid.width)),
            "cities": cities,
            "rivers": self._rivers(grid, [place for place in places if place.kind == "river"]),
            "armies": armies,
            "resources": resources,
            "sites": [grid.label(tile) for tile in sites],
            "scattered": [
                word
                for word, some in drawn.items()
                if (self._choice(word, "scattered", "none") or ("none" if some else "scattered")) == "scattered"
            ],
        }

    def _places(self) -> list[Place]:
        """Those of the lines, and those marked in the rows of which no line says more."""
        told = {place.at.text.upper() for place in self.text.places if place.kind in ("start", "city")}
        return self.text.places + [
            Place("start" if sign == START else "city", Said(label, spot), {})
            for y, row in enumerate(self.text.rows, start=1)
            for x, (sign, spot) in enumerate(row)
            if sign in (START, CITY) and (label := f"{column_label(x)}{y}") not in told
        ]

    def _cities(self, places: list[Place]) -> dict[str, dict[str, Any]]:
        cities: dict[str, dict[str, Any]] = {}
        for place in places:
            named = key_of(place.facts["name"].text) if "name" in place.facts else ""
            keys = (named, key_of(place.at.text), f"line_{place.at.spot.line}_{place.at.spot.column}")
            key = next(key for key in keys if key and key not in cities)
            cities[key] = self._entry(("cities", key), place) | {"start": place.kind == "start"}
        return cities

    def _entry(self, key: Key, place: Place) -> dict[str, Any]:
        entry: dict[str, Any] = {"at": place.at.text.upper()} | ({"troops": {}} if place.kind == "army" else {})
        self.spots[key] = place.at.spot
        for word, said in place.facts.items():
            field = "people" if word == "size" else word
            self.spots[*key, field] = said.spot
            entry[field] = self._value(word, said)
        return entry

    def _value(self, word: str, said: Said) -> Any:
        if run_on := _NEXT_FACT.search(said.text):
            self._fault(said.spot, f'Put ; and not a comma before "{run_on[1]}".')
            said = Said(said.text[: run_on.start()], said.spot)
        parts = [part.strip() for part in said.text.split(",") if part.strip()]
        match word:
            case "name":
                return said.text
            case "owner":
                return key_of(said.text)
            case "size":
                return self._number(said, UNIT)
            case "civilization":
                return self._meant(said.text, "civilizations")
            case "buildings" | "technologies":
                return [self._meant(part, word) for part in parts]
        units: dict[str, int] = {}
        for found in filter(None, map(_UNITS.fullmatch, parts)):
            troop = self._meant(found[2] or found[3], "troops")
            units[troop] = units.get(troop, 0) + int(found[1] or 1)
        return units

    def _meant(self, typed: str, section: str) -> str:
        """The key that a key or a name stands for, in the singular or the plural; or else what was typed."""
        if not (keys := self.keys.get(section)):
            table = getattr(self.rules, section)
            keys = self.keys[section] = {key_of(table[each].name): each for each in table} | {k: k for k in table}
        key = key_of(typed)
        return keys.get(key) or keys.get(key.removesuffix("s")) or keys.get(f"{key}s", key)

    def _rivers(self, grid: Grid, listed: list[Place]) -> list[str]:
        self.spots |= {("rivers", number): place.at.spot for number, place in enumerate(listed)}
        painted, stranded = courses(grid, self.signs, {tile for tile, sign in enumerate(self.signs) if sign == RIVER})
        for tile in stranded:
            spot = self.text.rows[tile // grid.width][tile % grid.width].spot
            self._fault(spot, f"The river at {grid.label(tile)} reaches no water. Draw it on to a sea or a lake.")
        rivers = [" ".join(re.findall(r"\w+", f"{place.at.text} {place.facts[''].text}")).upper() for place in listed]
        return rivers + [" ".join(map(grid.label, river)) for river in painted]


def _tiles(grid: Grid, *entries: dict[str, Any]) -> list[Tile]:
    return [tile for entry in entries if (tile := grid.find(entry["at"])) is not None]
