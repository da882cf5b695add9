"""The same aid in each kind of file, and the files that cannot be read."""

import datetime
import io
import zipfile

import pytest
from odfdo import Cell, Document, Table
from openpyxl import Workbook

from tests.aids import COMBAT, imported, notes_of, outcome, saved

SHEETS = {
    "Combat": [
        [],
        [None, "Die", "1:2", "1:1", "2:1", None, "Modifier", "DRM"],
        [None, "1-3", "AR", "-", "DR", None, "Leader", "+1"],
        [None, "4-6", "-", "DR", "DE", None, "Fort", -2],
        [],
        [None, "DE", "Defender eliminated"],
    ],
    "Weather (2d6)": [["Roll", "Weather"], ["2-9", "Fair"], ["10+", "Rain"]],
}
PAGE = """<!DOCTYPE html><title>Aid</title><style>td { color: red }</style><script>let a = "+1 Script"</script>
<h2>Combat</h2>
<table>
<tr><th rowspan=2>Die<th colspan=3>Odds
<tr><th>1:2<th>1:1<th>2:1
<tr><td>1&ndash;3<td>AR<td>&mdash;<td><b>D</b>R
<tr><td>4&ndash;6<td>-<td>DR<td>DE
</table>
<ul><li>+1 Leader<li>&minus;2 Fort</ul>
<p><b>DE</b> = Defender eliminated
<table><tr><td><table><caption>Weather (2d6)</caption>
<tr><td>2-9<td>Fair<tr><td>10+<td>Rain</table></table>
"""


def as_xlsx(sheets):
    workbook = Workbook()
    workbook.remove(workbook.active)
    for title, rows in sheets.items():
        sheet = workbook.create_sheet(title)
        for row in rows:
            sheet.append(row)
    data = io.BytesIO()
    workbook.save(data)
    return data.getvalue()


def as_ods(sheets, repeated=None):
    document = Document("spreadsheet")
    document.body.clear()
    for title, rows in sheets.items():
        table = Table(title)
        for y, row in enumerate(rows):
            for x, value in enumerate(row):
                table.set_value((x, y), value)
        if repeated:
            table.append_cell(0, Cell("A", repeated=repeated))
        document.body.append(table)
    data = io.BytesIO()
    document.save(data)
    return data.getvalue()


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("aid.xlsx", as_xlsx(SHEETS)),
        ("aid.ods", as_ods(SHEETS)),
        ("aid.html", PAGE),
        ("page.txt", PAGE),
    ],
    ids=["xlsx", "ods", "html", "html by its look"],
)
def test_the_same_aid_in_each_format(home, file, name, content):
    assert imported(file(content, name)).status == 0
    charts = saved(home)["charts"]
    assert {id: chart["dice"] for id, chart in charts.items()} == {"combat": "d6", "weather": "2d6"}
    assert outcome("combat", "attack=2 leader", "3") == "DE"
    assert outcome("combat", "attack=2 fort", "5") == "DR"
    assert charts["combat"]["results"]["DE"] == "Defender eliminated"
    assert [notes_of(chart) for chart in charts.values()] == [[], []]


def test_two_tables_side_by_side_on_a_sheet(home, file):
    imported(file("Die,1:1,2:1,,Die,Weather\n1-3,A,B,,1-5,Fair\n4-6,B,C,,6,Rain\n", "aid.csv"))
    first, second = saved(home)["charts"]
    assert (outcome(first, "attack=2", "4"), outcome(second, "", "6")) == ("C", "Rain")


def test_a_result_that_spans_columns_on_a_page_holds_for_each(file):
    imported(
        file(
            "<table><tr><th>Die<th>1<th>2<tr><td>1-3<td colspan=2>A<tr><td>4-6<td>A<td>B</table>",
            "a.htm",
        )
    )
    assert outcome("combat", "strength=2", "1") == "A"


def test_a_cell_with_no_head_in_markdown_is_not_dropped(file):
    run = imported(file("|Die|1|2|\n|-|-|-|\n|1-3|A|B|\n|4-6|A|B|C|\n", "aid.md"))
    assert "line 4: Row '4-6' has 3 cells for 2 columns" in run.err


def test_a_table_in_a_markdown_code_block(file):
    imported(file(f"# Combat\n\n```\n{COMBAT}```\n", "aid.md"))
    assert outcome("combat", "attack=2", "6") == "DE"


def zipped(members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


def with_a_head(head):
    return {"S": [["Die", "1:1", head], ["1-3", "A", "B"], ["4-6", "B", "B"]]}


UNREADABLE = {
    "pdf": ("aid.pdf", b"%PDF-1.7 ...", "Select its text in a PDF reader"),
    "photo": ("aid.txt", b"\xff\xd8\xff\xe0", "This is a picture"),
    "heic": ("aid.heic", b"\0\0\0\x18ftypheic", "This is a picture"),
    "xls": ("aid.xls", b"\xd0\xcf\x11\xe0", "Save it as .xlsx"),
    "docx": ("aid.docx", zipped({"word/document.xml": ""}), "no spreadsheet"),
    "cut short": ("aid.xlsx", as_xlsx(SHEETS)[:900], "damaged"),
    "bad XML": ("aid.xlsx", zipped({"xl/workbook.xml": "<"}), "damaged"),
    "time": ("aid.xlsx", as_xlsx(with_a_head(datetime.time(2, 1))), "sheet 'S', line 1: The head '02:01:00' looks like a time"),
    "date": ("aid.ods", as_ods(with_a_head(datetime.date(2024, 2, 1))), "looks like a date"),
    "error": ("aid.xlsx", as_xlsx(with_a_head("#NAME?")), "has made '#NAME?'"),
    "empty": ("aid.html", " ", "nothing in it"),
    "large": ("aid.html", "x" * (5 * 2**20 + 1), "over 5 MB"),
    "long": ("aid.txt", "word\n" * 5001, "over 5,000 lines"),
    "unpacks": ("aid.xlsx", zipped({"xl/workbook.xml": " " * (20 * 2**20 + 1)}), "unpacks to over 20 MB"),
    "repeats": ("aid.ods", as_ods({"S": [["A"]]}, repeated=10**6), "over 5,000 lines"),
    "spans": ("aid.html", "<table>" + "<tr><td colspan=999>a<td colspan=999>b" * 300, "over 5,000 lines"),
    "deep page": ("aid.html", "<div>" * 3000 + COMBAT, "nested too deeply"),
    "deep list": ("aid.md", ">" * 3000 + COMBAT, "nested too deeply"),
}  # fmt: skip


@pytest.mark.parametrize("case", UNREADABLE)
def test_a_file_that_cannot_be_read_says_what_to_do(home, file, case):
    name, content, words = UNREADABLE[case]
    run = imported(file(content, name))
    assert (run.status, list((home / "games").iterdir())) == (2, [])
    assert words in run.err
