"""Where the app is served, and to whom. Streamlit's settings are read on first use, since it loads them late."""

import socket
from dataclasses import dataclass, field
from functools import cached_property
from urllib.parse import urlencode, urlsplit

import streamlit as st

from explorer.host import codes
from explorer.host.options import Options, bracketed, public_address

LOOPBACK = ("localhost", "127.0.0.1", "::1")
EVERYWHERE = (None, "", "0.0.0.0", "::")


@dataclass(frozen=True)
class Site:
    options: Options = field(default_factory=Options)

    @cached_property
    def told(self) -> str | None:
        """The public address, if there is one: from `--url`, or else from Streamlit's own settings."""
        name, port = st.get_option("browser.serverAddress").strip("/"), st.get_option("browser.serverPort")
        is_itself = name in (*LOOPBACK, *EVERYWHERE) and port == st.get_option("server.port")
        if self.options.url or is_itself:
            return self.options.url
        parts = urlsplit(name if "://" in name else f"//{bracketed(name) if name in LOOPBACK else name}")
        scheme = parts.scheme or ("https" if port == 443 else _own_scheme())
        where = parts.netloc if parts.scheme or parts.port else f"{parts.netloc}:{port}"
        return public_address(f"{scheme}://{where}{parts.path or streamlit_path()}")

    @cached_property
    def listens_widely(self) -> bool:
        return st.get_option("server.address") not in LOOPBACK

    @cached_property
    def serves_others(self) -> bool:
        return self.listens_widely or self.told is not None

    @cached_property
    def path(self) -> str:
        """Empty, or such as "/logit"."""
        return urlsplit(self.told or "").path or streamlit_path()

    @cached_property
    def address(self) -> str:
        """The one to give out, with no slash at the end."""
        host = st.get_option("server.address")
        return self.told or self.address_on(socket.gethostname() if host in EVERYWHERE else host)

    @cached_property
    def code(self) -> str | None:
        needed = self.serves_others and not self.options.public
        return self.options.code or (codes.new_code() if needed else None)

    def address_on(self, host: str) -> str:
        """Of the server itself, with no proxy between."""
        return f"{_own_scheme()}://{bracketed(host)}:{st.get_option('server.port')}{self.path}"

    def invitation(self, address: str) -> str:
        return f"{address}/?{urlencode({'code': self.code})}" if self.code else address

    def link_address(self, opened: str) -> str | None:
        """What a link starts with, on a page that was `opened` there. None is that page's own address."""
        name = urlsplit(opened).hostname
        if self.told:
            # Streamlit's settings have no scheme, so a browser that came by the public name knows better.
            return None if name == urlsplit(self.told).hostname and not self.options.url else self.told
        return self.address if self.serves_others and name in LOOPBACK else None


def streamlit_path() -> str:
    """What Streamlit's own routes start with."""
    return f"/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/")


def _own_scheme() -> str:
    return "https" if st.get_option("server.sslCertFile") else "http"
