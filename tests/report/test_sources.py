import csv
import io

import pandas as pd
import pytest

from batch.files import csv_file
from batch.files.errors import UserError
from batch.records import cells
from batch.records.solve_row import SOLVE_TABLE
from batch.report.page import KINDS
from batch.report.sources import open_sources

TITLE = '=Niño; "uno", dos'


def load(path):
    with open_sources([path], KINDS, pytest.fail) as (source,):
        looked_up = [row["title"] for _, row in source.rows_at(source.rows["line"])]
        return source.rows.drop(columns="line").assign(title=looked_up)


def resaved(text, separator, change=str, **dialect):
    written = io.StringIO()
    rows = ([change(cell) for cell in row] for row in csv.reader(text.splitlines()))
    csv.writer(written, delimiter=separator, **dialect).writerows(rows)
    return written.getvalue()


def decimal_comma(cell):
    return cell.replace(".", ",") if cell.replace(".", "").isdigit() else cell


SAVED_AGAIN = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "european": lambda text: resaved(text, ";", decimal_comma).encode("cp1252"),
    "quoted decimal commas": lambda text: resaved(text, ",", decimal_comma).encode(),
    "unicode text": lambda text: resaved(text, "\t").encode("utf-16"),
    "all quoted": lambda text: resaved(text, ",", quoting=csv.QUOTE_ALL).encode(),
    "sep line": lambda text: ("sep=;\n" + resaved(text, ";")).encode(),
    "title above": lambda text: ("My run\n\n" + text).encode(),
    "old mac": lambda text: text.replace("\n", "\r").encode(),
    "empty rows": lambda text: text.replace("\n", "\n\n" + "," * 18 + "\n").encode(),
    "trailing cells": lambda text: text.replace("\n", ",,\n").encode(),
    "capitals": lambda text: text.replace("level_id", "Level ID").encode(),
    "spaced": lambda text: resaved(text, ",", " {}".format).replace('," ', ', "').encode(),
    "reordered": lambda text: pd.read_csv(io.StringIO(text)).iloc[:, ::-1].to_csv().encode(),
    "pandas": lambda text: pd.read_csv(io.StringIO(text)).to_csv().encode(),
    "note on two lines": lambda text: (
        pd.read_csv(io.StringIO(text)).assign(note="a\nb").to_csv(index=False).encode()
    ),
}


@pytest.fixture
def clean(save, attempt):
    return save("clean.csv", [attempt(1, title=TITLE), attempt(2, "timeout"), attempt(3)])


@pytest.mark.parametrize("way", SAVED_AGAIN)
def test_a_report_saved_again_reads_like_the_clean_one(clean, way, monkeypatch):
    expected, rows = load(clean), list(SOLVE_TABLE.read(clean))
    assert list(expected["title"]) == [TITLE, "Hall 2", "Hall 3"]
    assert list(expected["seconds"]) == [0.25, 0.5, 0.75]
    clean.write_bytes(SAVED_AGAIN[way](clean.read_text("utf-8")))
    monkeypatch.setattr(csv_file, "ROWS_PER_CHUNK", 1)
    pd.testing.assert_frame_equal(load(clean), expected)
    assert list(SOLVE_TABLE.read(clean)) == rows


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (",0.5,0.5,", ",soon,0.5,", "line 3: seconds 'soon' is not a number"),
        (",0.5,0.5,", ",inf,0.5,", "line 3: seconds 'inf' is out of range"),
        (",0.5,0.5,", ",-1,0.5,", "line 3: seconds is negative"),
        (",0.5,0.5,", ",,0.5,", "line 3: seconds is empty"),
        (",0.5,0.5,", ",0,5,0,5,", "line 3: the header has 19 cells, and this row 21"),
        (",timeout,", ",late,", "line 3: status 'late' is not one of solved, "),
        (",20,", ",2.000,", "line 3: visited_states '2.000' could be 2 or 2000"),
        (",rRRR\n", "", "line 4: the header has 19 cells, and this row 18"),
        (",rRRR\n", ',"rRRR\n', "line 4: its quotes do not pair up"),
        (",peak_mb,", ",seconds,", "line 1: there are two columns named seconds"),
        (",level_id,", ",id,", "not a solve-all report: it lacks the columns level_id$"),
    ],
)
def test_a_damaged_report_is_refused_with_its_line_and_cause(clean, old, new, message):
    clean.write_text(clean.read_text("utf-8").replace(old, new), "utf-8")
    with pytest.raises(UserError, match=message):
        load(clean)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "is empty"),
        (b"PK\x03\x04\x14\x00", "save it as CSV"),
        (b"name,age\nx,3\n", "lacks the columns collection, level, solver"),
        (b"seed,mode,width\n1,perfect,3\n", "maze-stats report: it lacks the columns algorithm, h"),
    ],
)
def test_a_foreign_file_is_refused(tmp_path, content, message):
    (tmp_path / "other.csv").write_bytes(content)
    with pytest.raises(UserError, match=message):
        load(tmp_path / "other.csv")


@pytest.mark.parametrize("cell", ["1234567", "1234567.0", "1,234,567", "1.234.567", "1\xa0234 567"])
def test_a_count_may_be_grouped_or_padded(cell):
    assert cells.count(cell) == 1234567


@pytest.mark.parametrize("cell", ["1234.5", "1234,5", "1,234.5", "1.234,5", "1,2345E+03"])
def test_an_amount_may_have_either_decimal_mark(cell):
    assert cells.amount(cell) == 1234.5


def test_a_seed_keeps_every_digit():
    assert cells.integer(str(-(10**30) - 1)) == -(10**30) - 1


def test_a_folder_gives_its_finished_reports_and_names_what_is_foreign(save, attempt, tmp_path):
    for name in ("run.csv", "run.partial.csv", "run.backup-1.csv"):
        save(name, [attempt(1)])
    (tmp_path / "grades.csv").write_text("name,grade\n")
    notices = []
    with open_sources([tmp_path, tmp_path / "run.csv"], KINDS, notices.append) as sources:
        assert [source.label for source in sources] == ["run"]
    assert len(notices) == 1
    assert "grades.csv is not a solve-all report" in notices[0]


def test_files_of_one_name_are_told_apart_by_their_folders(save, attempt):
    paths = [save(f"{folder}/run.csv", [attempt(1)]) for folder in ("monday", "tuesday")]
    with open_sources(paths, KINDS, pytest.fail) as sources:
        assert [source.label for source in sources] == ["monday/run", "tuesday/run"]
