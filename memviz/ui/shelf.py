"""The models that a visitor can use."""

from memviz.errors import InputError
from memviz.language import _
from memviz.models.base import Model
from memviz.models.registry import SHIPPED, shipped


def model_names() -> dict[str, str]:
    """Each name, with its title."""
    return {name: _(title) for name, title in SHIPPED.items()}


def model(name: str) -> Model:
    if name not in SHIPPED:
        raise InputError(_("This server has no model called “{name}”. Choose another on the Hops page.", name=name))
    return shipped(name)
