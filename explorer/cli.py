"""The `logit-explorer` command."""

import argparse
import sys
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import streamlit as st

from explorer.errors import InputError
from explorer.host import server
from explorer.host.hosting import Hosting
from explorer.host.options import add_options, chosen
from explorer.host.site import Site

SETTINGS = Path(__file__).with_name("streamlit.toml")


def main() -> None:
    # Redirected on Windows, the output has a code page that may lack the letters of a file's name.
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    parser = argparse.ArgumentParser(
        prog="logit-explorer", description="Explore logistic regression in your browser."
    )
    parser.add_argument(
        "file",
        nargs="?",
        type=Path,
        metavar="FILE",
        help="a table or a saved analysis to open; every visitor can see it",
    )
    parser.add_argument(
        "--port", type=int, metavar="N", help="the port to listen on (default: 8501, or the next free)"
    )
    parser.add_argument(
        "--host",
        default="127.0.0.1",
        metavar="ADDRESS",
        help="0.0.0.0 lets in your network, with a class code (default: this computer only)",
    )
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    args = add_options(parser).parse_args()
    if args.port is not None and not 0 < args.port < 65536:
        parser.error("the port must be from 1 to 65535")

    offered = None
    if args.file:
        # This loads pandas, which without a file waits until the server is up.
        from explorer.workspace.uploads import opened

        try:
            offered = opened(args.file)
        except InputError as error:
            parser.exit(2, f"logit-explorer: {error}\n")

    settings = dict(_flattened(tomllib.loads(SETTINGS.read_text(encoding="utf-8"))))
    settings |= {"server.address": args.host, "server.headless": args.no_browser}
    settings |= {"server.port": args.port} if args.port else {}
    try:
        st.App(**server.arguments(Hosting(Site(chosen(args)), offered))).run(config=settings)
    except OSError as error:
        parser.exit(2, f"logit-explorer: cannot listen on {args.host}: {error.strerror}.\n")
    except KeyboardInterrupt:
        return


def _flattened(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in table.items():
        yield from (
            _flattened(value, f"{prefix}{key}.") if isinstance(value, dict) else [(prefix + key, value)]
        )
