"""The options for serving others, which the command and `streamlit run app.py -- OPTIONS` both take."""

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from dataclasses import dataclass, fields
from urllib.parse import urlsplit

from explorer.host import codes


@dataclass(frozen=True)
class Options:
    """Sizes are in MB. Without a `max_memory`, that follows from `max_upload`."""

    url: str | None = None
    code: str | None = None
    public: bool = False
    max_upload: int = 10
    max_memory: int | None = None
    max_visitors: int = 250


def add_options(parser: ArgumentParser) -> ArgumentParser:
    group = parser.add_argument_group("serving others")
    group.add_argument("--url", type=_url, help="the address that visitors use, such as a proxy's")
    entry = group.add_mutually_exclusive_group()
    entry.add_argument("--code", type=_code, help="the class code (default: a new one at each start)")
    entry.add_argument("--public", action="store_true", help="let in anyone, with no class code")
    for name, unit, about in (
        ("upload", "MB", "the largest upload; the limits on tables and models follow it (default: 10)"),
        ("memory", "MB", "the memory for all visitors together (default: 200 times the largest upload)"),
        ("visitors", "N", "how many may be connected at once (default: 250)"),
    ):
        default = getattr(Options, f"max_{name}")
        group.add_argument(f"--max-{name}", type=_positive, default=default, metavar=unit, help=about)
    return parser


def chosen(args: Namespace) -> Options:
    return Options(**{field.name: getattr(args, field.name) for field in fields(Options)})


def script_options() -> Options:
    """Those that follow `--` in `streamlit run app.py`."""
    return chosen(add_options(ArgumentParser(add_help=False, allow_abbrev=False)).parse_known_args()[0])


def public_address(url: str) -> str:
    """As a browser writes it, with no slash at the end. Raises ValueError unless it is a site and a plain path."""
    parts = urlsplit(url.strip())
    path, usual = parts.path.rstrip("/"), {"http": 80, "https": 443}.get(parts.scheme)
    extras = parts.query or parts.fragment or parts.username
    if not (usual and parts.hostname and re.fullmatch(r"(/[\w~-][\w.~-]*)*", path, re.ASCII)) or extras:
        raise ValueError(url)
    name = bracketed(parts.hostname.encode("idna").decode())
    return f"{parts.scheme}://{name}{'' if parts.port in (None, usual) else f':{parts.port}'}{path}"


def bracketed(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def _url(text: str) -> str:
    try:
        return public_address(text)
    except ValueError:
        raise ArgumentTypeError("give a whole address, such as https://stats.example.edu/logit") from None


def _code(text: str) -> str:
    if not codes.SHORTEST <= len(codes.folded(text)) <= codes.LONGEST:
        raise ArgumentTypeError(f"a code has from {codes.SHORTEST} to {codes.LONGEST} letters or digits")
    return text.strip()


def _positive(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise ArgumentTypeError("give a whole number above 0")
    return int(text)
