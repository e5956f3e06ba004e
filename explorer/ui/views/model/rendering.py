"""Puts a list of blocks on the page. What is quick comes first, and the rest fills in."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import streamlit as st

from explorer.export.markup import block_html
from explorer.present.model.blocks import Beside, Block, Figure, Paged, Prose, Slow, Work
from explorer.ui import state
from explorer.ui.component import chart
from explorer.ui.widgets import plain


@dataclass(frozen=True)
class _Slot:
    """A slow block's `place`, and in it the element that an interim one is redrawn in."""

    slow: Slow
    key: str
    place: Any
    interim: Any


# By their work, and the first item of the paged list that they are in.
_Waiting = defaultdict[tuple[Work, int], list[_Slot]]


def show_blocks(*blocks: Block) -> None:
    waiting: _Waiting = defaultdict(list)
    _show(blocks, "result", 0, waiting)
    for (work, start), slots in waiting.items():
        with slots[-1].place:
            results = state.job(work.name, start, partial(map, work.result, work.items)).follow(
                work.doing, len(work.items), partial(_redraw, slots)
            )
        for slot in (slot for slot in slots if not slot.slow.interim):
            with slot.place:
                _show([slot.slow.block(results)], slot.key, start, waiting)


def _show(blocks: Sequence[Block], within: str, start: int, waiting: _Waiting) -> None:
    for position, block in enumerate(blocks):
        key = f"{within}-{position}"
        match block:
            case Figure(drawn, height):
                chart(drawn, key, height)
            case Prose(text, role):
                if text:
                    getattr(st, "markdown" if role == "paragraph" else role)(plain(text))
            case Beside(parts):
                for at, (column, part) in enumerate(zip(_columns(block), parts, strict=False)):
                    with column:
                        _show(part, f"{key}-{at}", start, waiting)
            case Paged():
                first = _chosen_page(block)
                _show(block.blocks(block.items[first : first + block.size]), key, first, waiting)
            case Slow(work):
                place = st.container()
                slot = _Slot(block, key, place, place.empty() if block.interim else None)
                waiting[work, start].append(slot)
                _redraw([slot], state.so_far(work.name, start))
            case _:
                st.html(block_html(block))


def _redraw(slots: list[_Slot], results: list[Any]) -> None:
    for slot in slots:
        if slot.interim is not None:
            slot.interim.html(block_html(slot.slow.block(results)))


def _columns(block: Beside) -> Sequence[Any]:
    if block.widths:
        return st.columns(block.widths, gap=block.gap)
    across = 2 if len(block.parts) in (1, 2, 4) else 3
    return [column for _ in range(0, len(block.parts), across) for column in st.columns(across)]


def _chosen_page(block: Paged) -> int:
    """The position of its first item. A short list needs no choice."""
    noun, size, count = block.noun, block.size, len(block.items)
    if count <= size:
        return 0
    return st.selectbox(
        f"{noun} shown",
        range(0, count, size),
        format_func=lambda first: f"{noun} {first + 1} to {min(first + size, count)} of {count}",
        label_visibility="collapsed",
        width=340,
    )
