"""What the Family page says, and how it is left."""

from harness import app_test, html_of

from memviz.document.schema import Example
from memviz.ui.family.timeline import LANES

FACTS = ["Ann went to the shed.", *["Tom went to the park."] * 15, "Ann took the key."]
LABELLED = "".join(f"{number} {line}\n" for number, line in enumerate([*FACTS, "Where is the key?\tshed\t17 1"], 1))


def test_a_projector_has_a_way_back_to_the_timeline():
    app = app_test("family", projector=True)
    app.button("open-transformer").click().run()
    app.button("family-back").click().run()
    assert "What each model added" in html_of(app)


def test_rag_asks_for_more_only_while_more_would_help():
    assert "Fetch more" in html_of(app_test("family", view={"family": "rag"}))
    page = html_of(app_test("family", example=Example(text=LABELLED), view={"family": "rag", "fetched": 12}))
    assert "needs note 1" in page and "number 17" in page and "Fetch more" not in page


def test_a_typed_story_is_graded_only_by_its_own_answer_line():
    story = "Ann went to the shed. Ann took the key. Where is the key?"
    unchecked = html_of(app_test("family", story=story, view={"family": "rag"}))
    assert not any(claim in unchecked for claim in ("✓", "✗", "answer needs", "known to need"))
    assert "✗" in html_of(app_test("family", story=f"{story}\nA: moon", view={"family": "rag"}))


def test_the_table_names_the_relations_that_it_has():
    view = {"family": "kv", "kv-mode": "table", "kv-question": "Who acted in Jaws?"}
    page = html_of(app_test("family", view=view))
    assert "Jaws · directed by, Jaws · released in" in page and "Answer:" not in page


def test_the_transformer_divides_by_the_root_of_d():
    assert "scores are divided by √d" in html_of(app_test("family", maths=True, view={"family": "transformer"}))


def test_every_year_is_that_of_the_first_version():
    years = {milestone.link: milestone.year for lane in LANES.values() for milestone in lane}
    # These four reached a conference a year after their preprints.
    assert [years[link] for link in ("compare", "nram", "gpu", "entnet")] == [2014, 2015, 2015, 2016]
