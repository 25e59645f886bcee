from memviz.language import _
from memviz.ui import compare, shell
from memviz.ui.widgets import heading, tabs

shell.enter()
heading(
    _("Pick one, or blend?"),
    _("[MemNN](memnn) picks one note with each look. The [end-to-end](memn2n) network blends them all."),
)
views = {
    "models": (_("Two trained models"), compare.two_models),
    "dial": (_("One set of scores"), compare.dial),
    "tie": (_("A near tie"), compare.near_tie),
}
tabs(_("View"), "comparison", views)()
