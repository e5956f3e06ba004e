"""A text file's encoding and separator."""

import codecs
import locale
import os
import re
from itertools import chain, islice

import pyarrow as pa

from explorer.data.cells import dates
from explorer.data.reading.formats import ADVICE
from explorer.errors import InputError

SEPARATORS = {"\t": "Tab", ";": "Semicolon", "|": "Bar", ",": "Comma", " ": "Space"}
_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
ENCODINGS = (
    *_UNICODE,
    *("cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257", "cp1258", "cp874"),
    *("cp932", "cp949", "gb18030", "big5hkscs", "euc_jis_2004", "mac-roman"),
)

_CODE_PAGES = {
    "cp1250": "bs cs hr hu pl ro sk sl sq sr",
    "cp1251": "be bg kk ky mk mn ru sr tg tt uk",
    "cp1253": "el",
    "cp1254": "az tr uz",
    "cp1255": "he yi",
    "cp1256": "ar fa ur",
    "cp1257": "et lt lv",
    "cp1258": "vi",
    "cp874": "th",
}
"""Windows's pages, by language. A few accents fit any of them, so only the user's own is a candidate."""
_EAST_ASIAN = {"ja": ("cp932", "euc_jis_2004"), "ko": ("cp949",), "zh": ("gb18030", "big5hkscs")}

_SAMPLE_BYTES = 32_000
_CONTROL = re.compile(rb"[\x00-\x08\x0e-\x19]")
_SEP_LINE = re.compile(rb'"?sep=([^\r\n"])"?[,;\t]*(?=[\r\n])', re.IGNORECASE)


def to_utf8(content: bytes, encoding: str | None, language: str | None) -> tuple[bytes, str]:
    """The text as UTF-8 with no byte-order mark, and the encoding that it was read in."""
    encoding = encoding or _detect(content, language)
    text = _decode(content, encoding)
    content = content if encoding == "utf-8" else text.encode(errors="replace")
    # Old programs end a file with Ctrl-Z.
    content = content.removeprefix(codecs.BOM_UTF8).rstrip(b"\x1a")
    if b"\0" in content or _is_binary(content):
        raise _not_text(content)
    return content, encoding


def _candidates(language: str | None) -> list[str]:
    """The likeliest first. `language` is such as "pl-PL" or "pl_PL.UTF-8" or, on Windows, "Polish_Poland.1250"."""
    language = language or os.getenv("LC_ALL") or os.getenv("LANG") or locale.setlocale(locale.LC_CTYPE)
    tag, *rest = re.split(r"[-_.]", language.lower())
    if tag in _EAST_ASIAN:  # a few short words in these scripts would pass for cp1252
        return [*_EAST_ASIAN[tag], *_UNICODE]
    own = [page for page, tags in _CODE_PAGES.items() if tag in tags.split() or page[2:] in rest]
    return ["cp1252", *_UNICODE, *own, *chain(*_EAST_ASIAN.values())]


def _detect(content: bytes, language: str | None) -> str:
    """ASCII is UTF-8, and so is what a stray control character makes chardet take for binary."""
    import chardet

    # chardet reads 200 kB, so it starts where there is something to tell encodings apart.
    starts = range(0, len(content), _SAMPLE_BYTES)
    start = next((start for start in starts if not content[start : start + _SAMPLE_BYTES].isascii()), 0)
    sample, names = content[start : start + 2**18], _candidates(language)
    found = chardet.detect(
        sample, include_encodings=["ascii", *names], no_match_encoding=names[0], compat_names=False
    )
    return "utf-8" if found["encoding"] in (None, "ascii") else str(found["encoding"])


def _decode(content: bytes, encoding: str) -> str:
    try:
        return content.decode(encoding)
    except LookupError:
        raise InputError(f"“{encoding}” is not a known encoding. Try utf-8 or cp1252.") from None
    except UnicodeError as error:
        if encoding == "utf-8" and _is_binary(content):
            raise _not_text(content) from None
        row = content.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise InputError(
            f"Row {row} is not valid {encoding} text. The file was cut off (truncated) there, "
            "or needs another encoding."
        ) from None


def _is_binary(content: bytes) -> bool:
    return len(_CONTROL.findall(content, 0, _SAMPLE_BYTES)) > 20


def _not_text(content: bytes) -> InputError:
    if _is_binary(content):
        return InputError(f"The file is not a table: it holds binary data, or is damaged. {ADVICE}")
    row = content.count(b"\n", 0, content.index(b"\0")) + 1
    return InputError(f"Row {row} holds a NUL character: the file is damaged, or needs another encoding.")


def take_sep_line(content: bytes) -> tuple[bytes, str | None]:
    """Empties Excel's opening `sep=;` line, so that rows keep their numbers, and gives its separator."""
    found = _SEP_LINE.match(content)
    return (content[found.end() :], found[1].decode(errors="replace")) if found else (content, None)


def first_lines(content: bytes) -> list[str]:
    """About 200 whole lines that are not blank."""
    found = (line[0] for line in re.compile(rb"[^\r\n]+").finditer(content, 0, 1_000_000))
    lines = [line.decode(errors="ignore") for line in islice(filter(bytes.strip, found), 201)]
    # The last one may have been cut short.
    return lines[:-1] if len(content) > 1_000_000 and len(lines) > 1 else lines


def find_separator(lines: list[str]) -> str | None:
    """The separator of the table in `lines`, or None if it has one column."""
    bare = [re.sub(r'"[^"]*"', "q", line) for line in lines if not line.startswith("#")] or lines
    counts = {mark: sum(mark in line for line in bare) for mark in SEPARATORS if mark != " "}
    most = max(counts.values())
    common = [mark for mark, count in counts.items() if count >= max(most / 2, len(bare) / 4)]
    if common in ([], [","]) and _is_spaced(bare):
        return " "
    if common == [","] and _is_one_column_of_decimals(bare):
        return None
    # Beside another candidate, a comma that only ever stands between two digits is a number's mark.
    if len(common) > 1 and not any(re.search(r"\D,|,\D", line) for line in bare[len(bare) // 2 :]):
        common = [mark for mark in common if mark != ","]
    if len(common) < 2:
        return common[0] if common else None

    import clevercsv

    dialect = clevercsv.Detector().detect("\n".join(lines)[:_SAMPLE_BYTES], delimiters=common)
    found = dialect.delimiter if dialect else None
    return found if found in common else common[0]


def _is_spaced(lines: list[str]) -> bool:
    """Whether the rows are equally many words, one of them a number, as R's write.table saves them."""
    rows = [line.split() for line in lines[len(lines) // 2 :]]
    # Labels such as "Group 1" and dates such as "5 May 2024" are one value each.
    is_label = (
        len({row.split()[0] for row in lines[1:] if row.strip()} - {"q"}) == 1 and lines[-1][0].isalpha()
    )
    if "," in lines[0] or is_label or dates.resembles_date(pa.array(lines[-1:])).any():
        return False
    return all(
        len(row) == len(rows[0]) > 1
        and len(lines[0].split()) > 1
        and not any(word.endswith(",") for word in row)
        and any(re.fullmatch(r"-?[\d.,]+|NA|q", word) for word in row)
        for row in rows
    )


def _is_one_column_of_decimals(lines: list[str]) -> bool:
    return "," not in lines[0] and all(re.fullmatch(r"-?\d+(,\d+)?|NA", line.strip()) for line in lines[1:])
