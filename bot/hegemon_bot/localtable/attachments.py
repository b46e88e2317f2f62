"""Files that travel with messages, commands and forms."""

import io
import mimetypes
import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple
from urllib.parse import quote

from msgspec import Struct
from PIL import Image

from hegemon_bot.localtable.wire import MAX_FILE_BYTES, MAX_FILES, ApiError, Json, Place, Problem, Snowflakes, invalid


class Upload(NamedTuple):
    filename: str
    data: bytes


class Attachment(Struct, frozen=True):
    id: int
    filename: str
    data: bytes
    content_type: str
    description: str | None = None
    width: int | None = None
    height: int | None = None

    def __repr__(self) -> str:
        return f"<{self.filename}, {len(self.data)} bytes>"

    def payload(self, origin: str) -> Json:
        url = f"{origin}/attachments/{self.id}/{quote(self.filename)}"
        return {
            "id": str(self.id),
            "filename": self.filename,
            "description": self.description,
            "content_type": self.content_type,
            "size": len(self.data),
            "width": self.width,
            "height": self.height,
            "url": url,
            "proxy_url": url,
        }


def attach(attachment_id: int, upload: Upload, description: str | None = None) -> Attachment:
    """As on Discord, the name keeps only ASCII letters, digits, dots and dashes, and a picture is measured."""
    if len(upload.data) > MAX_FILE_BYTES:
        raise ApiError(Problem.TOO_LARGE)
    name = re.sub(r"[^\w.-]", "_", upload.filename, flags=re.ASCII)
    try:
        with Image.open(io.BytesIO(upload.data), formats=("PNG", "JPEG", "WEBP", "GIF")) as picture:
            kind = Image.MIME[picture.format or ""]
            return Attachment(attachment_id, name, upload.data, kind, description, *picture.size)
    except (OSError, Image.DecompressionBombError):
        kind = mimetypes.guess_type(name)[0] or "application/octet-stream"
        return Attachment(attachment_id, name, upload.data, kind, description)


def attachments_after(
    before: Sequence[Attachment],
    listed: list[Json] | None,
    uploads: Mapping[int, Upload],
    ids: Snowflakes,
    place: Place,
) -> tuple[Attachment, ...]:
    """A request keeps the old files it lists, or all of them if it has no list, and adds its uploads."""
    entries = {int(entry["id"]): entry for entry in listed or ()}
    if entries.keys() - uploads.keys() - {old.id for old in before}:
        raise invalid((*place, "attachments"), "ATTACHMENT_NOT_FOUND", "Attachment data not found")
    after = [old for old in before if listed is None or old.id in entries]
    for index, upload in uploads.items():
        entry = entries.get(index, {})
        named = Upload(entry.get("filename") or upload.filename, upload.data)
        after.append(attach(ids.next(), named, entry.get("description")))
    if len(after) > MAX_FILES:
        raise invalid((*place, "attachments"), "BASE_TYPE_MAX_LENGTH", f"Must be {MAX_FILES} or fewer in length.")
    return tuple(after)
