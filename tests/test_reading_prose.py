"""What the reader takes from a typed story, what it skips, and that it says so."""

import textwrap

import pytest

import memviz
from memviz import InputError
from memviz.stories.reader import read_story
from memviz.views import captions

FACTS = ("Ana walks into the shed.", "Ana picks up a rope.", "Ana walks into the barn.")
ASKED = "Where is the rope?"
PROSE = " ".join(FACTS)


def read(text):
    story = read_story(text)
    return story.facts, *(question.text for question in story.questions)


def skipped(text):
    return [tuple(one) for one in read_story(text).skipped]


@pytest.mark.parametrize(
    "layout",
    [
        "a. {0}\nb. {1}\nc. {2}\n*Q: {q}*",
        "A. {0}\nB. {1}\nC. {2}\n**Q:** {q}",
        "{0}\n{1}\n{2}\n**{q}**",
        ">I: {0}\n>I: {1}\n>I: {2}\n>Q: {q}",
        "> 1. {0}\n> 2. {1}\n> 3. {2}\n> Q1. {q}",
        "Story - {0} {1} {2}\nQuestion - {q}",
        "Question: {0} {1} {2} {q}",
        "Story:\n{0} {1} {2}\nQuestion:\n{q}",
        "Fact 1: {0}\nFact 2: {1}\nFact 3: {2}\n问题：{q}",
        "{0}\\n {1}\\n{2}\\r\\n{q}",
    ],
)
def test_markers_and_labels_are_not_part_of_the_story(layout):
    text = layout.format(*FACTS, q=ASKED)
    assert read(text) == (FACTS, ASKED)
    assert skipped(text) == []


@pytest.mark.parametrize("layout", ["{}. (slot {})\n", "{}. (slot {}) ", "{} (slot {}).\n", "{}.[slot {}]\n"])
def test_a_remark_in_brackets_is_skipped_and_listed(layout):
    text = "".join(layout.format(fact[:-1], slot) for slot, fact in enumerate(FACTS, 1)) + ASKED
    assert read(text) == (FACTS, ASKED)
    assert [(text[1:-1], why) for _line, text, why in skipped(text)] == [(f"slot {n}", "aside") for n in (1, 2, 3)]


@pytest.mark.parametrize(
    "fact",
    ["(Ana went home.)", "Ana (the cook) left.", "=SUM(1)", "Ana opened C:\\notes.", "Ana read example.com all day."],
)
def test_what_only_looks_like_markup_stays(fact):
    assert read(f"{PROSE}\n{fact}\n{ASKED}") == ((*FACTS, fact), ASKED)


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize(
    "first", ["Mary Jane is in Paris", "Mary Jane Went To Paris", "Mia sold the cow", "The cat left", "小明去了厨房"]
)
def test_a_first_line_without_a_full_stop_is_a_fact(first, gap):
    assert read(first + gap + "\n".join([*FACTS, ASKED])) == ((first, *FACTS), ASKED)


@pytest.mark.parametrize(
    ("line", "title"),
    [("# Rope", "Rope"), ("Title: Rope", "Rope"), ("The lost rope", "The lost rope"), ("丢失的绳子\n", "丢失的绳子")],
)
def test_a_title_is_listed_as_skipped(line, title):
    text = f"{line}\n{PROSE} {ASKED}"
    assert read(text) == (FACTS, ASKED)
    assert skipped(text) == [(1, title, "title")]


def test_whatever_is_skipped_reaches_the_trace():
    trace = memviz.ask(f"{PROSE}\n-----\nNow answer this:\n{ASKED} barn 2 3")
    assert trace.facts == FACTS
    assert trace.to_dict()["skipped"] == [
        {"line": 2, "text": "-----", "reason": "no_words"},
        {"line": 3, "text": "Now answer this:", "reason": "heading"},
        {"line": 4, "text": "barn 2 3", "reason": "stray_answer"},
    ]
    assert "“Now answer this:” on line 3 (a heading)" in captions.skipped(trace.skipped)


def test_the_earlier_stories_of_a_babi_file_are_listed_as_skipped():
    story = "1 Ana left.\n2 Where is Ana?\tout\t1\n"
    assert (skipped(story), skipped(story * 2)) == ([], [(1, "Ana left.", "earlier_stories")])


@pytest.mark.parametrize(
    ("facts", "comma", "question"),
    [
        ("李雷去了公园，韩梅梅去了厨房", "，", "李雷在哪里？"),
        ("李雷去了公园", ",", "请问，李雷在哪里"),
        ("Li Lei went to the park, Han Meimei went to the kitchen", ", ", "where is Li Lei?"),
        ("Tom took the key", "; ", "before the office, where was it?"),
        ("Tom took the key", ", ", "so where is it?"),
    ],
)
def test_a_question_is_cut_from_the_end_of_a_comma_chain(facts, comma, question):
    assert read(facts + comma + question) == ((facts,), question)


@pytest.mark.parametrize(
    "question",
    ["Before the office, where was the key?", "Where is Tom, in the park or the shop?", "在去办公室之前，钥匙在哪里？"],
)
def test_a_question_keeps_its_own_commas(question):
    assert read(f"{PROSE}\n{question}") == (FACTS, question)


def test_a_question_alone_is_refused():
    with pytest.raises(InputError, match="no facts"):
        memviz.ask("Where is Mary?")


@pytest.mark.parametrize("width", [25, 40, 72, 5000])
def test_a_long_sentence_is_read_however_it_is_wrapped(width):
    long = "Ana walked " + "past the old mill and along the river, " * 18 + "to the barn."
    assert len(long) > 700
    assert read(textwrap.fill(f"{PROSE} {long} {ASKED}", width)) == ((*FACTS, long), ASKED)


def test_wrapped_chinese_is_joined_without_spaces():
    facts = ("小明去了厨房。", "小明拿起了足球。", "小红去了花园。", "小明走进了办公室。")
    assert read(textwrap.fill("".join(facts), 12) + "\n足球在哪里？") == (facts, "足球在哪里？")


def test_lines_with_no_stops_stay_apart():
    lines = ("tom went home then", "ann took the broom", "徐伟拿了扫把", "小红去了花园")
    assert read("\n".join([*lines, "小红在哪里？"])) == (lines, "小红在哪里？")


def test_a_short_line_that_lacks_its_last_stop_is_not_joined_to_the_next():
    assert read("Tom left. Ann went home\nBob ran.")[0] == ("Tom left.", "Ann went home", "Bob ran.")


@pytest.mark.parametrize(
    "layout", ["\nA: barn", " A: barn.", "\n\n**Answer:** barn", "\n答案：barn。", "\nA:\nbarn", "\n>A - barn"]
)
def test_an_answer_line_is_the_known_answer(layout):
    story = read_story(f"{PROSE}\n{ASKED}{layout}")
    assert (story.facts, story.questions[-1].answer, story.skipped) == (FACTS, "barn", ())
    assert read_story(story.text(with_answers=True)) == story


@pytest.mark.parametrize("question", ["Where is the rope", "Q: The place of the rope,"])
def test_an_answer_may_follow_a_question_that_has_no_mark(question):
    assert read_story(f"{PROSE}\n{question} A: barn").questions[-1].answer == "barn"


@pytest.mark.parametrize("after", [" barn", "\nbarn", "\nA) barn\nB) shed", "\n谷仓"])
def test_an_unlabelled_answer_is_not_given_to_the_model_as_a_fact(after):
    text = f"{PROSE}\n{ASKED}{after}"
    assert read(text) == (FACTS, ASKED)
    assert {why for _line, _text, why in skipped(text)} == {"stray_answer"}


def test_each_answer_belongs_to_the_question_before_it():
    story = read_story("Tom left.\nHow many left?\nA: 1\nAnn left.\nWho left?\nA:\nBob ran home.\nWho ran?\nA: ___")
    assert [question.answer for question in story.questions] == ["1", None, None]
    assert story.facts == ("Tom left.", "Ann left.", "Bob ran home.")


def test_an_answer_is_not_trusted_once_more_facts_follow():
    text = f"{PROSE}\n{ASKED}\nA: barn\nAna walks into the yard."
    assert read_story(text).questions[-1].answer is None
    assert skipped(text) == [(3, "barn", "outdated_answer")]


def test_an_answer_with_no_question_is_skipped():
    assert skipped(f"{PROSE}\nA: barn\n{ASKED}") == [(2, "barn", "stray_answer")]


def test_answers_gathered_after_their_questions_are_refused():
    with pytest.raises(InputError, match="Line 5: this question has an answer already"):
        read_story(f"{PROSE}\n{ASKED}\nWho has it?\nA: barn\nA: Ana")
