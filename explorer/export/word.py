"""Renders sections of blocks as a Word file, in a journal's plain style."""

import io
import re
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime

import docx
import numpy as np
from docx.document import Document
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import OxmlElement, parse_xml
from docx.oxml.ns import nsdecls, qn
from docx.shared import Mm, Pt

from explorer.export.raster import png
from explorer.present.model.blocks import Block, Equation, Figure, Heading, Prose, Table

# A4, in millimetres. The text also fits a Letter page.
_PAGE, _MARGIN = (210, 297), 20
_WIDTH = _PAGE[0] - 2 * _MARGIN
_PIXEL = 25.4 / 96
# In a table: millimetres, and then letters.
_LETTER, _PADDING = 1.6, 4.8
_LONG_WORD, _LONG_LINE = 16, 60
# A table of up to this many rows is kept on one page.
_SHORT = 30
# By style: its size in points, whether it is bold, and the points before and after it.
_STYLES = {
    "Normal": (11, False, 0, 8),
    "Title": (16, True, 0, 10),
    "Heading 1": (13, True, 16, 6),
    "Caption": (10, True, 16, 4),
    "Note": (8.5, False, 4, 4),
    "Cell": (9, False, 1.5, 1.5),
}
_RULE = '<w:{} w:val="single" w:sz="{}" w:color="000000"/>'
# Three rules: over the headings, under them, and at the foot.
_TABLE_STYLE = f"""
<w:style {nsdecls("w")} w:type="table" w:customStyle="1" w:styleId="Journal">
  <w:name w:val="Journal"/>
  <w:basedOn w:val="TableNormal"/>
  <w:tblPr><w:tblBorders>{_RULE.format("top", 8)}{_RULE.format("bottom", 8)}</w:tblBorders></w:tblPr>
  <w:tblStylePr w:type="firstRow">
    <w:rPr><w:b/></w:rPr>
    <w:tcPr><w:tcBorders>{_RULE.format("bottom", 4)}</w:tcBorders></w:tcPr>
  </w:tblStylePr>
</w:style>"""
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def word_bytes(title: str, sections: Mapping[str, Sequence[Block]]) -> bytes:
    document = _blank(_text(title))
    for name, blocks in sections.items():
        document.add_heading(name, 1)
        for block in blocks:
            _add(document, block)
    sink = io.BytesIO()
    document.save(sink)
    return sink.getvalue()


def _text(text: str) -> str:
    return _NOT_IN_XML.sub(" ", text)


def _blank(title: str) -> Document:
    document = docx.Document()
    page, about = document.sections[0], document.core_properties
    page.page_width, page.page_height = map(Mm, _PAGE)
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Mm(_MARGIN)
    about.title, about.author, about.comments = title[:255], "", ""
    about.created = about.modified = datetime.now(UTC)
    for name, (size, bold, before, after) in _STYLES.items():
        if name in document.styles:
            style = document.styles[name]
            # The template's own are in its theme's fonts and colours.
            for look in style.element.xpath("w:rPr | w:pPr/w:pBdr"):
                look.getparent().remove(look)
        else:
            style = document.styles.add_style(name, document.styles["Normal"].type)
            style.base_style = document.styles["Normal"]
        style.font.name, style.font.size, style.font.bold = "Times New Roman", Pt(size), bold or None
        spacing = style.paragraph_format
        spacing.space_before, spacing.space_after, spacing.keep_with_next = Pt(before), Pt(after), bold
        spacing.line_spacing = 1.15 if name == "Normal" else 1
    document.styles.element.append(parse_xml(_TABLE_STYLE))
    for mode in document.settings.element.xpath('//w:compatSetting[@w:name="compatibilityMode"]'):
        mode.set(qn("w:val"), "15")  # or Word opens it as a file of an old version
    document.add_heading(title, 0)
    return document


def _add(document: Document, block: Block) -> None:
    def write(text: str, style: str, leads: bool | None = None) -> None:
        if text:
            document.add_paragraph(_text(text), style).paragraph_format.keep_with_next = leads

    match block:
        case Heading(title, note):
            write(title, "Caption")
            write(note, "Note", leads=True)
        case Prose(text, role):
            write(text, "Note" if role == "caption" else "Normal")
        case Equation(log_odds):
            write(f"log-odds = {log_odds}\nprobability = 1 / (1 + exp(−log-odds))", "Normal")
        case Table():
            _add_table(document, block)
            write(block.footnote, "Note")
        case Figure(drawn, height):
            # The caption's lines come on top of the height that the figure has on a screen.
            size = (height, height) if "ratio" in drawn else (_WIDTH / _PIXEL, height + 36)
            picture = document.add_picture(io.BytesIO(png(drawn, *size)), Mm(size[0] * _PIXEL))
            picture._inline.docPr.set(
                "descr", _text(" ".join([f"{drawn['description']}.", *drawn["caption"]]))
            )
        case _:
            raise TypeError(f"{type(block).__name__} cannot go on paper.")


def _add_table(document: Document, block: Table) -> None:
    text = block.text
    # A heading breaks before its brackets, and not within them.
    headings = [
        re.sub(r"\(.{,16}\)$", lambda found: found[0].replace(" ", "\u00a0"), one) for one in text.columns
    ]
    rows, table = [headings, *text.to_numpy().tolist()], document.add_table(0, text.shape[1], "Journal")
    table.autofit = False
    for column, width in zip(table.columns, _widths(rows, block.words), strict=True):
        column.width = Mm(width)
    style = document.styles["Cell"].style_id
    for at, cells in enumerate(rows):
        row = table.add_row()
        row._tr.get_or_add_trPr().extend(map(OxmlElement, ["w:cantSplit", *["w:tblHeader"] * (at == 0)]))
        for position, (cell, content) in enumerate(zip(row.cells, cells, strict=True)):
            paragraph = cell.paragraphs[0]
            paragraph._p.style = style  # by name, each would search the document's styles
            paragraph.add_run(_text(content))
            paragraph.paragraph_format.keep_with_next = (
                len(rows) <= _SHORT or at in (0, len(rows) - 1) or None
            )
            if position not in block.words:
                paragraph.alignment = WD_ALIGN_PARAGRAPH.RIGHT


def _widths(rows: list[list[str]], words: Sequence[int]) -> list[float]:
    """In millimetres. Numbers get the room that keeps them on one line, and words and headings share the rest."""

    def letters(position: int) -> tuple[int, int]:
        """The fewest that a column can do with, and the most that it could use."""
        heading, *cells = (row[position] for row in rows)
        whole = [one for one in cells if position not in words and re.fullmatch(r"[<>−+\d].{,25}", one)]
        unbroken = [*whole, *(word[:_LONG_WORD] for one in (heading, *cells) for word in one.split(" "))]
        return max(map(len, unbroken)), min(_LONG_LINE, max(map(len, [heading, *cells])))

    least, most = (_PADDING + _LETTER * np.array([letters(at) for at in range(len(rows[0]))])).T
    wanted = np.maximum(most - least, 0)
    widths = least + wanted * np.clip((_WIDTH - least.sum()) / (wanted.sum() or 1), 0, 1)
    return (widths * _WIDTH / widths.sum()).tolist()
