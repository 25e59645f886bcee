"""One colour a concept. Fills are translucent, so the same ones serve the light theme and the dark."""

QUERY = "#8f5bd8"
MEMORY = "#0f9488"
HARD = "#e07b00"
SOFT = "#2f7fe0"
NEGATIVE = "#d1498b"
NEUTRAL = "#8a8f98"

STRONGEST = 0.72  # the most opaque that a fill may be under ordinary text


def tint(colour: str, alpha: float) -> str:
    red, green, blue = bytes.fromhex(colour[1:])
    return f"rgba({red},{green},{blue},{alpha:.3f})"


def css_variables() -> str:
    colours = {"query": QUERY, "memory": MEMORY, "hard": HARD, "soft": SOFT, "negative": NEGATIVE, "neutral": NEUTRAL}
    return ":root,:host{" + "".join(f"--{name}:{colour};" for name, colour in colours.items()) + "}\n"
