"""Training runs, in words."""

from memviz.language import N_, _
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
        "size": _("{count} questions", count=settings.size),
        "seed": _("seed {seed}", seed=settings.seed),
    }
    hops = _("1 hop") if settings.hops == 1 else _("{count} hops", count=settings.hops)
    changed = [text for name, text in unusual.items() if getattr(settings, name) != getattr(Settings, name)]
    return " · ".join([_(KINDS[settings.kind]), hops, *changed])


def run_title(settings: Settings) -> str:
    return f"{_(TASKS[settings.task])} · {run_label(settings)}"


def run_state(job: Job) -> str:
    return job.problem if job.state == "failed" else _(_STATES[job.state])
