"""Training runs, in words."""

from collections.abc import Sequence

from memviz.language import N_, _
from memviz.stories.wording import story_language
from memviz.training.jobs import Job
from memviz.training.settings import UPLOAD, Settings

TASKS = {
    "one-hop": N_("Where is a person?"),
    "two-hop": N_("Where is a thing?"),
    "deduction": N_("Deduction"),
    "induction": N_("Induction"),
    "word-order": N_("Word order"),
    UPLOAD: N_("Your bAbI files"),
}
KINDS = {"memn2n": N_("End-to-end"), "memnn": N_("MemNN")}
_LANGUAGES = {"en": N_("in English"), "zh": N_("in Chinese")}
_STATES = {
    "waiting": N_("Waiting in the queue."),
    "running": N_("Training."),
    "done": N_("Done."),
    "stopped": N_("Stopped."),
    "killed": N_("The training process was killed, perhaps for lack of memory. Try again, or with less data."),
    "too slow": N_("Training passed this server's time limit. Use less data, or the command line."),
}


def run_label(settings: Settings) -> str:
    """The model and its hops, then whatever differs from the defaults."""
    unusual = {
        "dim": _("vectors of {count}", count=settings.dim),
        "tying": _("layer-wise"),
        "position": _("no word order"),
        "time": _("time off"),
        "linear": _("no linear start"),
        "noise": _("no noise"),
        "size": _("up to {count} questions", count=settings.size)
        if settings.task == UPLOAD
        else _("{count} questions", count=settings.size),
        "seed": _("seed {seed}", seed=settings.seed),
    }
    hops = _("1 hop") if settings.hops == 1 else _("{count} hops", count=settings.hops)
    changed = [text for name, text in unusual.items() if getattr(settings, name) != getattr(Settings, name)]
    return " · ".join([_(KINDS[settings.kind]), hops, *changed])


def run_title(settings: Settings, file_names: Sequence[str] = ()) -> str:
    """The data, then the model. Runs with different names have different titles."""
    data = _(TASKS[settings.task])
    if settings.task == UPLOAD:
        more = f" +{len(file_names) - 1}" if len(file_names) > 1 else ""
        data = f"{file_names[0] if file_names else data}{more} ({settings.data[:6]})"
    elif settings.language != story_language():
        data = f"{data} · {_(_LANGUAGES[settings.language])}"
    return f"{data} · {run_label(settings)}"


def run_state(job: Job) -> str:
    state = job.problem if job.state == "failed" else _(_STATES[job.state])
    return f"{state} {_('The model from the earlier run is kept.')}" if job.earlier else state


def accuracy_title(job: Job) -> str:
    return _("Right, held out") if job.held_out else _("Right, in training")
