"""Puts a list of blocks on the page. What is quick comes first, and the rest fills in."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from explorer.export.markup import block_html
from explorer.present.model.blocks import Beside, Block, Caption, Figure, Notice, Paged, Slow, Work
from explorer.ui.component import chart
from explorer.ui.widgets import plain
from explorer.ui.work import gather, so_far


def show_blocks(*blocks: Block) -> None:
    screen = _Screen()
    screen.show(blocks)
    for (work, start), slots in screen.waiting.items():
        screen.finish(work, start, slots)


@dataclass(frozen=True)
class _Slot:
    """A slow block's `place`, and in it the element that an interim one is redrawn in."""

    slow: Slow
    key: str
    place: DeltaGenerator
    interim: DeltaGenerator | None

    def redraw(self, start: int) -> None:
        if self.interim is not None:
            self.interim.html(block_html(self.slow.block(so_far(self.slow.work.name, start))))


@dataclass(frozen=True)
class _Screen:
    waiting: dict[tuple[Work, int], list[_Slot]] = field(default_factory=dict)

    def show(self, blocks: Sequence[Block], key: str = "result", start: int = 0) -> None:
        """`key` names the place in the page, and `start` is the first item of the paged list that it is in."""
        for position, block in enumerate(blocks):
            own = f"{key}-{position}"
            match block:
                case Figure(drawn, height):
                    chart(drawn, own, height)
                case Caption(text) if text:
                    st.caption(plain(text))
                case Notice(text, warns) if text:
                    (st.warning if warns else st.info)(plain(text))
                case Beside(parts):
                    for at, (column, part) in enumerate(zip(_columns(block), parts, strict=False)):
                        with column:
                            self.show(part, f"{own}-{at}", start)
                case Paged():
                    first = _chosen_page(block)
                    self.show(block.blocks(block.items[first : first + block.size]), own, first)
                case Slow():
                    place = st.container()
                    slot = _Slot(block, own, place, place.empty() if block.interim else None)
                    slot.redraw(start)
                    self.waiting.setdefault((block.work, start), []).append(slot)
                case _:
                    if html := block_html(block):
                        st.html(html)

    def finish(self, work: Work, start: int, slots: list[_Slot]) -> None:
        def redraw() -> None:
            for slot in slots:
                slot.redraw(start)

        with slots[-1].place:
            results = gather(work.name, work.items, work.result, work.doing, redraw, start)
        for slot in slots:
            if not slot.slow.interim:
                with slot.place:
                    self.show([slot.slow.block(results)], slot.key)


def _columns(block: Beside) -> Sequence[DeltaGenerator]:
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
        width=260,
    )
