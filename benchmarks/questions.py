"""Ordinary questions, as people type them: `python -m benchmarks.questions [FILE.tsv ...] [--public]`.

A file has a story a line: its kind, its text, the acceptable answers between bars, and the needed sentences. The default
files, in fresh_stories/, are for reporting only. `--public` adds two public models, and needs torch and transformers.
"""

import argparse
import re
import time
from collections.abc import Callable
from itertools import accumulate
from pathlib import Path
from statistics import mean, median
from typing import NamedTuple

from threadpoolctl import threadpool_limits

import memviz
from memviz.stories.answers import same_answer
from memviz.stories.reader import read_story

CONFIDENT = 0.9


class Reply(NamedTuple):
    answer: str
    confidence: float | None = None
    sentences_on_top: set[int] | None = None  # counted from 1


def ours(name: str) -> Callable[[str], Reply]:
    def ask(text: str) -> Reply:
        trace = memviz.ask(text, model=name)
        sentence_ends, note_ends = (
            list(accumulate(len(re.sub(r"\s", "", part)) for part in parts))
            for parts in (read_story(text).facts, trace.facts)
        )
        tops = [note_ends[hop.top] for hop in trace.hops if hop.top is not None]
        return Reply(*trace.ranking[0], {1 + sum(end < top for end in sentence_ends) for top in tops})

    return ask


def public_models() -> dict[str, Callable[[str], Reply]]:
    import torch
    from transformers import AutoModelForQuestionAnswering, AutoModelForSeq2SeqLM, AutoTokenizer

    torch.set_num_threads(1)
    torch.set_grad_enabled(False)
    pointing, writing = "distilbert/distilbert-base-cased-distilled-squad", "google/flan-t5-base"
    pointer, pointer_words = (
        AutoModelForQuestionAnswering.from_pretrained(pointing),
        AutoTokenizer.from_pretrained(pointing),
    )
    writer, writer_words = AutoModelForSeq2SeqLM.from_pretrained(writing), AutoTokenizer.from_pretrained(writing)

    def point(text: str) -> Reply:
        story = read_story(text)
        facts = " ".join(story.facts)
        inputs = pointer_words(story.questions[-1].text, facts, return_offsets_mapping=True, return_tensors="pt")
        offsets, output = inputs.pop("offset_mapping")[0], pointer(inputs["input_ids"])
        in_facts = torch.tensor([part == 1 for part in inputs.sequence_ids()])
        spans = output.start_logits.T + output.end_logits
        first, last = divmod(int(spans.masked_fill(~(in_facts[:, None] & in_facts).triu(), -1e9).argmax()), len(spans))
        return Reply(facts[offsets[first, 0] : offsets[last, 1]])

    def write(text: str) -> Reply:
        prompt = f'Answer the question from the story, or say "unknown" if it does not tell.\n\n{text}'
        output = writer.generate(**writer_words(prompt, return_tensors="pt"), max_new_tokens=12)
        return Reply(writer_words.decode(output[0], skip_special_tokens=True))

    return {f"{pointing.split('/')[1]}, 65M": point, f"{writing.split('/')[1]}, 248M": write}


def report(path: Path, name: str, ask: Callable[[str], Reply]) -> None:
    right, confident, on_top, times = [], [], [], []
    for line in path.read_text("utf-8").splitlines():
        _kind, text, answers, needed = line.split("\t")
        start = time.perf_counter()
        reply = ask(text)
        times.append(time.perf_counter() - start)
        right.append(any(same_answer(reply.answer, answer) for answer in answers.split("|")))
        if reply.confidence and reply.confidence >= CONFIDENT:
            confident.append(right[-1])
        if right[-1] and needed and reply.sentences_on_top is not None:
            on_top.append(set(map(int, needed.split())) <= reply.sentences_on_top)
    cells = [f"{mean(right):.1%}", f"{mean(confident):.1%} of {len(confident)}" if confident else ""]
    cells += [f"{mean(on_top):.1%}" if on_top else "", f"{median(times) * 1000:.1f}"]
    print(f"| {path.stem}, {len(right)} stories | {name} | {' | '.join(cells)} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "files", nargs="*", type=Path, default=sorted(Path(__file__).parent.glob("fresh_stories/*.tsv"))
    )
    parser.add_argument("--public", action="store_true")
    options = parser.parse_args()
    models = {f"`{name}`": ours(name) for name in ("memn2n", "memnn")} | (public_models() if options.public else {})
    print("| | model | right | right when 90% sure | needed facts on top | ms |\n|---|---|--:|--:|--:|--:|")
    with threadpool_limits(1):
        for path in options.files:
            for name, ask in models.items():
                report(path, name, ask)


if __name__ == "__main__":
    main()
