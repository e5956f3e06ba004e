"""A workspace as a .logit file, and back. Saved files must open in every later release: see docs/saving.md."""

import io
import json
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from explorer.data.limits import MB, in_force
from explorer.data.reading.record import record_of
from explorer.data.table import Table
from explorer.errors import InputError
from explorer.workspace.stored import adapter, check_scene, from_json, need
from explorer.workspace.workspace import File, Workspace

FORMAT = 1
SUFFIX = ".logit"
MAX_JSON_BYTES = 20 * MB
_JSON = "analysis.json"


@dataclass(frozen=True)
class _Analysis:
    format: int
    workspace: Workspace


def to_saved(workspace: Workspace, table: Table | None) -> bytes:
    """`table` is what the upload was read as, if that is at hand."""
    upload, new_rows = workspace.upload, workspace.new_rows
    if upload and not upload.record:
        workspace = replace(workspace, upload=replace(upload, record=record_of(table or upload.read())))
    apart = {0: {"workspace": {"upload": {"file": {"content"}}, "new_rows": {"content"}}}}
    (analysis,) = adapter(_Analysis).dump_python((_Analysis(FORMAT, workspace),), mode="json", exclude=apart)  # type: ignore[arg-type]
    sink = io.BytesIO()
    with zipfile.ZipFile(sink, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(_JSON, json.dumps(analysis, ensure_ascii=False))
        for folder, file in (("data", upload and upload.file), ("new-rows", new_rows)):
            if file:
                archive.writestr(f"{folder}/{safe_name(file.name)}", file.content)
    return sink.getvalue()


def safe_name(name: str) -> str:
    """One that any system can unpack, and only into its own folder."""
    return re.sub(r'[\x00-\x1f/\\:*?"<>|]', "_", name).strip(". ") or "table"


def is_saved(file: File) -> bool:
    """By its name, so that a damaged one is called so, or by its first member, so that it can be renamed."""
    first = file.content[30 : 30 + len(_JSON)]
    return file.name.lower().endswith(SUFFIX) or (file.content.startswith(b"PK") and first == _JSON.encode())


def from_saved(content: bytes) -> tuple[Workspace, Table | None]:
    """The workspace, and its upload's table."""
    with _or_damaged(), zipfile.ZipFile(io.BytesIO(content)) as archive:
        text = _member(archive, _JSON, min(MAX_JSON_BYTES, in_force().file_bytes))
        if (version := json.loads(text)["format"]) > FORMAT:
            raise _Refused("It was saved by a newer version of Logit Explorer. Upgrade to open it.")
        need(version == FORMAT)
        workspace = from_json(_Analysis, text).workspace
        if upload := workspace.upload:
            need(upload.record)
            workspace = replace(workspace, upload=replace(upload, file=_filled(archive, "data", upload.file)))
        if workspace.new_rows:
            workspace = replace(workspace, new_rows=_filled(archive, "new-rows", workspace.new_rows))
    table = workspace.upload.read() if workspace.upload else None
    with _or_damaged():
        for scene in (workspace.scene, *workspace.parked):
            check_scene(scene, list(table.frame.columns) if table else ())
        for earlier in upload.earlier if upload else ():
            check_scene(
                earlier.scene,
                earlier.scene.spec.columns + (earlier.scene.pinned or earlier.scene.spec).columns,
            )
    return workspace, table


class _Refused(Exception):
    """For a reason other than damage."""


@contextmanager
def _or_damaged() -> Iterator[None]:
    broken = (ValueError, TypeError, KeyError, OverflowError, RuntimeError, EOFError, OSError)
    try:
        yield
    except _Refused as reason:
        raise InputError(str(reason)) from None
    except (*broken, zipfile.BadZipFile, zlib.error):
        raise InputError("It is damaged, or is not an analysis that Logit Explorer saved.") from None


def _filled(archive: zipfile.ZipFile, folder: str, file: File) -> File:
    return replace(file, content=_member(archive, f"{folder}/{safe_name(file.name)}", in_force().file_bytes))


def _member(archive: zipfile.ZipFile, name: str, most: int) -> bytes:
    member = archive.getinfo(name)
    need(member.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED))
    if member.file_size > most:
        raise _Refused(f"Unpacked, a part of it is larger than {in_force().name} of {most // MB} MB.")
    with archive.open(member) as stream:
        return stream.read(member.file_size + 1)  # with a size, no more than that is ever unpacked
