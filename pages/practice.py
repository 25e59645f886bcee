from functools import partial
from html import escape

import streamlit as st

from memviz.document.codec import to_link
from memviz.document.schema import Document
from memviz.errors import InputError
from memviz.language import _, current, in_language
from memviz.teaching.exercise import Feedback
from memviz.teaching.practice import exercise
from memviz.teaching.worksheet import worksheet
from memviz.ui import shell, state
from memviz.ui.server import public_address
from memviz.ui.widgets import bound, counter, heading, note

shell.enter()
heading(_("Practice"), _("The exercises never run out. Everyone who chooses the same set gets the same ones."))
seed, number = counter("seed"), counter("exercise")
task = exercise(seed, number)

with st.container(horizontal=True, vertical_alignment="center"):
    st.html(f'<h2 class="task">{number}. {escape(task.title)}</h2>')
    st.button(
        _("Previous"),
        key="previous-exercise",
        disabled=number == 1,
        on_click=state.show,
        kwargs={"exercise": number - 1},
    )
    st.button(_("Next exercise"), key="next-exercise", on_click=state.show, kwargs={"exercise": number + 1})
    with st.container(horizontal=True, vertical_alignment="center", width="content"):
        note(_("Set"), "label")
        options = {"min_value": 1, "max_value": 999_999, "width": 130, "label_visibility": "collapsed"}
        bound(st.number_input, _("Set"), "seed", seed, lambda chosen: state.show(seed=chosen), **options)
    with st.popover(_("Link")):
        if address := public_address():
            note(_("This link holds the set, and none of your own work."))
            st.code(f"{address}/practice?d={to_link(Document(view={'seed': seed}))}", language=None, wrap_lines=True)
        else:
            note(_("Only this computer can open memviz now. For a link that the class can open, start it like this:"))
            st.code("memviz --host 0.0.0.0", language=None)
            note(_("Students who have their own memviz get these exercises from set {seed}.", seed=seed))
    page = partial(in_language, current.get(), worksheet, seed)
    st.download_button(
        _("Worksheet"), page, f"memviz-set-{seed}.html", "text/html", icon=":material/print:", on_click="ignore"
    )

left, right = st.columns(2, gap="large")
with left:
    note(task.prompt, "large")
    note("\n".join(task.given), "formula lines")
with right:
    with st.form(f"task-{seed}-{number}-{current.get()}", border=False):
        if task.form == "numbers":
            entries = [
                column.text_input(name, max_chars=20) for column, name in zip(st.columns(3), task.fields, strict=True)
            ]
        elif task.form == "choice":
            entries = [st.radio(_("Your answer"), task.fields, index=None, horizontal=True) or ""]
        else:
            entries = [st.text_area(task.fields[0], height=170, max_chars=5000)]
        checking = st.form_submit_button(_("Check"), type="primary")
    if checking:
        try:
            feedback = task.check(entries)
        except InputError as error:
            feedback = Feedback(False, str(error))
        note(f"{'✓' if feedback.right else '✗'} {feedback.text}", "good" if feedback.right else "problem")
    with st.expander(_("Worked solution"), key=f"solution-{seed}-{number}"):
        note("\n".join(task.solution), "lines")
