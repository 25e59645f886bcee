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
from memviz.document import on_show
from memviz.document.codec import from_json, from_link, to_json, to_link
from memviz.document.schema import Document
from memviz.models import storage
from memviz.models.registry import from_bytes, shipped, to_bytes
from memviz.teaching.lessons import after_lesson

FIXTURES = Path(__file__).parent / "fixtures"


def test_version_1_links_and_documents_open_whole():
    saved = (FIXTURES / "version1.json").read_bytes()
    document = from_json(saved)
    assert from_link((FIXTURES / "version1.link").read_text().strip()) == document
    assert json.loads(to_json(document)) == json.loads(saved) | {"version": 2}
    assert document.vectors["sam"].query.vector == (0.5, -2, 0.1)
    assert memviz.ask(document.story, model=document.model, what_if=document.what_if()).answer == "花园"


def test_a_version_1_link_made_inside_a_lesson_opens_whole():
    own = {"version": 1, "story": "Mia went home. Where is Mia?", "hidden": [0]}
    fields = {"version": 1, "story": "Tom left. Where is Tom?", "lesson": "five", "lesson_step": 3, "own_work": own}
    document = from_link(link_of(json.dumps(fields).encode()))
    assert (on_show.source(document), document.lesson_step) == (fields["story"], 3)
    assert after_lesson(document) == Document(story=own["story"], hidden=[0])


def test_version_2_links_and_documents_open_whole():
    saved = (FIXTURES / "version2.json").read_bytes()
    document = from_json(saved)
    assert from_link((FIXTURES / "version2.link").read_text().strip()) == document
    assert json.loads(to_json(document)) == json.loads(saved)
    assert (document.page, document.step, on_show.story(document).questions[-1].answer) == ("story", 2, "操场")
    own = after_lesson(document)
    assert on_show.story(own).questions[-1].answer == "park"
    assert on_show.without_example(own).what_if().forced == {0: 1}


def test_version_1_model_files_open():
    story = "Mary went to the kitchen. John went to the garden. Where is Mary?"
    trace = memviz.ask(story, model=FIXTURES / "version1.safetensors")
    assert trace.answer == "kitchen" and "went" not in trace.unknown_words


def link_of(data):
    return base64.urlsafe_b64encode(zlib.compress(data)).decode()


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        (to_link(Document(story="Mary went home."))[:-6], "damaged or cut short"),
        ("小明", "damaged or cut short"),
        (link_of(b'{"version": 3}'), "newer"),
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
        (storage.pack(header, arrays | {"hop.A": arrays["hop.A"][1:]}), "damaged"),
        (storage.pack(paper | {"config": paper["config"] | {"span": 10**6}}, its_arrays), "damaged"),
        (storage.pack(header, arrays | {"hop.A": arrays["hop.A"] * np.nan}), "not finite"),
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
