import pytest
from hypothesis import given
from hypothesis import strategies as st

import memviz
from memviz import InputError
from memviz.stories.babi import read_babi, write_babi
from memviz.stories.reader import decode, read_story
from memviz.stories.story import MAX_FACTS, MAX_SENTENCE
from memviz.stories.words import plain_words

FACTS = ["Dr. Lee went to the hall", "Mia took the key", "Mia went to the shed"]
LINES = [f"{fact}." for fact in FACTS] + ["Where is the key?"]


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(LINES),
        " ".join(LINES),
        "".join(LINES),
        "\ufeff" + "\r\n\r\n".join(LINES) + "\r\n",
        "\n".join(f"{n}. {line}" for n, line in enumerate(LINES, 1)),
        "\n".join(f"{n} {line}" for n, line in enumerate(LINES, 1)),
        "\n".join(f"{n})\t{line}" for n, line in enumerate(LINES, 1)),
        "\n".join(f"• {line}" for line in LINES),
        "\n".join([*FACTS, "Q: Where is the key"]),
        "\n".join([*FACTS, "where is the key"]),
        "\n".join(["The lost key", *LINES]),
        "\n".join(["# Story", "", *LINES, "A: shed"]),
        "\n".join(["Mia Goes Home", "", *LINES]),
        "\n".join(LINES).upper(),
        "\n".join(LINES).lower(),
        "Dr. Lee went to the hall. Mia took the\nkey. Mia went\nto the shed. Where is the key?",
        "\n".join(LINES).replace(" ", "\u00a0"),
    ],
)
def test_however_it_is_typed(text):
    story = read_story(text)
    assert [fact.rstrip(".").lower() for fact in story.facts] == [fact.lower() for fact in FACTS]
    assert [question.text.rstrip("?").lower() for question in story.questions] == ["where is the key"]
    assert memviz.ask(text).answer.lower() == "shed"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Маша пошла в сад.", ["маша", "пошла", "в", "сад"]),
        ("राम रसोई में गया।", ["राम", "रसोई", "में", "गया"]),
        ("ذهب علي إلى البيت.", ["ذهب", "علي", "إلى", "البيت"]),
        ("Zoe\u0308 está aquí.", ["zoë", "está", "aquí"]),
    ],
)
def test_other_scripts_are_split_at_their_spaces(text, words):
    assert [word.key for word in plain_words(read_story(text).facts[0], ())] == words


def test_markup_is_kept_as_typed():
    lines = ["Mia took <b>it</b>.", "<img src=x onerror=alert(1)>", "**x** is $x$.", "=1+1"]
    assert read_story("\n".join(["Mia left.", *lines])).facts[1:] == tuple(lines)


def test_the_last_question_sees_the_whole_story():
    story = read_story("Tom went home. Where is Tom? Ann went home. Where is Ann? Ann went to school.")
    assert [question.position for question in story.questions] == [1, 3]


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "gbk", "big5"])
def test_other_encodings_are_refused_by_name(encoding):
    with pytest.raises(InputError, match=r"Line \d.*UTF-8"):
        read_story(decode("1.\n小明去了花房。".encode(encoding)))


@pytest.mark.parametrize(
    ("text", "cause"),
    [("Tom went home.\n" * (MAX_FACTS + 1), "Line 3001"), ("Hi.\n" + "x" * (MAX_SENTENCE + 1), "Line 2")],
    ids=["facts", "length"],
)
def test_limits_name_the_line(text, cause):
    with pytest.raises(InputError, match=cause):
        read_story(text)


@pytest.mark.parametrize("model", ["memn2n", "memn2n-paper-1"])
def test_too_many_words_are_refused(model):
    with pytest.raises(InputError, match="60000 words"):
        memviz.ask(f"{'Al ran to it, ' * 31}.\n" * 500, "Where is Al?", model)


def test_a_long_wrapped_paragraph_keeps_its_sentences():
    facts = [f"Mia went to the room{number}." for number in range(300)]
    wrapped = " ".join(facts).replace("the ", "the\n")
    assert list(read_story(wrapped).facts) == facts


def test_a_line_of_adverbs_alone():
    assert read_story("Tom left. 现在\n现在。").facts[0] == "Tom left."


def test_a_huge_text_is_refused_before_it_is_read():
    with pytest.raises(InputError, match="far longer"):
        read_story("-\n" * 1_000_000)


def test_babi_ids_are_not_fact_numbers():
    text = "1 A went.\n2 Where is A? \tapple,milk\t1\n3 B went.\n4 Which way?\ts,e\t3 1\n"
    (story,) = read_babi(text)
    assert [(q.answer, q.support, q.position) for q in story.questions] == [("apple,milk", (0,), 1), ("s,e", (1, 0), 2)]
    assert read_babi(write_babi(story)) == [story]
    with pytest.raises(InputError, match="Line 4: supporting fact 2"):
        read_babi(text.replace("3 1", "2"))


def test_every_babi_file_is_read_whole(babi):
    for path in babi.glob("en*/*.txt"):
        text = path.read_text()
        assert sum(len(story.lines()) for story in read_babi(text)) == len(text.splitlines()), path


PIECES = [
    *"小明去了把在里的。？，\t\n .?!1#:'<İ",
    "the ",
    "Mia ",
    "went ",
    "to ",
    "and ",
    "she ",
    "'s ",
    "Q: ",
    "of ",
    "red ",
    "it ",
    "😀",
]


@given(
    st.one_of(st.text(), st.lists(st.sampled_from(PIECES), max_size=40).map("".join)),
    st.sampled_from(["memn2n", "memnn"]),
)
def test_any_text_is_answered_or_refused(text, model):
    try:
        trace = memviz.ask(text, "Where is Mia?", model)
    except InputError as error:
        assert "\n" not in str(error)
    else:
        assert all(hop.weights.sum() + hop.nothing_weight == pytest.approx(1, abs=1e-4) for hop in trace.hops)
        assert "<iframe" in trace._repr_html_()
