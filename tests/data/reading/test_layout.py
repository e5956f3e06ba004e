import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from explorer.data.reading import read_table

SHAPES = [
    ["days", "cost", "nursery", "flowered"],
    ["nursery", "cost", "days"],
    ["days", "flowered"],
    ["nursery", "flowered"],
]


def saved(frame, above="", below="", **options):
    return (above + frame.to_csv(index=False, lineterminator="\n", **options) + below).encode()


@pytest.mark.parametrize("columns", SHAPES)
@pytest.mark.parametrize(
    "title",
    [
        "Seedlings\n",
        "Seedlings,,,\n,,,\n",
        "Seedlings\nSown 3 May, 2025\n\n",
        "Seedlings, first trial\n",
        "# a\n# b, c\n",
        "\n\n",
    ],
)
def test_titles(plants, holds, columns, title):
    table = read_table(saved(plants[columns], title))
    holds(table, plants[columns])
    assert table.reading.header_row == title.count("\n") + 1 == table.frame.index[0] - 1


@pytest.mark.parametrize("columns", SHAPES)
@pytest.mark.parametrize(
    "footer",
    [
        "\nSource: trial, part 2\n",
        "* estimated",
        "(40 rows)\n",
        "\nConfidential\n",
        "Notes:\nSown in May, 2025\n",
    ],
)
def test_footnotes(plants, holds, columns, footer):
    table = read_table(saved(plants[columns], below=footer))
    holds(table, plants[columns])
    assert "below the table" in table.notes[0]


@pytest.mark.parametrize("columns", SHAPES)
def test_settings_above_the_table(plants, holds, columns):
    holds(read_table(saved(plants[columns], "Site,North field\nYear,2025\n\n")), plants[columns])


@pytest.mark.parametrize("columns", SHAPES)
@pytest.mark.parametrize("title", ["", "Seedlings\n\n"])
def test_no_header(plants, columns, title):
    table = read_table(saved(plants[columns], title, header=False))
    assert table.frame.to_numpy().tolist() == plants[columns].to_numpy().tolist()
    assert table.reading.header_row == 0


@pytest.mark.parametrize(
    "first", ["4o,950.5,Köln,No", ",,Köln,No", "12,,,", "12,950.5,Oslo,Maybe", "NA,NA,Köln,No"]
)
@pytest.mark.parametrize("header", ["", "days,cost,nursery,flowered\n"])
def test_an_odd_first_row_is_still_a_case(plants, first, header):
    assert len(read_table(saved(plants, f"{header}{first}\n", header=False)).frame) == 41


@pytest.mark.parametrize(
    "last",
    [
        "12,,,",
        ",,Köln,",
        "4o,950.5,Köln,No",
        ",,Oslo,",
        "\n12,950.5,Oslo,No",
        ",990000,,",
        "unknown,unknown,Oslo,Maybe",
    ],
)
def test_an_odd_last_row_is_still_a_case(plants, last):
    assert len(read_table(saved(plants, below=last + "\n")).frame) == 41


@pytest.mark.parametrize(
    "row",
    [
        "Total,{cost},,",
        ",{cost},,",
        "{days},{cost},,",
        "{days},{cost},All,",
        "{mean},{cost},,",
        "TOTAL:,{cost},,\nMean,1,,",
        "\nTotal,{cost},,\nSource: trial",
    ],
)
def test_totals(plants, holds, row):
    total = row.format(
        days=plants.days.sum(), cost=round(plants.cost.sum(), 2), mean=round(plants.days.mean(), 1)
    )
    table = read_table(saved(plants, below=total + "\n"))
    holds(table, plants)
    assert any("as a summary row" in note for note in table.notes)


@pytest.mark.parametrize("ids", [range(40), [f"P{row}" for row in range(40)], ["SD", "WY"] * 20])
@pytest.mark.parametrize(
    "block",
    [
        {"N": "count", "Total": "sum", "Mean": "mean", "SD": "std", "Min": "min", "Max": "max"},
        {"Minimum": "min", "Maximum": "max"},
        {"Median": "median"},
        {"Std. dev.": "std", "Average": "mean"},
        {"Mean": "mean", "SD": "std"},
    ],
)
def test_a_closing_block(plants, holds, ids, block):
    cases = plants[["days", "cost"]].set_axis(ids).rename_axis("id")
    summaries = cases.agg(list(block.values())).round(2).set_axis(list(block))
    content = (cases.to_csv() + summaries.to_csv(header=False)).encode()
    table = read_table(content)
    holds(table, cases.reset_index())
    assert table.set_aside == dict.fromkeys(range(42, 42 + len(block)), "a summary row")


def test_every_row_under_the_header_is_kept_or_listed(plants):
    header = "days,cost,nursery,flowered\n"
    below = f"{header}# second part\n12,950.5,Köln,No\n\nTotal,1,,\nSource: trial, parts 1, 2, 3, 4 and 5\n"
    content = saved(plants, f"Seedlings\n{header}How long?,How much?,Where?,Did it?\n", below, header=False)
    table = read_table(content)
    assert table.set_aside == {
        3: "a further line of the header",
        44: "a repeat of the header",
        45: "a comment",
        48: "a summary row",
        49: "a note below the table",
    }
    kept = read_table(content, keep_rows=True)
    assert list(kept.frame.index) == sorted([*table.frame.index, *table.set_aside]) == [*range(3, 47), 48, 49]
    assert not kept.set_aside


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    st.lists(st.tuples(st.sampled_from(["Total", "Subtotal", "Max", "N"]), st.integers(0, 4)), min_size=12),
    st.sampled_from([("No", "Yes"), (0, 1)]),
)
def test_categories_named_like_summaries(rows, outcomes):
    frame = pd.DataFrame(rows, columns=["surgery", "nodes"])
    frame["died"] = [outcomes[row % 2] for row in frame.index]
    assert len(read_table(saved(frame)).frame) == len(frame)


def test_subtotals():
    text = "site,n,sick\nA,10,2\nB,12,3\nSubtotal,22,5\nC,7,1\nD,9,4\nSubtotal,16,5\nGrand total,38,10\n"
    assert list(read_table(text.encode()).frame["site"]) == list("ABCD")


@pytest.mark.parametrize(
    "text",
    [
        "firm,staff,sold\nAcme,10,1\nBolt,12,0\nCrane,7,1\nTotal,90,1\n",
        "grade,n\nGood,10\nPoor,30\nAverage,20\n",
        "dose,n,dead\n0,20,1\n31,20,5\n62,20,10\n93,20,16\n",
        "dose,n,dead\n1,10,2\n2,10,3\n3,20,5\n",
        "name,age,sick\nAl,50,0\nBo,61,1\nMin,45,0\nMax,58,1\n",
        "dose,dead\n1,0\n2,0\n3,1\n6,1\n",
        "surgery,age\nTotal,50\nPartial,61\nPartial,45\nPartial,70\nTotal,58\n",
        "name,age\nAl,50\nBo,61\nCy,45\nDi van der Berg,\n",
        "name,town\nAl,Hull\nBo,Leeds\nCy,York\nDi,\n",
        "name,score\nAl,5\nBo,6\nCy,4\nExported goods,3\n",
        "answer\nYes\nNo\nYes\nNot sure at all\n",
    ],
)
def test_cases_that_resemble_totals_or_footnotes(text):
    assert len(read_table(text.encode()).frame) == text.count("\n") - 1


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("site,2019,2020\nA,5,6\nB,7,8\nC,1,2\n", ["site", "2019", "2020"]),
        ("0,1,2\n1.5,a,0\n2.5,b,1\n", ["0", "1", "2"]),
        ("y,1,2,3\n0,5,6,7\n1,7,8,9\n1,2,2,2\n", ["y", "1", "2", "3"]),
        ("x,x,x (2),\n1,2,3,4\n5,6,7,8\n", ["x", "x (3)", "x (2)", "Column 4"]),
        ("smoker,sick\nsmoker,no\nnever,yes\nsmoker,yes\nnever,no\n", ["smoker", "sick"]),
        ("Body,,Result\nage,mass,sick\n1,2,0\n3,4,1\n", ["age", "mass", "sick"]),
        ("Body,,,sick\nage,mass,bmi,\n1,2,5,0\n3,4,6,1\n", ["age", "mass", "bmi", "sick"]),
        ("age,mass,sick\nyears,kg,\n1,2,0\n3,4,1\n", ["age", "mass", "sick"]),
        ("age,mass,sick\nyears,kg,code\n1,2,0\n3,4,1\n5,6,1\n", ["age", "mass", "sick"]),
        (",x\n0,5\n1,7\n", ["x"]),
        (",x\n10,5\n20,7\n", ["Column 1", "x"]),
        (",x,y\nFiat,5,0\nFord,7,1\n", ["Column 1", "x", "y"]),
    ],
)
def test_names(text, names):
    assert list(read_table(text.encode()).frame) == names


def test_empty_rows_and_columns(plants, holds):
    lines = [f",{line},," for line in plants.to_csv(index=False).splitlines()]
    table = read_table("\n".join([*lines[:5], ",,, ,,,", "", *lines[5:], ",,,,,,"]).encode())
    holds(table, plants)
    assert list(table.frame.index[3:5]) == [5, 8]


def test_joined_files(plants, holds):
    holds(read_table(saved(plants) + b"# second part\n" + saved(plants)), pd.concat([plants, plants]))


def test_header_row_override():
    assert read_table(b"a,b\n1,2\n3,4\n", header_row=2).frame.to_dict() == {"1": {3: 3}, "2": {3: 4}}
    assert list(read_table(b"a,b\nc,d\ne,f\n", header_row=0).frame["Column 1"]) == ["a", "c", "e"]
    assert list(read_table(b"a,b\n1,2\n3,4\n5,6\n", header_row=0).frame.index) == [1, 2, 3, 4]


@pytest.mark.parametrize(
    ("block", "cases"),
    [
        ("Median,39.5,1\nQ1,29.75,0\nQ3,49.25,1\nMin,20,0\nMax,59,1", 40),
        ("Median,40,1\nIQR,19.5,1", 40),
        ("Mean,40,1\nSD,12,1", 40),
        ("Valid N,40,40\nMean,39.5,0.5\nSEM,1.85,0.08\n95% CI lower,35.8,0.34", 40),
        ("count,40,40\nmean,39.5,0.5\nmin,20,0\n25%,29.75,0\n50%,39.5,0.5\nmax,59,1", 40),
        ("Total,1580,20\nP41,33,1", 41),
        ("Sem,33,1\nMax,41,0", 42),
    ],
)
def test_a_summary_block_is_found_whatever_else_it_holds(block, cases):
    rows = "".join(f"P{row},{20 + row},{row % 2}\n" for row in range(40))
    table = read_table(f"id,age,ill\n{rows}{block}\n".encode())
    assert (len(table.frame), len(table.set_aside)) == (cases, 41 + block.count("\n") - cases)
