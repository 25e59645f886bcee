"""The entity network's gates."""

import numpy as np
import plotly.graph_objects as go

from memviz.language import _
from memviz.models.episode import Episode
from memviz.models.family.entnet import Entities
from memviz.models.trace import Trace
from memviz.views.figures.grid import Panel, heat_grid
from memviz.views.palette import MEMORY
from memviz.views.rows import folded, percent, row_label, shown_facts

MOST_SLOTS = 9


def shown_slots(found: Entities) -> list[int]:
    """The slots that the question reads, then those most written to, in the story's order."""
    ranks = np.lexsort((-found.gates.sum(axis=0), -found.attention.round(2)))
    return sorted(ranks[:MOST_SLOTS].tolist())


def gates(trace: Trace, episode: Episode, found: Entities, maths: bool) -> go.Figure:
    """A row that folds several sentences shows their widest gate."""
    rows, slots = folded(len(trace.facts), shown_facts(trace)), shown_slots(found)
    facts = [entry.fact for entry in episode.entries]
    values = [found.gates[np.isin(facts, row)].max(axis=0)[slots] for row in rows]
    title = _("The gate g of each slot") if maths else _("How far the sentence opens each slot")
    panel = Panel(title, [found.names[slot] for slot in slots], values, MEMORY, percent)
    return heat_grid([row_label(trace, row) for row in rows], [panel])
