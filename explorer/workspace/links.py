"""A scene as a short piece of a URL, and back. Stored links must open in every later release.

Format 1 is "1." and then, in URL-safe base 64 without padding, a zlib stream of: a JSON object, a zero
byte, and three bytes per drawn point (big-endian: across << 11 | up << 1 | is event).
The JSON's keys are the field names of Scene and its parts; an absent key takes the field's default.
"""

import base64
import json
import math
import types
import zlib
from dataclasses import asdict, is_dataclass, replace
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from explorer.data.examples import EXAMPLES, MAX_SIZE
from explorer.errors import InputError
from explorer.workspace.scene import Scene, table_of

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
        _need(version == VERSION and unpacker.eof and len(points) % 3 == 0)
        scene: Scene = _typed(json.loads(text), Scene)
        words = [int.from_bytes(points[at : at + 3]) for at in range(0, len(points), 3)]
        scene = replace(
            scene, drawing=scene.drawing.with_points((w >> 11, w >> 1 & 1023, w & 1) for w in words)
        )
        _check(scene)
    except (ValueError, TypeError, KeyError, OverflowError, RecursionError, zlib.error):
        raise InputError("This link is damaged: part of it may have been cut off.") from None
    return scene


def _typed(value: Any, kind: Any) -> Any:
    """JSON as the annotated type `kind`. Raises if it is anything else."""
    origin, parts = get_origin(kind), get_args(kind)
    if is_dataclass(kind):
        _need(isinstance(value, dict))
        hints = get_type_hints(kind)
        return kind(**{name: _typed(item, hints[name]) for name, item in value.items()})  # type: ignore[operator]
    if origin in (Union, types.UnionType):  # always something or None
        return None if value is None else _typed(value, parts[0])
    if origin is tuple:
        _need(isinstance(value, list))
        kinds = parts[:1] * len(value) if parts[-1] is ... else parts
        return tuple(_typed(item, part) for item, part in zip(value, kinds, strict=True))
    if kind is float:
        _need(type(value) in (int, float) and math.isfinite(value))
        return float(value)
    _need(value in parts if origin is Literal else type(value) is kind)
    if kind is str:
        value.encode()  # half of a surrogate pair could not be shown
    return value


def _check(scene: Scene) -> None:
    """What the types cannot say: the ranges, and that every column named exists."""
    spec, recipe, drawing = scene.spec, scene.recipe, scene.drawing
    _need(
        scene.example in EXAMPLES
        if scene.source == "Example"
        else scene.source == "Draw" and not scene.example
    )
    _need(
        0 <= scene.cutoff <= 1
        and 1 <= scene.lesson <= 5
        and (scene.learning_rate is None or scene.learning_rate > 0)
    )
    _need(
        2 <= recipe.size <= MAX_SIZE
        and 0 <= recipe.overlap <= 1
        and 0.01 <= recipe.share <= 0.99
        and recipe.seed >= 0
    )
    _need(
        len(drawing.rulers) in (1, 2)
        and all(1e-50 < one.step < 1e50 and abs(one.low) < 1e12 * one.step for one in drawing.rulers)
    )
    columns = list(table_of(replace(scene, recipe=replace(recipe, size=2))).frame.columns)
    roles = [spec.outcome, *spec.predictors]
    edited = [name for name, *_ in (*spec.reference, *spec.transforms, *spec.merges)]
    _need({*roles, *edited, *spec.categorical, *(rule.column for rule in spec.filters)} <= set(columns))
    _need(len(set(roles)) == len(roles) and spec.shape is None)
    _need(all(set(pair) <= set(spec.predictors) for pair in spec.interactions))
    _need(
        scene.source != "Draw"
        or (roles == [drawing.outcome, *drawing.spec.predictors] and not spec.categorical)
    )


def _need(condition: object) -> None:
    if not condition:
        raise ValueError
