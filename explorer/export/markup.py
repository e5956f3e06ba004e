"""Results as escaped HTML, for the Model page and the report alike. `web/shared/results.css` styles them."""

from collections.abc import Sequence
from html import escape

import pandas as pd

from explorer.present.model.blocks import Block, Equation, Heading, Prose, Sentences, Table

# `web/shared/copy.js` hears it.
_COPY = '<button class="le-copy" type="button" aria-label="Copy" title="Copy this table"></button>'


def block_html(block: Block) -> str:
    """Any block that is text alone."""
    match block:
        case Heading(title, note):
            return f'<h3 class="le-heading">{escape(title)}</h3>{_note_html(note)}'
        case Prose(text, "caption"):
            return _note_html(text)
        case Prose(text):
            return text and f'<p class="le-prose">{escape(text)}</p>'
        case Table():
            return table_html(block.text, block.name, block.words, block.footnote)
        case Sentences(parts):
            line = "<li><span>{} <b>{}</b>. <i>{}</i></span></li>"
            lines = "".join(line.format(*map(escape, one)) for one in parts)
            return f'<ul class="le-sentences" aria-label="Effects in words">{lines}</ul>'
        case Equation(log_odds):
            return (
                f'<p class="le-model-equation"><b>log-odds</b> = {escape(log_odds)}<br>'
                "<b>probability</b> = 1 / (1 + e<sup>−log-odds</sup>)</p>"
            )
    raise TypeError(f"{type(block).__name__} is not text.")


def _note_html(note: str) -> str:
    return f'<p class="le-note">{escape(note)}</p>' if note else ""


def table_html(table: pd.DataFrame, name: str, words: Sequence[int] = (0,), footnote: str = "") -> str:
    """The columns at the positions in `words` hold text; the rest hold numbers, which align right."""

    def row(tag: str, cells: Sequence[str]) -> str:
        kinds = (' class="le-words"' if position in words else "" for position in range(len(cells)))
        return "".join(
            f'<{tag}{kind} data-label="{escape(label)}">{escape(cell)}</{tag}>'
            for kind, label, cell in zip(kinds, table.columns, cells, strict=True)
        )

    body = "".join(f"<tr>{row('td', cells)}</tr>" for cells in table.to_numpy().tolist())
    return (
        f'<div class="le-result"><div class="le-scroll"><table class="le-table" aria-label="{escape(name)}">'
        f"<thead><tr>{row('th', list(table.columns))}</tr></thead><tbody>{body}</tbody></table></div>"
        f"<footer>{_note_html(footnote)}{_COPY}</footer></div>"
    )
