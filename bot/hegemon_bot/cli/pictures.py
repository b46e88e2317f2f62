"""Pictures as files, in the format that their names ask for."""

from io import BytesIO
from pathlib import Path

from hegemon_bot.cli.game_files import check_writable, write_whole
from hegemon_bot.cli.output import fail

_FORMATS = {".jpg": "JPEG", ".jpeg": "JPEG", ".png": "PNG", ".webp": "WEBP"}


def check_picture_name(out: Path, option: str = "--out") -> None:
    if out.suffix.lower() not in _FORMATS:
        fail(f"{option} must end in .png, .jpg or .webp, and {out.name} does not.")
    check_writable(out)


def write_picture(out: Path, data: bytes) -> None:
    from PIL import Image

    if (image := Image.open(BytesIO(data))).format != (kind := _FORMATS[out.suffix.lower()]):
        whole = image.convert("RGB")
        (whole.quantize(method=Image.Quantize.FASTOCTREE) if kind == "PNG" else whole).save(file := BytesIO(), kind)
        data = file.getvalue()
    write_whole(out, data)
