"""What came before memory networks, and two things that resemble them today."""

import numpy as np
import streamlit as st

from memviz.document.vectors import EXAMPLES
from memviz.language import _
from memviz.models.answering import AS_TRAINED, WhatIf
from memviz.models.family import analogies
from memviz.models.family.lstm import NAME
from memviz.models.family.machine import shipped
from memviz.models.trace import Trace
from memviz.stories.wording import story_language
from memviz.training.family import distance
from memviz.ui import state
from memviz.ui.family.controls import dial, graded, marked, switch
from memviz.ui.widgets import chart, note, say, viewed
from memviz.views.family import then_and_now as figures
from memviz.views.working import label

EXAMPLE_STORIES = 50
MOST_FETCHED = 12


def lstm() -> None:
    language, size = story_language(), len(shipped(NAME)[1]["output.weight"])
    figure, side = st.columns((3, 2), gap="large")
    with side:
        later = int(dial(_("Sentences after the needed one"), "distance", distance.DISTANCES, 16))
        seed = viewed("journey", dict.fromkeys(range(EXAMPLE_STORIES), ""))
        told = distance.journeys(later, seed, language)
        facts, question = told.story.facts, told.story.questions[0]
        with st.container(height=170, key="journeys"):
            note(" ".join(facts[: distance.LEAD_IN]), "small")
            note(facts[distance.LEAD_IN], "good")
            note(" ".join(facts[distance.LEAD_IN + 1 :]), "small")
        note(question.text, "formula")
        (recalled,), (found,) = distance.answers([told], language)
        note(_("LSTM: {answer}", answer=marked(recalled, recalled == question.answer)), "warning")
        note(_("Memory network: {answer}", answer=marked(found, found == question.answer)), "soft")
        st.button(
            _("Another story"), key="another", on_click=state.show, kwargs={"journey": (seed + 1) % EXAMPLE_STORIES}
        )
    with figure:
        chart(
            figures.by_distance(distance.accuracies(language), later),
            "distance",
            _("How often each model is right, by the distance back to the needed sentence"),
        )
        counts = {"stories": distance.STORIES, "numbers": 2 * size, "size": size}
        say(
            _(
                "Each point is {stories} stories. This LSTM keeps a story in {numbers} numbers; a bigger one could hold more.",
                **counts,
            ),
            _(
                "Each point is {stories} stories. The LSTM has {size} units and trained on all these distances; a bigger one could hold more.",
                **counts,
            ),
            "small",
        )


def transformer() -> None:
    sam, maths = state.document().vectors.get("sam", EXAMPLES["sam"]), state.document().maths
    figure, side = st.columns((3, 2), gap="large")
    with figure:
        scaled = switch(
            _("Divide the scores by √d") if maths else _("Shrink the points, as a Transformer does"), "scaled"
        )
        vectors = np.array([row.vector for row in (sam.query, *sam.keys)])
        weights = analogies.attention(vectors, vectors[1:], scaled)
        chart(
            figures.hop_and_attention([label(row) for row in sam.keys], sam.work()[0].weights, weights, maths),
            "transformer",
            _("One look beside Transformer attention, on the same numbers"),
        )
        say(
            _(
                "Both use the hand-set numbers of the Sam example. Switch the shrinking off, and the two “question” columns agree."
            ),
            _(
                "Both use Sam's hand-set vectors, with identity projections. Without √d, the two “question” columns agree."
            ),
            "small",
        )
    with side:
        say(
            _("Alike: score every note against a question, share out the [attention](attention), and blend."),
            _("Alike: a hop is softmax(u · m) c, and attention is softmax(q · k / √d) v."),
            "good",
        )
        say(
            _("Different: in a Transformer every word asks a question of its own, and several at once."),
            _("Different: every position is a query, there are several heads, and scores are divided by √d."),
            "soft",
        )
        say(
            _(
                "Where the likeness ends: a Transformer has no separate notes. Each layer rewrites the text's own numbers."
            ),
            _(
                "Where the analogy ends: layers are not hops over an external memory. Each rewrites the keys and values of the next."
            ),
            "warning",
        )


def _what_was_missed(whole: Trace, found: analogies.Retrieval, k: int) -> str:
    """Only a labelled story says which notes the answer needs. For any other, go by the notes that the hops read."""
    attention = np.sum([hop.weights for hop in whole.hops], 0)
    labelled = map(whole.parsed.facts_from, state.story().questions[-1].support)
    needed = [max(notes, key=lambda fact: attention[fact]) for notes in labelled]  # a sentence can be several notes
    used = needed or [hop.top for hop in whole.hops if hop.top is not None]
    missed = [fact for fact in used if fact not in found.order[:k]]
    if not missed and needed:
        return _("The search missed no note that the answer is known to need.")
    if not missed:
        return _("The search missed no note that the looks found.")
    fact, rank = missed[0], found.order.index(missed[0]) + 1
    if not needed:
        said = _("The looks found note {fact}, which the search left out.", fact=fact + 1)
    elif found.similarities[fact]:
        said = _("The answer needs note {fact}, which did not make the cut.", fact=fact + 1)
    else:
        said = _("The answer needs note {fact}, but it shares no keyword with the question.", fact=fact + 1)
    if rank <= MOST_FETCHED:
        return f"{said} " + _("Fetch more, until it turns up.")
    return f"{said} " + _("The search ranks it number {rank}, beyond the slider's reach.", rank=rank)


def rag() -> None:
    whole = state.trace("memn2n", AS_TRAINED)
    count = len(whole.facts)
    found = analogies.retrieve(whole.facts, whole.question)
    figure, side = st.columns((5, 2), gap="medium")
    with side:
        note(whole.question, "formula")
        name = _("Top k") if state.document().maths else _("Notes to fetch")
        k = int(dial(name, "fetched", range(min(count, MOST_FETCHED) + 1), min(2, count)))
        once = state.trace("memn2n", WhatIf(hidden=frozenset(found.order[k:])))
        note(_("Search once: {answer}", answer=graded(once)), "warning large")
        note(_("Look again: {answer}", answer=graded(whole)), "soft large")
        say(_what_was_missed(whole, found, k))
    with figure:
        chart(
            figures.retrieval(whole, found, k, state.document().maths),
            "rag",
            _("The notes that one search fetches, beside those that each look finds"),
        )
        say(
            _(
                "The same network reads in both cases. This search compares keywords and prefers newer notes; real ones compare meanings, and some search again."
            ),
            _(
                "The reader is the same end-to-end network. The retriever is a cosine over keywords, newest first in a tie; real ones use embeddings, and some iterate."
            ),
            "small",
        )
