"""A scene as a short piece of a URL, and back. Stored links must open in every later release.

Format 1 is "1." and then, in URL-safe base 64 without padding, a zlib stream of: a JSON object, a zero
byte, and three bytes per drawn point (big-endian: across << 11 | up << 1 | is event).
The JSON's keys are the field names of Scene and its parts; an absent key takes the field's default.
"""

import base64
import json
import zlib
from dataclasses import asdict, replace

from explorer.errors import InputError
from explorer.workspace.scene import Scene
from explorer.workspace.stored import check_scene, from_json, need

VERSION = "1"
# A URL and its headers must stay under the server's 16 KiB.
MAX_LENGTH = 12_000
_MAX_UNPACKED = 100_000


def to_link(scene: Scene) -> str | None:
    """None for an upload, of which nothing may go into a link, and for a scene too large for one."""
    if scene.source == "Upload":
        return None
    settings = asdict(replace(scene, drawing=replace(scene.drawing, points=())))
    points = b"".join(
        (across << 11 | up << 1 | event).to_bytes(3) for across, up, event in scene.drawing.points
    )
    packed = zlib.compress(json.dumps(settings, separators=(",", ":")).encode() + b"\0" + points)
    link = f"{VERSION}.{base64.urlsafe_b64encode(packed).decode().rstrip('=')}"
    return link if len(link) <= MAX_LENGTH else None


def from_link(link: str) -> Scene:
    version, _, body = link.partition(".")
    if len(link) > MAX_LENGTH:
        raise InputError("This link is too long to be one of Logit Explorer’s.")
    if version != VERSION and version.isdecimal() and body:
        raise InputError("This link was made by a newer version of Logit Explorer.")
    try:
        unpacker = zlib.decompressobj()
        content = unpacker.decompress(base64.urlsafe_b64decode(body + "=="), _MAX_UNPACKED)
        text, _, points = content.partition(b"\0")
        need(version == VERSION and unpacker.eof and len(points) % 3 == 0)
        scene = from_json(Scene, text)
        words = [int.from_bytes(points[at : at + 3]) for at in range(0, len(points), 3)]
        scene = replace(
            scene, drawing=scene.drawing.with_points((w >> 11, w >> 1 & 1023, w & 1) for w in words)
        )
        need(scene.source != "Upload")
        check_scene(scene)
    except (ValueError, zlib.error):
        raise InputError("This link is damaged: part of it may have been cut off.") from None
    return scene
