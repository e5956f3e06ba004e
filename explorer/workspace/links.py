"""A scene as a short piece of a URL, and back. Stored links must open in every later release.

Format 1 is "1." and then, in URL-safe base 64 without padding, a zlib stream of: a JSON object, a zero
byte, and three bytes per drawn point (big-endian: across << 11 | up << 1 | is event).
The JSON's keys are the field names of Scene and its parts; an absent key takes the field's default.
"""

import base64
import json
import zlib
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace

from explorer.errors import InputError
from explorer.workspace.scene import Scene
from explorer.workspace.stored import check_scene, from_json, need

VERSION = "1"
# A URL and its headers must stay under the server's 16 KiB.
MAX_LENGTH = 12_000
_MAX_UNPACKED = 100_000


def to_link(scene: Scene, offered: bool = False) -> str | None:
    """None for an upload, unless that is `offered` to all, and for a scene too large for a link."""
    if scene.source == "Upload" and not offered:
        return None
    settings = asdict(replace(scene, drawing=replace(scene.drawing, points=())))
    points = b"".join(
        (across << 11 | up << 1 | event).to_bytes(3) for across, up, event in scene.drawing.points
    )
    content = json.dumps(settings, separators=(",", ":")).encode() + b"\0" + points
    link = f"{VERSION}.{packed(content)}"
    return link if len(link) <= MAX_LENGTH else None


def from_link(link: str, columns: Collection[str] = ()) -> Scene:
    """`columns` are those of the offered file, if the scene is on that."""
    version, _, body = link.partition(".")
    if len(link) > MAX_LENGTH:
        raise InputError("This link is too long to be one of Logit Explorer’s.")
    if version != VERSION and version.isdecimal() and body:
        raise InputError("This link was made by a newer version of Logit Explorer.")
    with or_damaged():
        text, _, points = unpacked(body).partition(b"\0")
        need(version == VERSION and len(points) % 3 == 0)
        scene = from_json(Scene, text)
        words = [int.from_bytes(points[at : at + 3]) for at in range(0, len(points), 3)]
        scene = replace(
            scene, drawing=scene.drawing.with_points((w >> 11, w >> 1 & 1023, w & 1) for w in words)
        )
        need((scene.source == "Upload") == bool(columns))
        check_scene(scene, columns)
    return scene


def packed(content: bytes) -> str:
    return base64.urlsafe_b64encode(zlib.compress(content)).decode().rstrip("=")


def unpacked(text: str) -> bytes:
    unpacker = zlib.decompressobj()
    content = unpacker.decompress(base64.urlsafe_b64decode(text + "=="), _MAX_UNPACKED)
    need(unpacker.eof)
    return content


@contextmanager
def or_damaged() -> Iterator[None]:
    try:
        yield
    except (ValueError, zlib.error):
        raise InputError("This link is damaged: part of it may have been cut off.") from None
