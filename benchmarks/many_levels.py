"""A category of hundreds of levels: every interval, with and without separation, and the report."""

from benchmarks.timing import Row, at_most, seconds
from explorer.export.report import report_html
from explorer.export.study import Study
from explorer.workspace.scene import Scene
from tests.cases import fit_all, levelled_table


def run() -> list[Row]:
    plain, firth = (seconds(fit_all(levelled_table(4000, 200, one)).intervals) for one in (False, True))
    model = fit_all(levelled_table(8000, 399))
    report = seconds(lambda: report_html(Study(model, Scene("Upload", model.spec)), points=False))
    told = f"{firth / plain:.1f}× ({firth:.1f} against {plain:.1f} s)"
    return [
        (
            "Firth’s intervals, 4,000 rows and 200 levels, against no separation",
            told,
            "at most 5×",
            firth <= 5 * plain,
        ),
        at_most("Report, 8,000 rows and 400 terms", report, 10, "s"),
    ]
