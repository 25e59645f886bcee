"""The models that a visitor can use: the shipped ones, and their own, which live only in their session."""

from hashlib import sha256

import streamlit as st

from memviz.errors import InputError
from memviz.language import _
from memviz.models.base import Model
from memviz.models.registry import SHIPPED, from_bytes, shipped
from memviz.training.jobs import Job
from memviz.training.settings import UPLOAD, Settings
from memviz.views.runs import run_title

MAX_UPLOADS = 3


def runs() -> dict[str, Job]:
    """This visitor's training runs, oldest first, by the name that each one's model has."""
    return st.session_state.setdefault("runs", {})


def _uploads() -> dict[str, tuple[str, Model]]:
    return st.session_state.setdefault("uploads", {})


def upload_titles() -> dict[str, str]:
    """Two files may have one name, so a title ends with the start of the file's digest."""
    return {name: f"{file_name} ({name.partition(':')[2][:6]})" for name, (file_name, _model) in _uploads().items()}


def run_titles() -> dict[str, str]:
    return {name: run_title(job.settings, job.file_names) for name, job in runs().items()}


def add_upload(file_name: str, data: bytes) -> str:
    """The name comes from the contents, so a link works again once the same file is uploaded."""
    name, uploads = f"uploaded:{sha256(data).hexdigest()[:10]}", _uploads()
    uploads[name] = file_name, from_bytes(data)
    if len(uploads) > MAX_UPLOADS:
        del uploads[next(other for other in uploads if other != name)]
    return name


def model_names() -> dict[str, str]:
    """Each name, with its title."""
    own = {name: title for name, title in run_titles().items() if runs()[name].finished} | upload_titles()
    return {name: _(title) for name, title in SHIPPED.items()} | {
        name: _("Yours: {model}", model=title) for name, title in own.items()
    }


def lost(name: str) -> Settings | None:
    """The settings that would train this model again, if the visitor does not have it."""
    settings = Settings.named(name)
    return settings if settings and settings.task != UPLOAD and name not in model_names() else None


def model(name: str) -> Model:
    if name in SHIPPED:
        return shipped(name)
    if name in _uploads():
        return _uploads()[name][1]
    if name in runs() and (job := runs()[name].finished) and job.model:
        return job.model
    if lost(name):
        st.page_link("pages/train.py", label=_("Train it again"), icon=":material/replay:")
        raise InputError(_("This server no longer has this trained model. Its settings and seed can train it again."))
    if Settings.named(name) or name.startswith("uploaded:"):
        raise InputError(
            _(
                "This server no longer has the model from your files. Upload them again on the Train page, or choose another model on the Hops page."
            )
        )
    raise InputError(
        _(
            "This server has no model called “{name}”. Choose another on the Hops page, or upload it on the Train page.",
            name=name,
        )
    )
