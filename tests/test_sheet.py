import re

import numpy as np
import pytest
from harness import ROOT
from hypothesis import given
from hypothesis import strategies as st

from memviz import InputError
from memviz.document.numbers import read_number
from memviz.document.sheet import read_sheet
from memviz.document.vectors import EXAMPLES

SAM = EXAMPLES["sam"]
KEYS = [(0.9, 0.1, 0), (0, 0.9, 0.1), (0.1, 0, 0.9)]
ROWS = {"m1": (".9", ".1", "0"), "m2": ("0", ".9", ".1"), "m3": (".1", "0", ".9"), "q": (".1", ".8", ".1")}


def written(form):
    """The handout's exercise, with each row in this form."""
    return "\n".join(form.format(*row, name=name, n=n) for n, (name, row) in enumerate(ROWS.items(), 1))


CSV, SPACED = written("{name},{},{},{}"), written("{name} {} {} {}")


def read(text):
    remarks = []
    return read_sheet(text, EXAMPLES["football"], remarks.append), " ".join(remarks)


@pytest.mark.parametrize(
    ("cell", "number"),
    [
        *[("0,5", 0.5), ("−2", -2), (" ０．５ ", 0.5), ("1e-3", 0.001), (".5", 0.5), ("(2)", -2)],
        *[("10%", 0.1), ("-1/2", -0.5), ("1.000", 1), ("0,475", 0.475)],
    ],
)
def test_numbers_as_people_type_them(cell, number):
    assert read_number(cell, "here") == number


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        *[("", "empty"), (None, "empty"), ("1e308", "between"), ("nan", "not a number"), ("1,234.5", "not a number")],
        *[("1/0", "not a number"), ("10²", "not a number"), ("1,000", "Write 1000 or 1.0000")],
    ],
)
def test_a_bad_cell_is_named(cell, cause):
    with pytest.raises(InputError, match=f"here: .*{cause}"):
        read_number(cell, "here")


@pytest.mark.parametrize(
    ("text", "left_out"),
    [
        (CSV, ""),
        (SPACED, ""),
        (written("{name} = [{},{},{}]"), ""),
        (written("{name}=({}, {}, {})"), ""),
        (written("{name}: {}, {}, {}"), ""),
        (written("{name}:{},{},{}"), ""),
        (written("{n}. {name} = [{}, {}, {}]"), ""),
        (written("- {name}：{}、{}、{}"), ""),
        (written("{name}：{}，{}，{}"), ""),
        (written("{name} = {} {} {}"), ""),
        (written("{name} [{} {} {}]"), ""),
        (written('{name},"[{}, {}, {}]"'), ""),
        ("(0.9, 0.1, 0)\n(0, 0.9, 0.1)\n(0.1, 0, 0.9)\nq = (0.1, 0.8, 0.1)", ""),
        ("[[0.9 0.1 0. ]\n [0.  0.9 0.1]\n [0.1 0.  0.9]]\nu = [0.1 0.8 0.1]", ""),
        (CSV.replace(".1", "10%").replace(".9", "9/10"), ""),
        ("\n".join(reversed(CSV.splitlines())), ""),
        ("vector 1 2 3\n" + SPACED, "vector 1 2 3"),
        ("维度 1 2 3\n" + SPACED, "维度 1 2 3"),
        ("word,1,2,3\n" + CSV, "word,1,2,3"),
        ("Week one, two, three, four\nword,1,2,3\n" + CSV, "word,1,2,3"),
        ("name,z,y,x\n" + CSV, "in order: z, y, x"),
        (",0,1,2\n" + CSV, ",0,1,2"),
        ("| | x | y | z |\n|-|-|-|-|\n" + written("| {name} | {} | {} | {} |"), "| x | y | z |"),
        (written("{n},{name},{},{},{}"), "row numbers"),
        (written("{n}. {name} {} {} {}"), "row numbers"),
        (CSV.replace("m", ""), "row numbers"),
        ("name,x,y,z,id\n" + written("{name},{},{},{},{n}7"), "row numbers"),
        (written("{name},a fact,{},{},{},checked"), "checked"),
        (CSV + "\nTotal,1.1,1.8,1.1", "Total"),
        (CSV + "\n# m4,1,1,1\nSource: the handout", "m4,1,1,1” Line 6 was left out: “Source"),
    ],
)
def test_the_exercise_in_any_form(text, left_out):
    vectors, remarks = read(text)
    assert [row.vector for row in vectors.keys] == KEYS
    assert vectors.work()[0].weights == pytest.approx([0.2715, 0.4753, 0.2532], abs=5e-5)
    assert left_out in remarks if left_out else not remarks


@pytest.mark.parametrize(
    "text",
    [
        "0.5,-2\n1,0.25",
        "0,5;−2\n1;0,25",
        "0,5\t-2\r\n1\t0,25\r\n",
        "0.5 -2\n1 0.25",
        "0,5 -2\n1 0,25",
        "0.5,(2)\n1,0.25",
        "room 1,0.5,-2\nroom 2,1,0.25",
        "[0.5, -2]\n[1, 0.25]",
        '"0,5","-2"\n"1","0,25"',
        "\ufeffsep=;\nMy vectors, week 1\n\nname;x;y\nSam, at home;0,5;-2\nother;1;0,25\n;;\n",
        'x,y,name,note\n0.5,-2,"a\tb;",checked\n1,0.25,c,\n',
        "name,x,y\na,0.5,-2\nb,1,0.25\nTotal,1.5,-1.75",
        ",0,1\na,0.5,-2\nb,1,0.25",
        ",x,y\n0,0.5,-2\n1,1,0.25",
        "word,1,2\na,0.5,-2\nb,1,0.25",
        ",,\n,0.5,-2\n,1,0.25",
    ],
)
def test_sheets_as_people_save_them(text):
    remarks = []
    vectors = read_sheet(text, SAM, remarks.append)
    assert [row.vector for row in vectors.keys] == [(0.5, -2), (1, 0.25)]
    assert vectors.query.vector == (0.1, 0.8)
    assert "the old query was cut" in remarks[-1]


@pytest.mark.parametrize("label", ["U.S. embassy", "sum", "#1 garden", "quiet room", "10:30 train", "1st floor"])
@pytest.mark.parametrize("place", ["m1", "m3"])
def test_a_label_is_a_memory_unless_it_is_a_sign(label, place):
    vectors, remarks = read(CSV.replace(place, label).replace("q,", "the query,"))
    assert [row.vector for row in vectors.keys] == KEYS and label in [row.label for row in vectors.keys]
    assert vectors.query.vector == (0.1, 0.8, 0.1) and not remarks


def test_signs_set_the_query_the_values_and_the_answers():
    vectors, _remarks = read("Q: Who?,1,0\nc2,0,4\nm1,0,2\nm2,0,5\nc1 park,0,3\nw1,0,1")
    assert (vectors.query.label, vectors.query.vector) == ("Who?", (1, 0))
    assert [(row.label, row.vector) for row in vectors.values] == [("park", (0, 3)), ("c2", (0, 4))]
    assert [row.vector for row in (*vectors.keys, *vectors.answers)] == [(0, 2), (0, 5), (0, 1)]


def test_a_comma_marks_decimals_when_its_neighbours_show_that():
    assert read("a;1,000;0,5")[0].keys[0].vector == (1, 0.5)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("5,2\n3,", "Line 2, number 2: the cell is empty"),
        ("5,2\nx,3", "Line 2, number 1: “x”"),
        ("memory 1 .9 .1\nmemory 2 .1 .9", "count up"),
        ("m1 = [.9, .1] (garden)\nm2 = [.1, .9]", "Line 1"),
        ("a,b", "no numbers"),
        ("5,2\n" * 60, "50"),
        ("a\t1,000\t0.5\nb\t2\t3", "Line 1, number 1: “1,000” can be read two ways"),
        ("a;1.000;0,5\nb;2;3", "“1.000” can be read two ways"),
        ("a,$1,0.5\nb,$2,3", "“$1” is not a number"),
        ("a,0.5,2 kg\nb,1,3 kg", "“2 kg” is not a number"),
        ("axis,1,2,3\n" + CSV, "Line 1 could be a header"),
        ("0,1,2\n.9,.1,0\n0,.9,.1", "Line 1 could be a header"),
        ("1,.9,.1,0\n2,0,.9,.1\n3,.1,0,.9", "count up"),
        (written("{name} {}, {}, {}"), "belong to the vector"),
        ("m1 = [0,9, 0,1]\nm2 = [0,1, 0,9]", "commas seem to mark decimals"),
        ("[[.9, .1], [.1, .9]]", "several vectors"),
        ("m1,m2,m3,q\n.9,0,.1,.1\n.1,.9,0,.8", "down the columns"),
        (CSV.replace("q,", "Where is Sam?,"), "Line 4 could be the query"),
        (CSV.replace("q,", "query\n,"), "Line 4 holds no vector"),
        (CSV + "\nsum,1.1,1.8,1.1", "Line 5 could be a total"),
        (CSV + "\nm2,1,1,1", "Line 5: an earlier row"),
        (CSV + "\nc1,1,1,1", "one value row for each memory"),
    ],
)
def test_an_unclear_sheet_is_refused_with_the_cause(text, cause):
    with pytest.raises(InputError, match=re.escape(cause)):
        read(text)


def test_the_manuals_sample_works_as_printed():
    manual = (ROOT / "docs" / "manual.md").read_text("utf-8")
    vectors, remarks = read(manual.partition("## Vectors from a spreadsheet")[2].split("```")[1])
    assert vectors.dimensions == 2 and len(vectors.keys) == len(vectors.values) == len(vectors.answers) == 2
    assert not remarks


@given(st.lists(st.sampled_from([*'012.,;\t\n "-qcw[]()=:%/#', "m1", "1e9", "id", "Total"]), max_size=30).map("".join))
def test_any_sheet_is_read_or_refused(text):
    try:
        vectors = read_sheet(text, SAM)
    except InputError:
        return
    assert np.isfinite(vectors.work()[0].weights).all()
