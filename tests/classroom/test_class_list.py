import csv
import io
import json
import zipfile
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from casino_trainer.classroom import spreadsheet_rows
from casino_trainer.classroom.class_list import SeveralSheetsError, open_class_list, read_class_list
from casino_trainer.core.errors import InputError
from casino_trainer.log.roster import clean_name

CLASS = [("José Núñez", "007"), ("Ann Lee", "0412")]


@pytest.fixture(autouse=True)
def western_pc(monkeypatch):
    monkeypatch.setattr("locale.getencoding", lambda: "cp1252")


def read(folder, content):
    path = folder / "class.csv"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_class_list(path)


def workbook(folder, formats=(), hidden=(), **sheets):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows:
            sheet.append(row)
        for cell, pattern in dict(formats).items():
            sheet[cell].number_format = pattern
    book.save(folder / "class.xlsx")
    return folder / "class.xlsx"


@pytest.mark.parametrize(
    "content",
    [
        "Name,Employee ID\nJosé Núñez,007\nAnn Lee,0412\n",
        "\ufeffsep=;\r\nEMPLOYEE_ID;Shift;NAME\r\n007;Day;José Núñez\r\n;;\r\n0412;Swing, late;Ann Lee",
        "Trainees\nSpring class, week 1\n\n\tBadge #\tTrainee's name\n\t007\t José  Núñez \n\t0412\tAnn Lee\n",
        "No.,Surname,First name,Emp. no.\n1,Núñez,José,007\n2,Lee,Ann,0412\nTotal,,,2\n",
        "Name,Surname,ID\nJosé,Núñez,007\nAnn,Lee,0412\n",
        "Full name,First name,Last name,ID\nJosé Núñez,José,Núñez,007\n,Ann,Lee,0412\n",
        'ID,Name,Employee ID\n1,José Núñez,="007"\nID,Name,Employee ID\n2,Ann Lee,\'0412\nExported 4 May\n',
        "Name,Employee ID\rJose\u0301 Núñez,007\rAnn Lee,0412\r",
        "Name\tEmployee ID\r\nJosé Núñez\t007\r\nAnn Lee\t0412\r\n".encode("utf-16"),
        "Name,Employee ID\nJosé Núñez,007\nAnn Lee,0412\n".encode("cp1252"),
        "First Name,Second Name,Employee ID\nJosé,Núñez,007\nAnn,Lee,0412\n",
        "First name,Other name,Employee ID\nJosé,Núñez,007\nAnn,Lee,0412\n",
        "Name,,Employee ID\nJosé,Núñez,007\nAnn,Lee,0412\n",
        "Name,,Employee ID\nJosé Núñez,Day,007\nAnn Lee,Swing,0412\n",
        "Name,,Employee ID\nFirst,Last,\nJosé,Núñez,007\nAnn,Lee,0412\n",
        "Name,ID\nDay shift,\nJosé Núñez,007\nBLACKJACK,\nAnn Lee,0412\nInstructor: Al Roy,\n",
        "Student,ID,SIS User ID,Q\n Points Possible,,,9\nJosé Núñez,8,007,8\nAnn Lee,5,0412,7\nTest Student,9,,",
        "Student,ID,SIS User ID\nJosé Núñez,007,\nAnn Lee,0412,\n",
        "ID,Name,Gaming card\n1,José Núñez,007\n2,Ann Lee,0412\n",
        "Co Code,File #,Employee Name\nXY,007,José Núñez\nXY,0412,Ann Lee\n",
        "José Núñez,007\nAnn Lee,0412\n",
        "1;José;Núñez;007\n2;Ann;Lee;0412\n",
    ],
)
def test_a_list_reads_the_same_however_it_was_saved(tmp_path, content):
    assert read(tmp_path, content) == CLASS


@pytest.mark.parametrize(
    ("name", "code_page"), [("Иван Петров", "cp1251"), ("Łukasz Żak", "cp1250"), ("王伟", "cp936")]
)
def test_a_list_in_this_pcs_code_page_is_read_and_one_in_another_is_refused(tmp_path, monkeypatch, name, code_page):
    text = f"Name;Employee ID\r\n{name};007\r\n"
    monkeypatch.setattr("casino_trainer.core.text.code_page", lambda: code_page)
    assert read(tmp_path, text.encode(code_page)) == read(tmp_path, text) == [(name, "007")]
    monkeypatch.setattr("casino_trainer.core.text.code_page", lambda: "cp1252")
    with pytest.raises(InputError, match="CSV UTF-8"):
        read(tmp_path, text.encode(code_page))


@pytest.mark.parametrize(
    "content",
    [
        "Doris Day\nAnn Lee\n",
        "Spring class 2027\n\n1. Doris Day\n2. Ann Lee\n",
        "Doris Day,Swing\nAnn Lee,Grave\n",
        "Name,Phone,Hired\nDoris Day,7025550101,2026-01-05\nAnn Lee,7025550102,2026-02-05\n",
        "Name,Contact\nDoris Day,702-555-0101\nAnn Lee,702-555-0102\n",
        "#,Name\n1,Doris Day\n2,Ann Lee\n",
        *(
            f"Name,ID\nDoris Day,{none}\nAnn Lee,{none}\n"
            for none in ("N/A", "tbd", "Pending", "awaiting badge", "-", "?", "#N/A", "")
        ),
    ],
)
def test_a_list_with_no_real_ids_gives_people_with_none(tmp_path, content):
    assert read(tmp_path, content) == [("Doris Day", ""), ("Ann Lee", "")]


def test_surname_first_with_no_headings_is_one_name(tmp_path):
    assert read(tmp_path, "Day, Doris\nLee, Ann\n") == [("Day, Doris", ""), ("Lee, Ann", "")]


def test_one_placeholder_leaves_the_other_ids(tmp_path):
    assert read(tmp_path, "Name,Gaming Card\nAnn,41\nBo,pending\nCy,43\n") == [
        ("Ann", "41"),
        ("Bo", ""),
        ("Cy", "43"),
    ]


def test_merged_cells_and_hidden_rows_are_read_as_excel_shows_them(tmp_path):
    book = Workbook()
    sheet = book.active
    for row in [
        ["Name", None, "ID"],
        ["Blue room"],
        ["Mary Ann", "Lee", 7],
        ["Gus", "Gone", 8],
        ["Jo Jo", "Li", 9],
    ]:
        sheet.append(row)
    sheet.merge_cells("A1:B1")
    sheet.merge_cells("A2:C2")
    sheet.row_dimensions[4].hidden = True
    book.save(path := tmp_path / "class.xlsx")
    listed = open_class_list(path)
    assert listed.people() == [("Mary Ann Lee", "7"), ("Jo Jo Li", "9")]
    reasons = ["the headings", "a heading or a note", "", "hidden in the workbook", ""]
    assert [row.passed_over for row in listed.rows] == reasons


def test_the_command_names_what_it_passed_over_and_takes_a_choice_of_columns(cli, tmp_path):
    (path := tmp_path / "class.csv").write_text("Name,Nick,Kennung,Clan\nDAY SHIFT,,,\nA. Lee,Ann,K12,Lee\n")
    assert "--id-column" in cli("roster", "import", path).stderr
    assert "Did you mean 'Kennung'" in cli("roster", "import", path, "--id-column", "Kenung").stderr
    told = cli("roster", "import", path, "--id-column", "kennung", "--name-column", "B", "--name-column", "Clan")
    assert "Passed over row 2, 'DAY SHIFT'" in told.stdout
    assert json.loads(cli("roster", "list", "--json").stdout) == [{"name": "Ann Lee", "employee_id": "K12"}]
    assert "+ A. Lee\n" in cli("roster", "import", path, "--id-column", "none").stdout


def test_names_that_look_like_something_else_are_people(tmp_path):
    people = [("Sum", "1"), ("Page Turner", ""), ("=1+1", "2"), ("<b>", "3"), ("Ann Lee", ""), ("Ann Lee", "")]
    assert read(tmp_path, "Name,ID\n" + "\n".join(map(",".join, people))) == people


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        ("12,007\n13,008\n", "no column is headed “Name”"),
        ("Employee ID,Shift\n007,Day\n008,Swing\n", "line 1: no column is headed “Name”"),
        (("ab," * 5000 + "\n") * 3, "no column is headed “Name”"),
        ("<html><table><tr><td>Ann Lee", "a web page"),
        ("Name,Kennung\nAnn,K12\nBo,pending\n", "'Kennung' may hold them"),
        ("Wer,Kennung\nAnn Lee,K12\nBo Chan,K19\n", "'Kennung' may hold them"),
        ("Name,ID" + ",x" * 2_000_000, "limit of 16,384 columns"),
        ("Name,Employee ID\n", "line 1: nobody is listed"),
        ("Name,Employee ID\nAnn,1\n,2\n", "line 3: employee ID '2' has no name"),
        ("Name,Employee ID\nAnn,1\nBo,1\n", "line 3: employee ID '1' is given to Bo here, and to Ann in row 2"),
        ("Name,Employee ID\nLee, Ann,1\n", "line 2: more cells"),
        ('Name,Employee ID\n"Ann,1\nBo,2\nCy,3\n', "never closed"),
        ('Name,Employee ID\n"Ann,1\nBo,2\n"Cy",3\n', "never closed"),
        ("Name,Name,ID\nAnn,Bo,1\n", "could each be the name"),
        ("Name,Employee ID\nAnn,1.23457E+11\n", "shortened"),
        ("Name,Kennung\nAnn,K12\nBo,K19\n", "'Kennung' may hold them"),
        ("Name;ID\nИван Петров;1\nЮлия Смирнова;2\n".encode("cp1251"), "CSV UTF-8"),
        ("Name;ID\nŁukasz Wałęsa;1\n".encode("cp1250"), "CSV UTF-8"),
        (b"\xd0\xcf\x11\xe0" + bytes(600), "Save it as XLSX"),
        (b"PK\x03\x04 broken", "damaged"),
        (b"x" * (spreadsheet_rows.MAX_BYTES + 1), "limit"),
        ("Name\n" + "Ann\n" * (spreadsheet_rows.MAX_ROWS + 1), "limit"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_doubtful_list_is_refused_with_the_cause(tmp_path, content, cause):
    with pytest.raises(InputError, match=cause) as refusal:
        read(tmp_path, content)
    assert "class.csv" in str(refusal.value)


def test_ids_that_excel_holds_as_numbers_read_as_they_are_shown(tmp_path):
    rows = [["Spring class"], [], ["Employee ID", "Name"], *([12, name] for name in "ABCD"), [1250.0, "E"]]
    formats = {"A4": "00000", "A5": '"E"0000', "A6": "000\\-000", "A7": "0.00", "A8": "#,##0"}
    people = read_class_list(workbook(tmp_path, formats, Class=rows))
    assert [person.employee_id for person in people] == ["00012", "E0012", "000-012", "12", "1250"]


@pytest.mark.parametrize(
    ("value", "cause"), [(date(2026, 3, 1), "a date"), ("#N/A", "the error"), ("=A1", "formula"), (1e17, "digits")]
)
def test_a_cell_that_excel_has_spoilt_is_refused(tmp_path, value, cause):
    with pytest.raises(InputError, match=f"sheet 'Class', row 2: the employee ID is .*{cause}"):
        read_class_list(workbook(tmp_path, Class=[["Name", "ID"], ["Ann", value]]))


def test_the_sheet_with_the_class_is_found_or_asked_for(tmp_path):
    day, night = [["Name", "ID"], *CLASS], [["Name", "ID"], ["Bo", "9"]]
    assert read_class_list(workbook(tmp_path, hidden=["Old"], Notes=[["Read me"]], Old=night, Day=day)) == CLASS
    path = workbook(tmp_path, Day=day, Night=night)
    with pytest.raises(SeveralSheetsError, match="'Day', 'Night'"):
        read_class_list(path)
    assert read_class_list(path, "night") == [("Bo", "9")]


def test_a_workbook_that_unpacks_past_the_limit_is_refused(tmp_path):
    with zipfile.ZipFile(path := tmp_path / "class.xlsx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(spreadsheet_rows.MAX_UNPACKED_BYTES + 1))
    with pytest.raises(InputError, match="unpacks to more than the limit"):
        read_class_list(path)


NAMES = st.text(st.characters(categories=["Lu", "Ll", "Lo"]) | st.sampled_from(" ,;-é王"), min_size=1, max_size=20)


@given(st.lists(NAMES.map(lambda name: f"Q{name}"), min_size=1, max_size=6), st.sampled_from(",;\t"), st.booleans())
def test_any_names_come_back(tmp_path_factory, names, separator, mark):
    people, text = [(name, f"{number:04}") for number, name in enumerate(names)], io.StringIO()
    csv.writer(text, delimiter=separator).writerows([("Name", "Employee ID"), *people])
    found = read(tmp_path_factory.mktemp("list"), "\ufeff" * mark + text.getvalue())
    assert found == [(clean_name(name), number) for name, number in people]


@given(st.sampled_from([b"", b"Name,ID\n", b"PK\x03\x04"]), st.binary(max_size=60))
def test_any_bytes_give_people_or_a_message(tmp_path_factory, start, rest):
    try:
        assert all(person.name for person in read(tmp_path_factory.mktemp("list"), start + rest))
    except InputError as error:
        assert "class.csv" in str(error)


def test_the_roster_commands(cli, tmp_path):
    def listed(*options):
        return [
            (each["name"], each["employee_id"])
            for each in json.loads(cli("roster", "list", "--json", *options).stdout)
        ]

    path = tmp_path / "class.csv"
    path.write_text("Name,ID\nAnn Lee,007\nAnn Lee,008\n,009\n")
    assert cli("roster", "import", path).exit_code == 1
    assert listed() == []
    path.write_text("Name,ID\nAnn Lee,007\nAnn Lee,008\n")
    assert "Added 2" in cli("roster", "import", path).stdout
    assert "Added 0" in cli("roster", "import", path).stdout
    assert "007, 008" in cli("roster", "archive", "ann lee").stderr
    cli("roster", "add", "Bo", "--id", "9")
    cli("roster", "rename", "007", "Ann Li", "--id", "070")
    cli("roster", "archive", "008")
    assert cli("roster", "erase", "Bo", input="n\n").exit_code == 1
    assert listed() == [("Ann Li", "070"), ("Bo", "9")]
    cli("roster", "erase", "Bo", input="y\n")
    assert listed("--archived") == [("Ann Lee", "008"), ("Ann Li", "070")]
