"""I and G on the Story page."""

import streamlit as st

from memviz.language import _, listed
from memviz.models.base import Model
from memviz.models.episode import Entry, Episode
from memviz.models.trace import Trace
from memviz.stories.parsed import Clause
from memviz.ui import state
from memviz.ui.widgets import bound, chart, choice, note, say, setting
from memviz.views.figures.memory import sentence_vector, slots_filling, word_entries
from memviz.views.rows import row_label

LISTED = 100  # the most sentences that a menu offers


def reading() -> None:
    trace, model = state.trace(), state.model()
    facts = range(len(trace.facts))[-LISTED:]
    sentences = {fact: row_label(trace, [fact]) for fact in facts} | {-1: trace.question}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        fact = choice(st.selectbox, _("Sentence"), "sentence", sentences, label_visibility="collapsed")
        if not trace.any_words:
            pooling = choice(st.segmented_control, _("Pooling"), "pooling", {"sum": _("sum"), "mean": _("mean")})
    if trace.any_words:
        _as_our_models_read(trace, model, fact)
    else:
        _as_a_bag_of_words(trace, model, trace.parsed.clauses()[fact], pooling == "mean")
    if trace.unknown_words and model.takes_new_words:
        note(_("New words: {words}.", words=listed(trace.unknown_words[:30])), "small")
        say(
            _(
                "A new word is understood from its neighbours, as “went to the …” suggests a place, and matches only itself."
            ),
            kind="small",
        )


def _as_our_models_read(trace: Trace, model: Model, fact: int) -> None:
    # I reads each note by itself, so a memory of this one note holds the same numbers, and costs little.
    note_alone = [Entry(trace.parsed.facts[fact], 0, 0)] if fact >= 0 else []
    hop = model.explain(Episode(note_alone, trace.parsed.questions[-1]))[0]
    vectors = {_("Key"): hop.keys[0], _("Value"): hop.values[0]} if note_alone else {_("Query"): hop.query}
    chart(word_entries(hop.columns, vectors), "input", _("The four numbers that each word of the sentence gets"))
    say(
        _(
            "The network reads each note by itself, and gives every word four numbers. A note is found by its [key](key), and hands over its value."
        ),
        _(
            "A small encoder gives each word a vector h. A h and C h go into that word's column of the [key](key) m and the value c, and B h into the [query](query) u."
        ),
        "small",
    )


def _as_a_bag_of_words(trace: Trace, model: Model, clause: Clause, mean: bool) -> None:
    if words := [word.key for word in clause]:
        chart(sentence_vector(model, words, mean), "input", _("Each word of the sentence as numbers, and their total"))
    say(
        _("Each word becomes a [list of numbers](vector). Their sum or mean is a bag of words, which has no order."),
        kind="small",
    )
    if trace.kind == "memn2n" and model.config.position:
        say(
            _("This model keeps the order: it weights each list by its word's position, and then takes the sum."),
            kind="small",
        )
    elif trace.kind not in ("memn2n", "memnn"):
        say(
            _("This model does not pool them so. It mixes each word's list with those of its neighbours."), kind="small"
        )


def writing() -> None:
    document, trace = state.document(), state.trace()
    policies = {
        "append": _("Next free slot, then the oldest"),
        "subject": _("One slot for each subject"),
        "least_used": _("Overwrite the least used"),
        "least_relevant": _("Overwrite the least relevant"),
        "blend": _("Blend into the most alike"),
    }
    rule, size = st.columns((3, 2))
    with rule:
        setting(st.selectbox, _("Where a new note goes"), "policy", options=list(policies), format_func=policies.get)
    with size:
        most = max(len(trace.facts), 2)
        capacity = min(document.capacity or most, most)
        bound(
            st.slider,
            _("Slots"),
            "capacity",
            capacity,
            lambda slots: state.edit(capacity=slots if slots < most else None),
            min_value=1,
            max_value=most,
        )
    if trace.facts:
        chart(
            slots_filling(trace, document.policy == "blend"),
            "slots",
            _("Which note each slot holds, as the story is written"),
        )
    hints = {
        "append": _("Green is the [slot](slot) just written. Take slots away, and see what the network forgets."),
        "subject": _(
            "A note's first word picks its [slot](slot), so a newer note about someone replaces the older. “The” and “a” are passed over. In Chinese, the first two characters pick it."
        ),
        "least_used": _(
            "“Used” is the [attention](attention) that earlier questions gave a note. Try the example with several questions."
        ),
        "least_relevant": _("When memory is full, the note that shares the fewest words with the new one goes."),
        "blend": _(
            "When memory is full, the new note is mixed half and half with the note that shares the most words."
        ),
    }
    say(hints[document.policy], kind="small")
    say(_("Writing changes the memory for every later question. Looking changes nothing."), kind="small")
