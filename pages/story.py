import streamlit as st

from memviz.errors import InputError
from memviz.language import _
from memviz.ui import shell, state, story_editor, story_memory
from memviz.ui.failures import failures
from memviz.ui.stage import stage
from memviz.ui.widgets import choice, heading, note

shell.enter()
heading(_("Write a story"), _("Any names, places and things, in English or Chinese. The answer follows each edit."))
maths = state.document().maths
tools = {
    "write": (_("Write"), story_editor.write),
    "arrange": (_("Arrange"), story_editor.arrange),
    "file": (_("File"), story_editor.upload),
    "input": (_("I: input") if maths else _("Words"), story_memory.reading),
    "memory": (_("G: memory") if maths else _("Memory"), story_memory.writing),
    "fails": (_("Mistakes"), failures),
}
left, right = st.columns((2, 3), gap="medium")
with left:
    tool = choice(st.segmented_control, _("Tool"), "tool", {name: title for name, (title, _show) in tools.items()})
    try:
        tools[tool][1]()
    except InputError:  # these tools need a story that can be read, so offer the box where it can be mended
        story_editor.write()
with right:
    try:
        stage("story", at_answer=True)
    except InputError as error:
        note(str(error), "problem")
