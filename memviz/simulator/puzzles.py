"""Tales that take reasoning: orders, maps, rules, likenesses, times of day and motives."""

from itertools import pairwise

from memviz.simulator.tale import UNKNOWN, Tale, shuffled, yes_or_no
from memviz.simulator.teller import Teller

COMPASS = ("north", "south", "east", "west")
SIDES = ("above", "below", "right", "left")  # in both, each pair are opposites
# How often a fact uses the question's own word, "north" and not "south". People mostly do. And at one half, no single
# word would tell anything about the answer, and learning would never start.
SAME_WORD = 0.75


def _opposite(way: int) -> int:
    return way ^ 1


def comparison_tale(teller: Teller) -> Tale | None:
    """Names stand in one order, from most to least, and each fact compares two neighbours."""
    rng = teller.rng
    kind, more, less, most, least = rng.choice(teller.wording.frames["comparing"]["scales"]).split(",")
    names = teller.names(kind, rng.choice((2, 3, 3, 3, 3, 4)) + teller.plain * rng.randint(1, 2))
    said = [name if kind == "person" else teller.say("grammar", "the", name=name) for name in names]

    def compare(meaning: str, high: int, low: int, upwards: bool) -> str:
        a, b = (said[high], said[low]) if upwards else (said[low], said[high])
        if teller.plain:
            meaning += " bigger" if upwards else " fits"
        return teller.say("comparing", meaning, a=a, b=b, more=more if upwards else less)

    def fact(high: int, low: int) -> str:
        return compare("fact", high, low, upwards == (rng.random() < SAME_WORD))

    upwards, choice = rng.random() < 0.6, rng.random()
    facts = [fact(high, low) for high, low in pairwise(range(len(names)))]
    if not teller.plain and choice < 0.5:
        top = upwards == (rng.random() < SAME_WORD)
        question = teller.say(
            "comparing", f"top {'person' if kind == 'person' else 'thing'}", most=most if top else least
        )
        needed, answer = facts, names[0 if top else -1]
    else:
        high = rng.randrange(len(facts))
        low = min(high + rng.choice((1, 2, 2)), len(facts))
        needed, true = facts[high:low], rng.random() < 0.5
        question, answer = compare("check", *((high, low) if true else (low, high)), upwards), yes_or_no(true)
        if not teller.plain and choice > 0.85:
            first, second = rng.sample((high, low), 2)
            question, answer = compare("which", first, second, upwards), names[high if upwards else low]
        elif not teller.plain and choice > 0.78 and len(names) > 2:  # both are compared with a third, and no more
            facts = [fact(0, i) if upwards else fact(i, 0) for i in (1, 2)]
            needed, question, answer = [], compare("check", 1, 2, true), UNKNOWN
    others = [fact for fact in facts if fact not in needed] + rng.choices(facts, k=teller.plain * rng.randint(0, 3))
    return teller.as_prose(shuffled(rng, needed, others, question, answer), 0.1)


def _placed(teller: Teller, ways: tuple[str, ...], a: str, way: int, b: str, asked: int) -> str:
    """`a` lies that way from `b`. It may be told from either end, mostly with the way that is `asked` about."""
    if (way == _opposite(asked)) == (teller.rng.random() < SAME_WORD):
        a, way, b = b, _opposite(way), a
    return teller.say("maps", "fact", a=a, b=b, way=teller.say("maps", ways[way]))


def neighbour_tale(teller: Teller) -> Tale:
    """Places in a line or round a centre; what lies next to one of them?"""
    rng, (centre, wanted, other) = teller.rng, teller.names("room" if teller.plain else "place", 3)
    ways, way = COMPASS if teller.plain or rng.random() < 0.7 else SIDES, rng.randrange(4)
    other_way = _opposite(way) if rng.random() < 0.7 else (way + 2) % 4
    meaning, asked = rng.choice((("what lies", way), ("lies from what", _opposite(way))))
    facts = [_placed(teller, ways, place, side, centre, asked) for place, side in ((wanted, way), (other, other_way))]
    question = teller.say("maps", meaning, b=centre, way=teller.say("maps", ways[asked]))
    return teller.as_prose(shuffled(rng, facts[:1], facts[1:], question, wanted), 0)


def layout_tale(teller: Teller) -> Tale:
    """Two shapes lie on different sides of a third. Is one on a given side of the other?"""
    rng = teller.rng
    shapes = {teller.say("maps", "shape") if teller.plain else teller.name("thing") for _ in range(20)}
    (centre, a, b), (a_way, b_way) = rng.sample(sorted(shapes), 3), rng.sample(range(4), 2)
    way, true = rng.choice((a_way, _opposite(b_way))), rng.random() < 0.5
    asked = way if true else _opposite(way)
    facts = [_placed(teller, SIDES, a, a_way, centre, asked), _placed(teller, SIDES, b, b_way, centre, asked)]
    question = teller.say("maps", "check", a=a, b=b, way=teller.say("maps", SIDES[asked]))
    return teller.as_prose(shuffled(rng, facts, [], question, yes_or_no(true)), 0)


def route_tale(teller: Teller) -> Tale:
    """The two steps from one place to another."""
    rng, places = teller.rng, teller.names("room" if teller.plain else "place", 6)
    first = rng.randrange(4)
    second = rng.choice([way for way in range(4) if way != _opposite(first)])
    steps = [(places[1], first, places[0]), (places[2], second, places[1])]
    steps += [(places[i], rng.randrange(4), rng.choice(places[:i])) for i in range(3, rng.randint(3, 6))]
    facts = [_placed(teller, COMPASS, to, way, start, asked=way) for to, way, start in steps]
    question, answer = (
        teller.say("maps", "route", a=places[0], b=places[2]),
        f"<{COMPASS[first][0]},{COMPASS[second][0]}>",
    )
    return teller.as_prose(shuffled(rng, facts[:2], facts[2:], question, answer), 0)


def rule_tale(teller: Teller) -> Tale:
    """What holds of a kind holds of its members."""
    rng, count = teller.rng, teller.rng.randint(2, 4)
    kinds = [
        kind.split(",")
        for kind in rng.sample(teller.wording.frames["rules"]["kinds"][: 8 if teller.plain else None], 4)
    ]
    objects = [rng.choice([other for other in kinds if other != kind])[1] for kind in kinds]
    names, members = teller.names("person", count), rng.choices(range(count), k=count)
    trait = teller.say("rules", "traits").split(",")
    rules = [
        teller.say("rules", "rule", kinds=kinds[i][1], trait=trait[0].replace("_", objects[i])) for i in range(count)
    ]
    facts = [teller.say("rules", "member", who=name, kind=kinds[i][0]) for name, i in zip(names, members, strict=True)]
    needed = [facts.pop(0), rules.pop(members[0])]
    return teller.as_prose(
        shuffled(rng, needed, facts + rules, trait[1].replace("_", names[0]), objects[members[0]]), 0
    )


def likeness_tale(teller: Teller) -> Tale:
    """One member of a kind is presumably like the latest other one."""
    rng, count = teller.rng, teller.rng.randint(1, 4)
    kinds = [kind.split(",")[0] for kind in rng.sample(teller.wording.frames["rules"]["kinds"], 4)]
    asked, *names = teller.names("person", count + 1)
    own, colours = [kinds[0], *rng.choices(kinds[1:], k=count - 1)], teller.names("colour", 4)
    members = [teller.say("rules", "member", who=name, kind=kind) for name, kind in zip(names, own, strict=True)]
    looks = [teller.say("rules", "colour", who=name, colour=rng.choice(colours)) for name in names[1:]]
    needed = [teller.say("rules", "member", who=asked, kind=kinds[0]), members.pop(0)]
    needed.append(teller.say("rules", "colour", who=names[0], colour=colours[0]))
    question = teller.say("rules", "what colour", who=asked)
    return teller.as_prose(shuffled(rng, needed, members + looks, question, colours[0]), 0)


def timetable_tale(teller: Teller) -> Tale:
    """Visits are told out of order, each with its time."""
    rng, times = teller.rng, teller.say("times", "order").split(",")
    places, people = teller.names("place", 6), teller.names("person", rng.randint(1, 4 if teller.plain else 2))
    visits = []
    for person in people:
        count = rng.randint(2, len(times) if teller.plain else 3)
        stops = zip(sorted(rng.sample(range(len(times)), count)), rng.sample(places, count), strict=True)
        visits.append(
            [(teller.say("times", "visit", who=person, place=at, time=times[time]), at) for time, at in stops]
        )
    notes, stops_of_asked = [note for own in visits for note, _place in own], visits[0]
    step = rng.randrange(1, len(stops_of_asked))
    if teller.plain or rng.random() < 0.6:
        question = teller.say("questions", "before", it=people[0], place=stops_of_asked[step][1])
        read = [stops_of_asked[step], stops_of_asked[step - 1]]
    else:
        question, read = teller.say("questions", "where", it=people[0]), stops_of_asked[-2:]
    needed = [note for note, _place in read]
    others = [note for note in notes if note not in needed]
    return teller.as_prose(shuffled(rng, needed, others, question, read[-1][1]), 0)


def motive_tale(teller: Teller) -> Tale:
    """People act on how they feel."""
    rng, people = teller.rng, teller.names("person", teller.rng.randint(1, 4))
    motives = [rng.choice(teller.wording.frames["motives"]["motives"][: 4 if teller.plain else None]) for _ in people]
    strands = []
    for who, motive in zip(people, motives, strict=True):
        feeling, place, thing = motive.split(",")
        strand = [teller.say("motives", "feel", who=who, feeling=feeling)]
        strand += [teller.say("motives", meaning, who=who, place=place, thing=thing) for meaning in ("go", "get")]
        strands.append(strand[: rng.randint(2 if who == people[0] else 1, 3)])
    feeling, place, thing = motives[0].split(",")
    felt, meaning = strands[0][0], rng.choice(("why go", "why get")[: len(strands[0]) - 1])
    question = teller.say("motives", meaning, who=people[0], place=place, thing=thing)
    turns = [strand for strand in strands for _note in strand]
    notes = [strand.pop(0) for strand in rng.sample(turns, len(turns))]
    return teller.as_prose(Tale(tuple(notes), question, feeling, (notes.index(felt),)), 0)
