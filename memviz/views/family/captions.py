"""What a machine did at one step, read off its trace."""

from memviz.language import N_, _
from memviz.models.family import nram
from memviz.models.family.machine import Trace
from memviz.views.rows import percent

MODULES = {
    "read": N_("read"),
    "zero": "0",
    "one": "1",
    "two": "2",
    "increment": N_("one more"),
    "add": N_("sum"),
    "subtract": N_("difference"),
    "decrement": N_("one less"),
    "less": N_("is less"),
    "at_most": N_("is at most"),
    "equal": N_("is equal"),
    "min": N_("smaller"),
    "max": N_("larger"),
    "write": N_("write"),
}


def heads(trace: Trace, step: int) -> str:
    if step < trace.length:
        writes = trace.writes[step].max(axis=0)
        values = {"symbol": trace.inputs[step], "cell": writes.argmax(), "share": percent(writes.max())}
        return _("“{symbol}” comes in. The strongest write, {share}, is to cell {cell}.", **values)
    if step == trace.length:
        return _("⏎ ends the input. From here on it has only its memory.")
    so_far = "".join(trace.outputs[: step + 1])
    return _("It gives out “{symbol}”, which makes “{text}” so far.", symbol=trace.outputs[step], text=so_far)


def gpu(trace: Trace, step: int) -> str:
    right = sum(given == wanted for given, wanted in zip(trace.outputs[step], trace.expected, strict=True))
    counts = {"right": right, "bits": len(trace.expected)}
    return _("Read now, {right} of {bits} digits would be right. Only the last step was trained to be.", **counts)


def register_name(number: int) -> str:
    return f"R{number + 1}"


def pointers(trace: Trace, step: int) -> str:
    reading, writing, value = trace.reads[step, 0], trace.writes[step, 0], trace.steps.arguments[step, -1, 1]
    return _(
        "It reads cell {source} ({source_share} sure), and writes {value} to cell {target} ({target_share} sure).",
        source=reading.argmax(),
        source_share=percent(reading.max()),
        value=value.argmax(),
        target=writing.argmax(),
        target_share=percent(writing.max()),
    )


def circuit(trace: Trace, step: int) -> str:
    """The strongest wires, leaving out the modules whose output reaches neither the tape nor a register."""
    wires, stored = trace.steps.wiring[step].argmax(axis=-1), trace.steps.storing[step].argmax(axis=-1).tolist()
    registers = len(stored)
    names = [*map(register_name, range(registers)), *(_(MODULES[module]) for module in nram.MODULES)]
    needed = {*stored, len(names) - 1}
    calls: list[str] = []
    for source, module in reversed(list(enumerate(nram.MODULES, registers))):
        arguments = wires[source - registers, : nram.ARGUMENTS[module]].tolist()
        if source in needed and arguments:
            needed.update(arguments)
            calls.insert(0, f"{names[source]}({', '.join(names[argument] for argument in arguments)})")
    stores = [f"{names[register]} ← {names[source]}" for register, source in enumerate(stored) if source != register]
    return _("This step's wiring: {parts}", parts="; ".join(calls + stores))
