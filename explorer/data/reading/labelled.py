"""What SPSS and Stata files say about their columns: formats, labels, missing codes and the weight."""

import re
import struct
from subprocess import CalledProcessError

import numpy as np
import pyarrow as pa

from explorer.data.limits import in_force
from explorer.data.reading import isolated, limits, readstat_process
from explorer.data.reading.formats import damaged
from explorer.errors import InputError
from explorer.text import listed, quoted, rows_named

_DURATIONS = {r"[DM]?TIME": 1e6, r"%-?t[cC](HH|Hh|hh|MM)[^DdNnYy]*$": 1e3}
"""By format, the microseconds in a unit."""
_DATES = {
    r"[AEJS]?DATE|QYR|MOYR|WKYR|YMDHMS": ("1582-10-14T00:00:00", 1),
    r"%-?t[cC]": ("1960-01-01T00:00:00.000", 1),
    r"%-?t?d": ("1960-01-01", 1),
    r"%-?tm": ("1960-01", 1),
    r"%-?tq": ("1960-01", 3),
    r"%-?th": ("1960-01", 6),
}
"""By format, the origin, written down to the unit in which a step is counted, and the step."""


def read_labelled(content: bytes, kind: str, encoding: str | None) -> tuple[pa.Table, dict, list[str]]:
    """The columns, their value labels by name, and the notes."""
    most = in_force().rows, in_force().cells
    try:
        about, stream = isolated.run(readstat_process, content, kind, encoding, *most)
    except CalledProcessError as failure:
        if re.search(rb"(?i)(encoding|character set|UnicodeDecodeError)[^\n]*\s*$", failure.stderr):
            tried = f"as {encoding}" if encoding else "in the encoding that it names"
            raise InputError(f"The file’s text cannot be read {tried}. Choose another encoding.") from failure
        raise damaged("SPSS file" if kind == "spss" else "Stata file") from failure
    limits.check_shape(*about["shape"])
    notes = [
        f"In column {quoted(name)}, read the file's own missing codes as missing: "
        f"{listed([_span(each['lo'], each['hi']) for each in ranges], quote=False)}."
        for name, ranges in about["missing_ranges"].items()
    ]
    table, columns = pa.ipc.open_stream(stream).read_all(), {}
    for name in table.column_names:
        cells = table[name].combine_chunks()
        if about["readstat_variable_types"][name] == "float":
            cells = cells.cast(pa.float32(), safe=False)
        columns[name] = _as_formatted(name, cells, about["original_variable_types"][name] or "", notes)
    return pa.table(columns), {name: dict(pairs) for name, pairs in about["labels"].items()}, notes


def _as_formatted(name: str, cells: pa.Array, form: str, notes: list[str]) -> pa.Array:
    """Dates and durations are stored as numbers, which only their format tells from others."""
    for pattern, microseconds in _DURATIONS.items():
        if re.match(pattern, form):
            counts = np.round(cells.cast(pa.float64()).to_numpy(zero_copy_only=False) * microseconds)
            return pa.array(counts, from_pandas=True).cast(pa.int64(), safe=False).cast(pa.duration("us"))
    for pattern, (start, step) in _DATES.items():
        if re.match(pattern, form):
            origin = np.datetime64(start)
            counts = cells.cast(pa.float64()).to_numpy(zero_copy_only=False) * step
            first, last = (np.array(["0001", "9999-12-31"], origin.dtype) - origin).astype(float)
            if len(beyond := np.flatnonzero((counts < first) | (counts > last))):
                notes.append(
                    f"In column {quoted(name)}, {rows_named(beyond + 1)} had no possible date: read as missing."
                )
            is_date = (first <= counts) & (counts <= last)
            dates = origin + np.floor(np.where(is_date, counts, 0)).astype(np.int64)
            return pa.array(dates.astype("datetime64[us]"), mask=~is_date)
    return cells


def weight_of(content: bytes, table: pa.Table) -> int | None:
    """The position of the column that an SPSS file is weighted by, which the library does not give.

    The header names one of the variable records that follow it. A number has one record, and a text several.
    """
    order = "<" if content[64] else ">"
    (index,) = struct.unpack_from(f"{order}i", content, 76)
    offset, width, numbers = 176, None, 0
    for _ in range(index):
        record, width, has_label, codes = struct.unpack_from(f"{order}4i", content, offset)
        if record != 2:
            return None
        (label,) = struct.unpack_from(f"{order}i", content, offset + 32)
        offset += 32 + has_label * (4 + (label + 3) // 4 * 4) + 8 * abs(codes)
        numbers += width == 0
    numeric = [place for place, field in enumerate(table.schema) if "string" not in str(field.type)]
    return numeric[numbers - 1] if width == 0 else None


def _span(low: float | str, high: float | str) -> str:
    return code_text(low) if low == high else f"{code_text(low)} to {code_text(high)}"


def code_text(code: object) -> str:
    return f"{code:.15g}" if isinstance(code, float) else str(code)
