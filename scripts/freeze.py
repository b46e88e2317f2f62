"""Records what a release promises: the public surface, and for a new format its fixtures in tests/formats/.

Run it from the project's root, as `python -m scripts.freeze`. docs/compatibility.md says when.
"""

import argparse
import asyncio
import json
import lzma
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from hegemon_engine.saves.upgrades import FORMAT
from tests.support import surface
from tests.support.keepsake_database import make_database
from tests.support.keepsakes import make_files
from tests.support.shapes import stored_forms

FOLDER = surface.RECORD.parent / str(FORMAT)
UNRELEASED = "If no release has had it, add --again."


def record_format():
    """The folder is replaced only once all of it has been made."""
    with TemporaryDirectory() as scratch:
        (made := Path(scratch, "made")).mkdir()
        expected = make_files(made) | {"database": asyncio.run(make_database(made))}
        (made / "expected.json.xz").write_bytes(lzma.compress(json.dumps(expected, indent=1).encode()))
        (made / "shapes.txt").write_text("\n".join(stored_forms()) + "\n", encoding="utf-8", newline="\n")
        shutil.rmtree(FOLDER, ignore_errors=True)
        shutil.copytree(made, FOLDER)
    print(f"Format {FORMAT} is in {FOLDER}: {sum(file.stat().st_size for file in FOLDER.iterdir()):,} bytes.")


def record_surface(*, again):
    found = surface.surface()
    if not again and surface.RECORD.exists():
        promised = json.loads(surface.RECORD.read_text(encoding="utf-8"))
        if faults := surface.broken(promised, found):
            sys.exit("\n".join([*faults, f"The recorded surface is no longer kept. {UNRELEASED}"]))
    surface.RECORD.write_text(surface.written(found), encoding="utf-8", newline="\n")
    print(f"The surface is in {surface.RECORD}: {len(found):,} names.")


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--surface", action="store_true", help="record only the surface")
    parser.add_argument("--again", action="store_true", help="replace what is recorded, before its release")
    options = parser.parse_args()
    if not options.surface:
        if FOLDER.exists() and not options.again:
            sys.exit(f"Format {FORMAT} has its fixtures. {UNRELEASED} For additions to the surface, use --surface.")
        record_format()
    record_surface(again=options.again)


if __name__ == "__main__":
    main()
