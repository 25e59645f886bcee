"""The machines' memories and heads. Steps after the one in view are left blank."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from memviz.language import _
from memviz.models.family import ntm, stack
from memviz.models.family.layers import Array
from memviz.models.family.machine import Trace
from memviz.views.family.captions import register_name
from memviz.views.figures.grid import Panel, heat_grid, ticks
from memviz.views.palette import HARD, MEMORY, QUERY, SOFT
from memviz.views.rows import percent

HEIGHT = 340
LEGIBLE = 14  # the most rows that can each have a label


def _fitted(rows: Sequence[str], panels: Sequence[Panel], side: str, sizes: Sequence[float] = ()) -> go.Figure:
    """A heat grid of fixed height, however many rows it has."""
    every = -(-len(rows) // LEGIBLE)
    grid = heat_grid([row * (number % every == 0) for number, row in enumerate(rows)], panels, sizes)
    grid.update_traces(xgap=1 * (every < 3), ygap=1 * (every < 3), selector={"type": "heatmap"})
    return grid.update_layout(height=HEIGHT, yaxis_title=side)


def _until(values: Array, step: int) -> Array:
    shown = values.astype(float)
    shown[step + 1 :] = np.nan
    return shown


def heads(trace: Trace, step: int) -> go.Figure:
    """Only the cells that a head ever touches get a row."""
    writes, reads = trace.writes.max(axis=1), trace.reads.max(axis=1)  # [time, cells]
    cells = np.flatnonzero(np.maximum(writes, reads).max(axis=0) > 0.02)
    given = [symbol if time <= step else "" for time, symbol in enumerate(trace.outputs)]
    panels = [
        Panel(_("Writing, as these come in"), trace.inputs, _until(writes, step).T[cells], HARD, None),
        Panel(_("Reading, as these go out"), given, _until(reads, step).T[cells], SOFT, None),
        Panel(_("Memory now"), [""] * trace.memory.shape[-1], trace.memory[step, cells], None, None),
    ]
    grid = _fitted(list(map(str, cells)), panels, _("Cell"), (2, 2, 1))
    grid.data[2].update(zmin=-1, zmax=1)  # one scale for every step, so that a popped value is seen to fade
    for axis, panel in zip(("xaxis", "xaxis2"), panels, strict=False):
        grid.layout[axis].update(ticks(panel.columns), showticklabels=True, tickangle=0)
        grid.layout[axis].tickfont.size = min(14, max(7, 400 // len(panel.columns)))
    return grid


def addressing(letters: str, previous: Array, address: ntm.Address) -> go.Figure:
    stages = {
        _("Where it was"): previous,
        _("1. Match the content"): address.content,
        _("2. Mix with where it was"): address.gated,
        _("3. Shift"): address.shifted,
        _("4. Sharpen"): address.sharpened,
    }
    panel = Panel(_("The head's attention on each cell"), list(letters), list(stages.values()), SOFT, percent)
    return heat_grid(list(stages), [panel]).update_layout(height=380)


def pushes(items: str, structure: str, moves: stack.Move) -> go.Figure:
    """The items pushed at the top, newest uppermost."""
    steps = [_("Step {step}", step=step + 1) for step in range(len(items))]
    unpushed = np.where(np.tri(len(items)), 0, np.nan)

    def panel(title: str, values: Array, colour: str) -> Panel:
        return Panel(title, steps, (values[:, -len(items) :] + unpushed).T[::-1], colour, lambda share: f"{share:.1f}")

    titles = {"top": _("Read from the top"), "bottom": _("Read from the bottom")}
    reads = [
        panel(titles[head.takes_from], moves.reads[:, i], SOFT) for i, head in enumerate(stack.STRUCTURES[structure])
    ]
    return _fitted(items[::-1], [panel(_("How much is left"), moves.strengths, MEMORY), *reads], _("Item"))


def gpu_state(trace: Trace, step: int) -> go.Figure:
    state = trace.memory[step, ::-1].T  # the highest place on the left, as numbers are written
    panel = Panel(_("The state: a column for each digit"), [""] * state.shape[1], state, None, None)
    return _fitted([""] * len(state), [panel], _("Numbers inside"))


def gpu_sums(trace: Trace, step: int) -> go.Figure:
    ones = _until(trace.steps.ones[:, ::-1], step)
    write = (lambda chance: str(int(chance > 0.5))) if len(ones) <= LEGIBLE else None
    panel = Panel(_("The sum so far: the chance of a 1"), [""] * len(ones), ones, SOFT, write)
    return _fitted([str(time + 1) for time in range(len(ones))], [panel], _("Step"))


def tape(trace: Trace, step: int) -> go.Figure:
    """Each fuzzy number as its likeliest value, coloured by how likely that is."""
    registers, cells = trace.steps.registers, np.concatenate([trace.initial_memory[None], trace.memory])
    zeros = np.broadcast_to(np.eye(cells.shape[-1])[0], registers[:1].shape)
    registers = np.concatenate([zeros, registers])
    panels = [
        Panel(
            _("Registers"),
            list(map(register_name, range(registers.shape[1]))),
            _until(registers.max(-1), step + 1),
            SOFT,
        ),
        Panel(
            _("The tape: colour shows how sure"),
            list(map(str, range(cells.shape[1]))),
            _until(cells.max(-1), step + 1),
            MEMORY,
        ),
    ]
    grid = _fitted([_("start"), *map(str, range(1, len(cells)))], panels, _("Step"))
    for numbers, fuzzy in zip(grid.data[1::2], (registers, cells), strict=True):
        numbers.text = fuzzy[: step + 2].argmax(-1).ravel().astype(str)
    for name, pointer, colour, dash in (
        (_("read"), trace.reads, QUERY, "dot"),
        (_("written"), trace.writes, HARD, "solid"),
    ):
        cell = pointer[step, 0].argmax()
        box = {"x0": cell - 0.45, "x1": cell + 0.45, "y0": step + 0.55, "y1": step + 1.45}
        grid.add_shape(
            type="rect", xref="x2", line={"color": colour, "width": 3, "dash": dash}, name=name, showlegend=True, **box
        )
    grid.update_traces(showlegend=False).update_layout(
        showlegend=True, legend={"x": 1, "xanchor": "right", "y": 0, "yanchor": "top"}
    )
    return grid
