"""Links that say more than a scene: that its lesson runs on its data, or that it is on the file offered to all.

Such a link is the scene's, a full stop, and a `_Setting` as JSON, packed in the same way.
"""

import re
from dataclasses import dataclass, replace
from functools import lru_cache
from hashlib import sha256

from explorer.data.table import ReadOptions
from explorer.errors import InputError
from explorer.workspace.links import MAX_LENGTH, VERSION, from_link, or_damaged, packed, to_link, unpacked
from explorer.workspace.stored import adapter, from_json
from explorer.workspace.uploads import Loaded
from explorer.workspace.workspace import Answer, Upload, Workspace, showing


@dataclass(frozen=True)
class _Setting:
    """`file` is a digest of the offered file. `options` say how it is read, unless that is as it was offered."""

    own: bool = False
    file: str = ""
    options: ReadOptions | None = None
    answers: tuple[Answer, ...] = ()


def is_on_offered(workspace: Workspace, offered: Loaded | None) -> bool:
    upload, common = workspace.upload, _upload_of(offered)
    return workspace.scene.source == "Upload" and bool(
        upload and common and upload.file.content == common.file.content
    )


def link_of(workspace: Workspace, offered: Loaded | None) -> str | None:
    """None on a visitor's own upload, of which nothing may go into a link, and for a scene too large for one."""
    setting, upload, common = _Setting(workspace.course.own), workspace.upload, _upload_of(offered)
    if upload and common and is_on_offered(workspace, offered):
        options = None if upload.file.options == common.file.options else upload.file.options
        setting = _Setting(setting.own, _digest(common.file.content), options, upload.answers)
    link = to_link(workspace.scene, offered=bool(setting.file))
    if link is None or setting == _Setting():
        return link
    link += "." + packed(adapter(_Setting).dump_json((setting,), exclude_defaults=True)[1:-1])
    return link if len(link) <= MAX_LENGTH else None


def with_link(workspace: Workspace, link: str, offered: Loaded | None) -> Loaded:
    """It has a table only if the offered file had to be read another way. Raises InputError."""
    setting = _Setting()
    if parts := re.fullmatch(rf"({VERSION}\.[\w-]+)\.([\w-]+)\.?", link):
        with or_damaged():
            link, setting = parts[1], from_json(_Setting, unpacked(parts[2]))
    workspace = replace(workspace, course=replace(workspace.course, own=setting.own))
    if not setting.file:
        return Loaded(showing(workspace, from_link(link)), None)
    upload = _upload_of(offered)
    if not (offered and offered.table and upload and _digest(upload.file.content) == setting.file):
        raise InputError("This link is for a file that this server does not offer.")
    table = None
    if setting.options and setting.options != upload.file.options:
        upload = Upload(replace(upload.file, options=setting.options), guess=upload.guess)
        table = upload.read()
    scene = from_link(link, list((table or offered.table).frame.columns))
    return Loaded(replace(showing(workspace, scene), upload=replace(upload, answers=setting.answers)), table)


def _upload_of(offered: Loaded | None) -> Upload | None:
    return offered.workspace.upload if offered else None


@lru_cache(1)
def _digest(content: bytes) -> str:
    return sha256(content).hexdigest()[:16]
