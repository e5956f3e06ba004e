"""Results as escaped HTML, for the Model page and the report alike. `web/shared/results.css` styles them."""

from collections.abc import Sequence
from html import escape
from itertools import zip_longest

from explorer.present.model.effects import Effect, Limits, doubt, equation
from explorer.present.model.tables import Inference, coefficient_footnote, coefficient_table
from explorer.present.phrases import Shown
from explorer.results.model import Model


def heading_html(title: str, note: str = "") -> str:
    return f'<h3 class="le-heading">{escape(title)}</h3>{note_html(note)}'


def note_html(note: str) -> str:
    return f'<p class="le-note">{escape(note)}</p>' if note else ""


def table_html(table: Shown, name: str, words: Sequence[int] = (0,)) -> str:
    """The columns at the positions in `words` hold text; the rest hold numbers, which align right."""

    def row(tag: str, cells: Sequence[str]) -> str:
        kinds = (' class="le-words"' if position in words else "" for position in range(len(cells)))
        return "".join(
            f"<{tag}{kind}>{escape(cell)}</{tag}>" for kind, cell in zip(kinds, cells, strict=True)
        )

    body = "".join(f"<tr>{row('td', cells)}</tr>" for cells in table.to_numpy().tolist())
    return (
        f'<div class="le-scroll"><table class="le-table" aria-label="{escape(name)}">'
        f"<thead><tr>{row('th', list(table.columns))}</tr></thead><tbody>{body}</tbody></table></div>"
    )


def coefficients_html(model: Model, inferences: Sequence[Inference], name_rows: bool = True) -> str:
    table = table_html(coefficient_table(model, inferences), "Coefficients")
    return table + note_html(coefficient_footnote(model, inferences, name_rows))


def sentences_html(effects: Sequence[Effect], limits: Sequence[Limits]) -> str:
    lines = (
        f"<li><span>{escape(one.opening)} <b>{escape(one.size)}</b>. <i>{doubt(ends)}</i></span></li>"
        for one, ends in zip_longest(effects, limits)
    )
    return f'<ul class="le-sentences" aria-label="Effects in words">{"".join(lines)}</ul>'


def equation_html(model: Model) -> str:
    return (
        f'<p class="le-equation"><b>log-odds</b> = {escape(equation(model))}<br>'
        "<b>probability</b> = 1 / (1 + e<sup>−log-odds</sup>)</p>"
    )
