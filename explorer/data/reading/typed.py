"""SPSS, Stata and Parquet files, whose columns come with a name and a type."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from explorer.data.cells import columns, missing
from explorer.data.cells.categories import tidy
from explorer.data.cells.columns import Column, Draft
from explorer.data.reading import limits
from explorer.data.reading.drafts import Drafts
from explorer.data.reading.formats import damaged
from explorer.data.reading.header import name_columns
from explorer.data.reading.labelled import code_text, read_labelled, weight_of
from explorer.data.table import Reading, ReadOptions
from explorer.errors import InputError
from explorer.text import listed, quoted

Labels = Mapping[Any, str]


def read_typed(content: bytes, kind: str, options: ReadOptions, known_names: Sequence[str] = ()) -> Drafts:
    table, labels, notes = (
        _read_parquet(content) if kind == "parquet" else read_labelled(content, kind, options.encoding)
    )
    if not table.num_rows or not table.num_columns:
        raise InputError("The table is empty: it has no rows of data.")
    rows = np.arange(1, table.num_rows + 1)
    is_named = len(known_names) == table.num_columns
    names, renamed = (known_names, []) if is_named else name_columns(table.column_names)
    found = [
        _column(name, cells, labels.get(written, {}), rows, options)
        for name, written, cells in zip(names, table.column_names, table.columns, strict=True)
    ]
    weighted_by = weight_of(content, table) if kind == "spss" else None
    weight = None if weighted_by is None else names[weighted_by]
    # Before version 14, Stata did not state its encoding.
    is_unstated = kind == "stata" and not re.match(rb"<stata_dta><header><release>1(?!17)", content)
    reading = Reading(kind, encoding=(options.encoding or "cp1252") if is_unstated else None)
    return Drafts(found, range(len(found)), rows, notes + renamed, reading, weight=weight)


def _read_parquet(content: bytes) -> tuple[pa.Table, dict[str, Labels], list[str]]:
    import pyarrow.parquet

    try:
        file = pyarrow.parquet.ParquetFile(pa.BufferReader(content))
        limits.check_shape(file.metadata.num_rows, len(file.schema_arrow))
        skipped = [field.name for field in file.schema_arrow if _is_unusable(field)]
        wanted = [name for name in file.schema_arrow.names if name not in skipped]
        table = file.read(wanted if skipped else None)
        table.validate(full=True)
    except (pa.ArrowException, OSError, UnicodeError):
        raise damaged("Parquet file") from None
    notes = [f"Skipped {listed(skipped)}: an index, lists or binary data."] if skipped else []
    return table, {}, notes


def _is_unusable(field: pa.Field) -> bool:
    is_opaque = pa.types.is_nested(field.type) or re.search("binary|extension", str(field.type))
    return bool(is_opaque) or field.name.startswith("__index_level_")


def _column(
    name: str, cells: pa.ChunkedArray, labels: Labels, rows: np.ndarray, options: ReadOptions
) -> Column | Draft:
    if pa.types.is_dictionary(cells.type):
        if cells.type.ordered:
            order = cells.unify_dictionaries().chunk(0).dictionary.to_pylist()
            labels = {level: str(level) for level in order}
        cells = cells.cast(cells.type.value_type)
    elif labels:
        labels = dict(sorted(labels.items(), key=lambda item: (isinstance(item[0], str), item[0])))
    notes = []
    if labels and name not in options.numeric:
        observed = set(pc.unique(cells).drop_null().to_pylist()) - {""}
        in_use = {code: text for code, text in labels.items() if code in observed}
        if observed and observed <= labels.keys():
            return _labelled(name, cells, in_use, options)
        if used := [f"{code_text(code)} ({text})" for code, text in in_use.items()]:
            notes = [f"Column {quoted(name)} keeps its values, since only some have a label: {listed(used)}."]

    if pa.types.is_timestamp(cells.type) or pa.types.is_date(cells.type):
        return Column(name, cells.cast(pa.timestamp("us"), safe=False).to_numpy().copy())
    if pa.types.is_duration(cells.type):
        hours = cells.to_numpy() / np.timedelta64(1, "h")
        notes = [f"Read the durations in column {quoted(name)} as hours."]
        return columns.from_numbers(name, hours, options, notes)
    is_exact = pa.types.is_integer(cells.type) or pa.types.is_decimal(cells.type)
    if is_exact and (pc.max(cells).as_py() or 0) >= 2**53:  # too long for a float
        return columns.draft(name, cells.cast(pa.string()).fill_null(""), rows, options)
    if is_exact or pa.types.is_floating(cells.type):
        # By way of text, a single-precision 0.1 stays 0.1 and does not become 0.10000000149.
        by_text = cells.type == pa.float32() or pa.types.is_decimal(cells.type)
        values = (cells.cast(pa.string()) if by_text else cells).cast(pa.float64(), safe=False).to_numpy()
        return columns.from_numbers(name, values, options, notes)
    text = cells.cast(pa.string())
    text = pc.utf8_upper(text) if pa.types.is_boolean(cells.type) else text
    return columns.draft(name, text.fill_null(""), rows, options)


def _labelled(name: str, cells: pa.ChunkedArray, labels: Labels, options: ReadOptions) -> Column:
    """Categories in the order of `labels`. Codes that share a label stay apart."""
    tidied = {code: tidy(text) for code, text in labels.items()}
    uses = Counter(tidied.values())
    levels = {
        code: text if text and uses[text] == 1 else f"{text} ({code_text(code)})".strip()
        for code, text in tidied.items()
    }
    declared = missing.declared_codes(name, options)
    kept = {code: text for code, text in levels.items() if {text, code_text(code)}.isdisjoint(declared)}
    codes = pc.index_in(cells, pa.array(list(kept)).cast(cells.type)).fill_null(-1).to_numpy()
    values = pd.Categorical.from_codes(codes, pd.Index(list(kept.values()), dtype="str"), ordered=True)
    return Column(name, values, [missing.codes_note(name, declared)] if len(kept) < len(levels) else [])
