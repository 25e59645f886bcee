import base64
import json
import zlib
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import memviz
from memviz import InputError
from memviz.document.codec import from_json, from_link, to_json, to_link
from memviz.document.schema import Document
from memviz.document.sheet import read_number, read_sheet
from memviz.document.vectors import EXAMPLES
from memviz.models import storage
from memviz.models.registry import from_bytes, shipped, to_bytes

FIXTURES = Path(__file__).parent / "fixtures"
SAM = EXAMPLES["sam"]


def test_version_1_links_and_documents_open_whole():
    saved = (FIXTURES / "version1.json").read_bytes()
    document = from_json(saved)
    assert from_link((FIXTURES / "version1.link").read_text().strip()) == document
    assert json.loads(to_json(document)) == json.loads(saved)
    assert document.vectors["sam"].query.vector == (0.5, -2, 0.1)
    assert memviz.ask(document.story, model=document.model, what_if=document.what_if()).answer == "花园"


def test_version_1_model_files_open():
    story = "Mary went to the kitchen. John went to the garden. Where is Mary?"
    assert memviz.ask(story, model=FIXTURES / "version1.safetensors").answer == "kitchen"


def link_of(data):
    return base64.urlsafe_b64encode(zlib.compress(data)).decode()


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        (to_link(Document(story="Mary went home."))[:-6], "damaged or cut short"),
        ("小明", "damaged or cut short"),
        (link_of(b'{"version": 2}'), "newer"),
        (link_of(b'{"version": 1, "capacity": 0}'), "capacity"),
        (link_of(b'{"version": 1, "view": {"x": NaN}}'), "view"),
        (link_of(b"[1]"), "not a memviz document"),
        (link_of(b"[" * 100_000), "not a memviz document"),
        (link_of(b" " * 50_000_000), "at most 4 MB"),
    ],
    ids=range(8),
)
def test_a_bad_link_names_its_fault(link, cause):
    with pytest.raises(InputError, match=cause):
        from_link(link)


JSON = st.recursive(
    st.none() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=5,
)


@given(st.dictionaries(st.sampled_from(list(Document.model_fields)), JSON, max_size=2))
def test_any_json_is_opened_or_refused(fields):
    try:
        document = from_json(json.dumps({"version": 1, **fields}).encode())
    except InputError:
        return
    assert from_link(to_link(document)) == document


@given(st.integers(0, 9000), st.binary(min_size=1, max_size=3))
def test_a_damaged_model_file_is_opened_or_refused(place, damage):
    data = bytearray((FIXTURES / "version1.safetensors").read_bytes())
    data[place : place + len(damage)] = damage
    try:
        model = from_bytes(bytes(data))
    except InputError:
        return
    assert model.kind == "memn2n"


def test_model_files_refuse_what_would_fail_later():
    header, arrays = storage.unpack(to_bytes(shipped("memn2n")))
    paper, its_arrays = storage.unpack(to_bytes(shipped("memn2n-paper-1")))
    for changed, cause in [
        (storage.pack(header | {"version": 2}, arrays), "newer"),
        (storage.pack(header, arrays | {"A": arrays["A"][1:]}), "damaged"),
        (storage.pack(paper | {"config": paper["config"] | {"span": 10**6}}, its_arrays), "damaged"),
        (storage.pack(header, arrays | {"A": arrays["A"] * np.nan}), "not finite"),
    ]:
        with pytest.raises(InputError, match=cause):
            from_bytes(changed)


def test_a_failed_write_leaves_the_old_file(tmp_path, monkeypatch):
    target = tmp_path / "model"
    target.write_bytes(b"old")

    def half(path, data):
        with path.open("wb") as file:
            file.write(data[:1])
        raise OSError("disk full")

    monkeypatch.setattr(Path, "write_bytes", half)
    with pytest.raises(OSError, match="disk full"):
        storage.write_whole(target, b"new")
    assert [(path.name, path.read_bytes()) for path in tmp_path.iterdir()] == [("model", b"old")]


@pytest.mark.parametrize(
    ("cell", "number"), [("0,5", 0.5), ("−2", -2), (" ０．５ ", 0.5), ("1e-3", 0.001), (".5", 0.5), ("(2)", -2)]
)
def test_numbers_as_people_type_them(cell, number):
    assert read_number(cell, "here") == number


@pytest.mark.parametrize(
    ("cell", "cause"),
    [("", "empty"), (None, "empty"), ("1e308", "between"), ("nan", "not a number"), ("1,234.5", "not a number")],
)
def test_a_bad_cell_is_named(cell, cause):
    with pytest.raises(InputError, match=f"here: .*{cause}"):
        read_number(cell, "here")


@pytest.mark.parametrize(
    "text",
    [
        "0.5,-2\n1,0.25",
        "0,5;−2\n1;0,25",
        "0,5\t-2\r\n1\t0,25\r\n",
        "0.5 -2\n1 0.25",
        "0,5 -2\n1 0,25",
        "room 1,0.5,-2\nroom 2,1,0.25",
        "[0.5, -2]\n[1, 0.25]",
        '"0,5","-2"\n"1","0,25"',
        "\ufeffsep=;\nMy vectors, week 1\n\nname;x;y\nSam, at home;0,5;-2\nother;1;0,25\n;;\n",
        'x,y,name,note\n0.5,-2,"a\tb;",checked\n1,0.25,c,\n',
        "name,x,y\na,0.5,-2\nb,1,0.25\nTotal,1.5,-1.75",
        ",0,1\na,0.5,-2\nb,1,0.25",
        ",,\n,0.5,-2\n,1,0.25",
    ],
)
def test_sheets_as_people_save_them(text):
    vectors = read_sheet(text, SAM)
    assert [row.vector for row in vectors.keys] == [(0.5, -2), (1, 0.25)]
    assert vectors.query.vector == (0.1, 0.8)


def test_a_sheet_can_set_the_query_and_the_values():
    vectors = read_sheet("q,1,0\nm1,2,0\nc1,0,3\nw1,0,1", SAM)
    assert [vectors.query.vector, vectors.keys[0].vector, vectors.values[0].vector, vectors.answers[0].vector] == [
        (1, 0),
        (2, 0),
        (0, 3),
        (0, 1),
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [("1,2\n3,", "Line 2, column 2"), ("1,2\nx,3", "Line 2, column 1"), ("a,b", "no numbers"), ("1,2\n" * 60, "50")],
)
def test_an_unclear_sheet_names_the_place(text, cause):
    with pytest.raises(InputError, match=cause):
        read_sheet(text, SAM)


@given(st.lists(st.sampled_from([*'01.,;\t\n "-qcw', "m1", "1e9"]), max_size=30).map("".join))
def test_any_sheet_is_read_or_refused(text):
    try:
        vectors = read_sheet(text, SAM)
    except InputError:
        return
    assert np.isfinite(vectors.work()[0].weights).all()
