"""I and G on the Story page."""

import streamlit as st

from memviz.language import _, listed
from memviz.ui import state
from memviz.ui.widgets import bound, chart, choice, note, say, setting
from memviz.views.figures.memory import sentence_vector, slots_filling
from memviz.views.rows import row_label

LISTED = 100  # the most sentences that a menu offers


def reading() -> None:
    trace, model = state.trace(), state.model()
    facts = range(len(trace.facts))[-LISTED:]
    sentences = {fact: row_label(trace, [fact]) for fact in facts} | {-1: trace.question}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        fact = choice(st.selectbox, _("Sentence"), "sentence", sentences, label_visibility="collapsed")
        pooling = choice(st.segmented_control, _("Pooling"), "pooling", {"sum": _("sum"), "mean": _("mean")})
    clauses = trace.parsed.facts[fact] if fact >= 0 else trace.parsed.questions[-1:]
    if words := [word.key for clause in clauses for word in clause]:
        chart(
            sentence_vector(model, words, pooling == "mean"),
            "input",
            _("Each word of the sentence as numbers, and their total"),
        )
    say(
        _(
            "Each word becomes a [list of numbers](vector), and the lists are combined. The network also notes where each word stands."
        ),
        _(
            "One-hot words select rows of the embedding, and pooling gives a bag of words. The model weights each row by its position first."
        ),
        "small",
    )
    if model.vocabulary.lexicon:
        say(
            _("Small words such as “the” are skipped, verbs lose their endings, and “she” is replaced by her name."),
            kind="small",
        )
    if trace.unknown_words and model.takes_new_words:
        note(_("New words: {words}.", words=listed(trace.unknown_words[:30])), "small")
        say(
            _(
                "A new word is understood from its neighbours, as “went to the …” suggests a place, and matches only itself."
            ),
            kind="small",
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
