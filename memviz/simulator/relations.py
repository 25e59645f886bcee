"""Tales made of relations such as "{b} directed {a}": single facts, chains of them, updates and near misses."""

from functools import cache
from typing import NamedTuple

from memviz.simulator.tale import UNKNOWN, Tale, shuffled
from memviz.simulator.teller import PEOPLE, Teller
from memviz.simulator.wording import Relation, Wording

_OTHER = {"a": "b", "b": "a"}


class Link(NamedTuple):
    """A relation, followed from one side to the other."""

    relation: Relation
    start: str  # "a" or "b"

    @property
    def end(self) -> str:
        return _OTHER[self.start]

    def kind(self, side: str) -> str:
        return self.relation.kinds[side]


@cache
def _links_from(wording: Wording, kind: str) -> list[Link]:
    fitting = {kind, "person"} if kind in PEOPLE else {kind}
    links = [Link(relation, side) for relation in wording.relations for side in "aab"]
    return [link for link in links if link.kind(link.start) in fitting and f"ask_{link.end}" in link.relation.frames]


def _fact(teller: Teller, link: Link, start: str, end: str, frame: str = "say") -> str:
    return teller.fill(link.relation.frames[frame], **{link.start: start, link.end: end})


def _next_link(teller: Teller, kind: str, used: list[Link]) -> Link | None:
    """One on a new topic, so that no fact of the tale implies another."""
    links = _links_from(teller.wording, kind)
    topics = {link.relation.topic for link in used}
    drawn = teller.rng.choices(links, k=8) if links else []
    return next((link for link in drawn if link.relation.topic not in topics), None)


def _first_link(teller: Teller) -> Link:
    return Link(teller.rng.choice(teller.wording.relations), teller.rng.choice("aab"))


def _asides(teller: Teller, names: list[tuple[str, str]], used: list[Link], count: int) -> list[str]:
    """Other facts about some of the (name, kind) pairs."""
    notes = []
    for name, kind in teller.rng.choices(names, k=count):
        if link := _next_link(teller, kind, used):
            notes.append(_fact(teller, link, name, teller.name(link.kind(link.end))))
    return notes


def chain_tale(teller: Teller, length: int, absent: bool = False) -> Tale | None:
    """`length` facts lead from the question to the answer, beside look-alikes. If `absent`, one of them is not told."""
    rng, links = teller.rng, [_first_link(teller)]
    while len(links) < length:
        last = links[-1]
        following = _next_link(teller, last.kind(last.end), links)
        if not following or f"name_{last.end}" not in last.relation.frames:
            return None
        links.append(following)
    last = links[-1]
    if f"ask_{last.end}" not in last.relation.frames:
        return None
    kinds = [links[0].kind(links[0].start), *(link.kind(link.end) for link in links)]
    paths = [[teller.name(kind) for kind in kinds] for _ in range(rng.choice((1, 2, 2, 2, 3 if length == 1 else 2)))]
    told = [[_fact(teller, link, *path[step : step + 2]) for step, link in enumerate(links)] for path in paths]
    needed, others = told[0], [note for notes in told[1:] for note in notes if rng.random() < 0.85]
    cast = [pair for path in [paths[0], *paths] for pair in zip(path[:-1], kinds, strict=False)]
    others += _asides(teller, cast, links, rng.choice((0, 0, 1, 1, 2, 3)) + (len(paths) == 1))
    if length > 1 and kinds[0] == kinds[-2] and rng.random() < 0.6:  # right relation, but one step short
        others.append(_fact(teller, last, paths[0][0], teller.name(kinds[-1])))
    if kinds[-2] in PEOPLE and rng.random() < 0.35:  # right relation, but someone's brother or friend
        relative = teller.say("grammar", "relative", name=paths[0][-2])
        others.append(_fact(teller, last, relative, teller.name(kinds[-1])))

    subject = paths[0][0]
    for link in links[:-1]:
        subject = teller.fill(link.relation.frames[f"name_{link.end}"], **{link.start: subject})
    question = teller.fill(last.relation.frames[f"ask_{last.end}"], **{last.start: subject})
    answer = paths[0][-1]
    if {"check", "deny"} <= last.relation.frames.keys() and rng.random() < 0.14:
        question, answer = _fact(teller, last, subject, paths[0][-1], "check"), "<yes>"
        if rng.random() < 0.3:
            needed[-1], answer = _fact(teller, last, paths[0][-2], paths[0][-1], "deny"), "<no>"
        elif len(paths) > 1 and not absent and rng.random() < 0.35:
            question, answer = _fact(teller, last, subject, paths[1][-1], "check"), "<no>"
    if absent and length == 1 and kinds[0] in PEOPLE and rng.random() < 0.4:
        question = question.replace(subject, teller.say("grammar", "other relative", name=subject))
        needed, others, answer = [], needed + others, UNKNOWN
    elif absent:
        del needed[rng.choice((-1, -1, 0))]
        needed, others, answer = [], needed + others, UNKNOWN
    if not needed + others:
        return None
    return teller.as_prose(_roughly_in_order(teller, shuffled(rng, needed, others, question, answer), told), 0.3)


def _roughly_in_order(teller: Teller, tale: Tale, told: list[list[str]]) -> Tale:
    """People mostly tell the first steps of a chain first."""
    if teller.rng.random() < 0.4:
        return tale
    steps = {note: step for notes in told for step, note in enumerate(notes)}
    order = sorted(range(len(tale.notes)), key=lambda i: steps.get(tale.notes[i], teller.rng.uniform(-0.3, 2)))
    return tale._replace(notes=tuple(tale.notes[i] for i in order), support=tuple(map(order.index, tale.support)))


def update_tale(teller: Teller) -> Tale | None:
    """A fact changes or ends, for the one who is asked about or for someone else."""
    rng, link = teller.rng, Link(teller.rng.choice(teller.wording.relations), "a")
    frames, how = link.relation.frames, rng.choice(("change", "change", "change", "end"))
    if not {how, "check", "ask_b"} <= frames.keys():
        return None
    (changed, steady), (old, new, other) = teller.names(link.kind("a"), 2), teller.names(link.kind("b"), 3)
    first, bystander = _fact(teller, link, changed, old), _fact(teller, link, steady, other)
    update = _fact(teller, link, changed, new if how == "change" else old, how)
    if rng.random() < 0.5:
        update = teller.say("grammar", "later", rest=update)
    notes = [first, update]
    for note in [bystander, *_asides(teller, [(changed, link.kind("a"))], [link], rng.randint(0, 1))]:
        notes.insert(rng.choice((0, 1, 1, len(notes))), note)
    if link.kind("a") in PEOPLE and rng.random() < 0.3:
        relative = teller.say("grammar", "relative", name=changed)
        notes.insert(rng.randint(1, len(notes)), _fact(teller, link, relative, teller.name(link.kind("b"))))
    asking = teller.fill(frames["ask_b"], a=changed)
    options = [
        (_fact(teller, link, changed, old, "check"), "<no>", [update]),
        rng.choice(
            [
                (teller.fill(frames["ask_b"], a=steady), other, [bystander]),
                (_fact(teller, link, steady, other, "check"), "<yes>", [bystander]),
            ]
        ),
    ]
    if how == "change":
        options += [(asking, new, [update]), (teller.say("grammar", "ask now", rest=asking), new, [update])] * 2
        options += [(teller.say("grammar", "ask at first", rest=asking), old, [first])]
    question, answer, needed = rng.choice(options)
    return teller.as_prose(Tale(tuple(notes), question, answer, tuple(map(notes.index, needed))), 0.5)
