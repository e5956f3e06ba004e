"""What the command prints once it is listening, and the browser that it opens."""

import socket
import webbrowser
from ipaddress import ip_address
from threading import Thread

import psutil
import streamlit as st

from explorer.host.shares import Shares
from explorer.host.site import EVERYWHERE, Site


def announce(site: Site, shares: Shares | None, offers: bool) -> None:
    """Streamlit opens no browser for an `st.App`."""
    host = st.get_option("server.address")
    direct = site.address_on("localhost" if host in EVERYWHERE else host)
    lines = [f"Logit Explorer is at {site.invitation(site.address)} (Ctrl+C stops it)."]
    if site.told:
        lines.append(f"It listens at {direct}, where a proxy can reach it.")
    elif host in EVERYWHERE:
        lines += [
            f"If that name is not found, use {site.invitation(site.address_on(one))}" for one in _numbers()
        ]
    if site.code:
        lines.append(f"The class code is {site.code}")
        if not site.options.code:
            lines.append(f"For links to work after a restart, start it with --code {site.code}")
    elif site.serves_others:
        lines.append("It is public: anyone who can reach it can open it.")
    if offers and site.serves_others:
        lines.append("The file is offered to all visitors: everyone who opens the app can see it.")
    if shares:
        lines.append(
            f"Largest upload: {shares.upload} MB. Memory: {shares.each} MB for each visitor, "
            f"{shares.together} MB in all. Visitors at once: {shares.visitors}."
        )
    print(*lines, sep="\n", flush=True)
    if not st.get_option("server.headless"):
        Thread(target=webbrowser.open, args=[site.invitation(direct)], daemon=True).start()


def _numbers() -> list[str]:
    """This computer's addresses on its networks. A phone seldom knows a laptop by its name."""
    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    cards = [found for name, found in psutil.net_if_addrs().items() if name in up]
    numbers = [ip_address(one.address) for card in cards for one in card if one.family == socket.AF_INET]
    return [str(one) for one in numbers if not (one.is_loopback or one.is_link_local)]
