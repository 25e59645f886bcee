import streamlit as st

from memviz.document.vectors import EXAMPLES
from memviz.language import _
from memviz.ui import shell, state
from memviz.ui.stage import stage
from memviz.ui.vectors import hand_set
from memviz.ui.vectors.paste import what_was_read
from memviz.ui.vectors.trained import word_editor
from memviz.ui.widgets import bound, choice, heading, note, say, viewed
from memviz.views import working
from memviz.views.captions import hop_name

shell.enter()
heading(_("One look, by hand"), _("Change any number in these [vectors](vector), and follow it to the answer."))
examples = {
    "sam": _("Sam"),
    "exercise": _("Exercise"),
    "football": _("Football"),
    "arrows": _("Arrows"),
    "trained": _("Trained"),
}
hints = {
    "sam": _(
        "These numbers were set by hand, and the question already leans towards the kitchen. More looks only sharpen that."
    ),
    "exercise": _("Work out the three weights on paper first, then step through to check."),
    "football": _(
        "The columns stand for football, John, Mary, playground and kitchen. A fact is found by its [key](key) and gives its "
        "value. Under Shape, switch the values off, and the second look finds the same fact again."
    ),
    "arrows": _("Drag an arrow's tip. The memory that reaches furthest along the question wins."),
}


def open_example(name: str) -> None:
    state.show(example=name)
    if name == "exercise":
        state.show(**{"hand-step": "vectors"})  # the student works it out before seeing it


left, right = st.columns((2, 3), gap="medium")
with left:
    style = {"format_func": examples.get, "required": True, "label_visibility": "collapsed"}
    example = viewed("example", examples)
    bound(st.segmented_control, _("Example"), "example", example, open_example, options=list(examples), **style)
if example == "trained":
    with left:
        word_editor()
    with right:
        stage("vectors", at_answer=True)
    st.stop()

vectors, original = hand_set.current(example), EXAMPLES[example]
hops, before = vectors.work(), original.replace(hops=vectors.hops).work()
maths = state.document().maths
steps = {name: _(titles[maths]) for name, titles in working.STEPS.items()}
numbers = {number: hop_name(number + 1, maths) for number in range(vectors.hops)}
path = [(number, name) for number in numbers for name in steps if name != "answer" or number == vectors.hops - 1]
first_step = "vectors" if example == "exercise" else "weights"
number, step = viewed("hand-hop", numbers), viewed("hand-step", steps, first_step)
number = vectors.hops - 1 if step == "answer" else number
hop, here = hops[number], path.index((number, step))

with left:
    if example == "arrows" and vectors.dimensions == 2:
        hand_set.arrows(example, hop)
    hand_set.table(example)
    what_was_read(vectors)
with right:
    choice(st.segmented_control, _("Step"), "hand-step", steps, first_step)
    words = working.explanation(vectors, hop, step)
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        note(f"{numbers[number]}: {words}" if vectors.hops > 1 else words, "large")
        for name, title, target in (("back", _("Back"), here - 1), ("next", _("Next"), here + 1)):
            st.button(
                title,
                key=f"step-{name}",
                type="primary" if name == "next" else "secondary",
                disabled=not 0 <= target < len(path),
                on_click=state.show,
                kwargs=dict(zip(("hand-hop", "hand-step"), path[target % len(path)], strict=True)),
            )
    if step == "answer" and vectors.answers:
        st.html(working.answer_table(vectors, hop, maths))
    else:
        st.html(
            working.hop_table(
                vectors, hop, step, before[number] if len(vectors.keys) == len(original.keys) else None, maths
            )
        )
    note(working.formula(vectors, hop, step, maths), "formula")
    # A hint speaks of the example's own numbers. That of Arrows holds for any that can be drawn.
    unedited = (vectors.query, vectors.keys) == (original.query, original.keys)
    if unedited or (example == "arrows" and vectors.dimensions == 2):
        say(hints[example], kind="small")
