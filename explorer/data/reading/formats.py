"""The kind of a file, told from its bytes: names often carry the wrong extension."""

import re

from explorer.errors import InputError
from explorer.text import quoted

ADVICE = "Save the table as CSV, Excel, OpenDocument, SPSS, Stata or Parquet."

_FORMATS = {
    "workbook": rb"PK\x03\x04|\xd0\xcf\x11\xe0",
    "spss": rb"\$FL[23]",
    "stata": rb"<stata_dta>|[\x68-\x73][\x01\x02]\x01[\x00-\x20]",
    "parquet": rb"PAR1[\x00-\x08\x15]",
}
_REFUSED = {
    "protected by a password": rb"PARE[\x00-\x1f]|.{8}ENCRYPTED",
    "a PDF document": rb"%PDF-",
    "a picture": rb"\x89PNG|\xff\xd8\xff|GIF8[79]a",
    "a compressed archive or an R data file": rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a|\xfd7zXZ|BZh\d1AY|RD[XA]\d\n",
    "a database": rb"SQLite format",
    "a formatted text document": rb"\{\\rtf",
    "a web page or XML": rb"(?i)(\xef\xbb\xbf)?\s*<(\?xml|!doctype|html|table[\s>])",
    "JSON": rb"(\xef\xbb\xbf)?\s*(\{\s*\"[^\"]*\"\s*:|\[\s*[\[{])",
}


def format_of(content: bytes, name: str) -> str:
    """One of the kinds of `Reading`; whatever is not recognised is tried as text."""
    start = content[:1024]
    for kind, signature in _FORMATS.items():
        if re.match(signature, start):
            return kind
    for description, signature in _REFUSED.items():
        if re.match(signature, start, re.DOTALL):
            file = f"The file {quoted(name)}" if name else "The file"
            raise InputError(f"{file} is {description}, so it cannot be read as a table. {ADVICE}")
    return "text"


def damaged(what: str) -> InputError:
    return InputError(
        f"The {what} cannot be opened: it is damaged or was cut off (truncated). Save or download it again."
    )
