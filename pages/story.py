import streamlit as st

from memviz.errors import InputError
from memviz.language import _
from memviz.ui import shell, state
from memviz.ui.stage import stage
from memviz.ui.story import editor, memory
from memviz.ui.story.arrange import arrange
from memviz.ui.story.failures import failures
from memviz.ui.story.upload import upload
from memviz.ui.widgets import heading, note, tabs

shell.enter()
heading(_("Write a story"), _("Any names, places and things, in English or Chinese. The answer follows each edit."))
maths = state.document().maths
tools = {
    "write": (_("Write"), editor.write),
    "arrange": (_("Arrange"), arrange),
    "file": (_("File"), upload),
    "input": (_("I: input") if maths else _("Words"), memory.reading),
    "memory": (_("G: memory") if maths else _("Memory"), memory.writing),
    "fails": (_("Mistakes"), failures),
}
left, right = st.columns((2, 3), gap="medium")
with left:
    tool = tabs(_("Tool"), "tool", tools)
    try:
        tool()
    except InputError:  # these tools need a story that can be read, so offer the box where it can be mended
        editor.write()
with right:
    try:
        stage("story", at_answer=True)
    except InputError as error:
        note(str(error), "problem")
