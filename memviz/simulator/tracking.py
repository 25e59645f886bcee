"""Tales in which people move about, and take, leave and pass on things."""

from itertools import pairwise

from memviz.simulator.tale import UNKNOWN, Tale, yes_or_no
from memviz.simulator.teller import Teller
from memviz.simulator.world import Stay, Support, World

# How often each event happens, and each question is asked, in each style of tale.
STYLES: dict[str, tuple[dict[str, float], dict[str, float]]] = {
    "walking": ({"move": 1}, {"person": 3, "is at": 2, "before": 1, "who is at": 1, "first": 0.5}),
    "together": ({"move": 1, "move together": 2}, {"person": 5, "is at": 1, "who is at": 1, "count people": 0.5}),
    "doubting": ({"move": 3, "be": 2, "deny": 1.5, "either": 1.5}, {"is at": 1}),
    "carrying": ({"move": 5, "take": 3, "drop": 2}, {"thing": 6, "thing before": 4, "is at": 1, "carries": 2}),
    "giving": (
        {"move": 4, "take": 3, "drop": 1.5, "give": 3},
        {"gift": 4, "count things": 3, "carries": 1, "holder": 1, "has": 1},
    ),
    "misleading": (
        {
            "move": 4,
            "be": 1,
            "chatter": 4,
            "leave": 4,
            "deny": 1,
            "give": 4,
            "take": 1,
            "drop": 1,
            "lie": 1,
            "shift": 3,
        },
        {"person": 5, "is at": 4, "holder": 2.5, "has": 1, "gift": 3, "first": 1.5, "who is at": 1.5, "thing": 1},
    ),
    "everything": (
        {"move": 8, "be": 2, "move together": 1, "leave": 1, "deny": 0.4, "take": 4, "own": 1, "drop": 2.5, "give": 3}
        | {"put": 2, "lie": 1.5, "shift": 2, "carry": 1.5, "chatter": 2.5},
        {"person": 3, "thing": 7, "before": 1, "thing before": 0.7, "first": 1, "who is at": 2, "is at": 3}
        | {"holder": 2.5, "has": 1.5, "carries": 1.5, "count things": 1, "count people": 0.7, "gift": 2.5, "absent": 1},
    ),
}
PLACES = {"room": 4, "place": 4, "city": 1.5, "numbered": 2, "landmark": 1}


def tracking_tale(teller: Teller, length: int, style: str) -> Tale | None:
    events, questions = STYLES[style]
    scene = _Scene(teller, length, teller.rng.choice((0, 0, 0.5)) if teller.plain else 0.35)
    while len(scene.notes) < length:
        scene.tell(*teller.rng.choices(list(events), list(events.values())))
    for _attempt in range(8):
        if tale := scene.ask(*teller.rng.choices(list(questions), list(questions.values()))):
            return teller.as_prose(tale, 0.8 * bool(scene.continuity), sequence=True)
    return None


class _Scene:
    def __init__(self, teller: Teller, length: int, continuity: float) -> None:
        self.teller, self.rng, self.world = teller, teller.rng, World()
        self.continuity = continuity  # the chance that the same people act again
        self.people = teller.names("person", self.rng.randint(2, 4 if length > 4 else 3))
        kinds = ["room"] if teller.plain else self.rng.choices(list(PLACES), list(PLACES.values()), k=2)
        self.places = [teller.name(self.rng.choice(kinds)) for _ in range(6)]
        self.things = teller.names("thing", self.rng.randint(1 + (length > 5), 3))
        self.spots = [teller.name("container"), teller.name("container"), teller.name("surface")]
        self.latecomers = [self.people.pop()] if length > 12 and len(self.people) > 2 else []
        self.notes: list[str] = []
        self.actors = self.people[:1]

    def tell(self, event: str) -> None:
        rng, world, note = self.rng, self.world, len(self.notes)
        # Someone who acts only now and then makes the search reach far back.
        cast = self.people + self.latecomers * (note < 3 or rng.random() < 0.3)
        if rng.random() >= self.continuity:
            self.actors = rng.sample(cast, 2)
        who, here = self.actors[0], world.now(self.actors[0]).place
        other = self.actors[-1] if self.actors[-1] != who else rng.choice([one for one in cast if one != who])
        place, second = rng.sample([place for place in self.places if place != here], 2)
        if event == "be" and here and rng.random() < 0.3:
            place = here
        thing = self._thing_for(event, who)
        if not thing or (event == "leave" and not here):
            return
        match event:
            case "move" | "be":
                world.move(who, Stay((place,), (note,)))
            case "move together":
                world.move(who, Stay((place,), (note,)))
                world.move(other, Stay((place,), (note,)))
                who = self.teller.say("grammar", "pair", a=who, b=other)
                self.teller.pronouns[who] = "they"
            case "either":
                world.move(who, Stay((place, second), (note,)))
            case "leave" | "deny":
                place = here if here and (event == "leave" or rng.random() < 0.6) else place
                world.move(who, Stay((), (note,), not_at=place))
            case "take" | "own":
                world.hand(thing, who, note)
            case "drop":
                world.hand(thing, "", note)
                world.stays[thing].append(Stay(world.now(who).places, (note, *world.now(who).support)))
            case "give":
                if world.now(other).place not in (here, "") and rng.random() < 0.9:
                    return
                world.hand(thing, other, note)
                world.gifts.append(({"who": who, "other": other, "thing": thing}, note))
            case "put" | "lie" | "shift":
                place = rng.choice([spot for spot in self.spots if spot != world.now(thing).place])
                world.hand(thing, "", note)
                world.stays[thing].append(Stay((place,), (note,)))
            case "carry":
                world.stays[who].append(Stay((place,), (note,)))
                world.hand(thing, who, note)
                world.move(who, Stay((place,), (note,)))
        slots = {"who": who, "other": other, "thing": thing, "place": place, "second": second}
        self.notes.append(self.teller.say("events", event, **slots, at=self._at(place), origin=here or second))

    def _at(self, place: str) -> str:
        return self.teller.say("grammar", "on" if place == self.spots[-1] else "in", place=place)

    def _thing_for(self, event: str, who: str) -> str:
        world = self.world
        free = [thing for thing in self.things if not world.holder(thing)]
        within_reach = [thing for thing in free if world.now(thing).place in (world.now(who).place, "", *self.spots)]
        unseen = [thing for thing in free if not world.stays[thing]]
        options = {
            "take": within_reach,
            "own": unseen,
            "lie": unseen,
            "drop": world.carried_by(who),
            "give": world.carried_by(who) + unseen * (not self.teller.plain),
            "put": world.carried_by(who) + unseen,
            "shift": [thing for thing in free if world.now(thing).place in self.spots],
            "carry": world.carried_by(who) + within_reach,
        }.get(event, self.things)
        return self.rng.choice(options) if options else ""

    def ask(self, kind: str) -> Tale | None:
        """None if the tale does not settle the question within three notes."""
        rng, world = self.rng, self.world
        everyone = self.people + self.latecomers
        who, thing = rng.choice(everyone), rng.choice(self.things)
        about_thing = kind.startswith("thing") or (kind in ("is at", "first") and rng.random() < 0.3)
        name = thing if about_thing and (world.stays[thing] or rng.random() < 0.1) else who
        now, stays = world.now(name), [stay for stay in world.stays[name] if stay.place]
        slots = {"who": who, "thing": thing, "place": rng.choice(self.places)}
        answer, support = "", now.support
        match kind:
            case "person" | "thing":
                kind, answer = "where", now.place
            case "before" | "thing before":
                kind = "before"
                moves = [(old, new) for old, new in pairwise(stays) if old.place != new.place]
                if moves:
                    slots["place"] = rng.choice(moves[-3:])[1].place
                    old, new = [move for move in moves if move[1].place == slots["place"]][-1]
                    # Three hops can follow a thing back along its last carrier's path, but not through other hands.
                    if name != thing or old.support[0] == new.support[0] == world.taken.get(thing):
                        answer, support = old.place, tuple(dict.fromkeys((*new.support, *old.support[-1:])))
            case "first" if len({stay.place for stay in stays}) > 1 and len(stays[0].support) == 1:
                answer, support = stays[0].place, stays[0].support
            case "is at" if now.places or now.not_at:
                earlier = [stay.place for stay in stays[-3:]]
                slots["place"] = now.not_at or rng.choice(rng.choice((now.places, earlier + self.places[:2])))
                there = slots["place"] in now.places
                answer = "<maybe>" if there and not now.place else yes_or_no(there)
            case "who is at" | "count people":
                slots["place"] = rng.choice([stay.place for stay in stays] or self.places)
                visitors = [one for one in everyone if slots["place"] in [stay.place for stay in world.stays[one]]]
                present = [one for one in visitors if world.now(one).place == slots["place"]]
                support = self._comings_and_goings(visitors, slots["place"])
                answer = f"<{len(present)}>" if kind == "count people" else rng.choice(present or ["<nobody>"])
                answer = answer if visitors else ""
            case "holder" | "has" if thing in world.holders:
                holder, since = world.holders[thing]
                slots["who"], support = rng.choice((holder or who, who)), (since,)
                answer = yes_or_no(holder == slots["who"]) if kind == "has" else holder or "<nobody>"
            case "carries" | "count things" if world.handled[who]:
                carried = world.carried_by(who)
                support = tuple(sorted(world.handled[who].values(), reverse=True))
                answer = f"<{len(carried)}>" if kind == "count things" else rng.choice(carried or ["<nothing>"])
            case "gift" if world.gifts:
                asked, given = rng.choice(_GIFT_QUESTIONS)
                slots |= rng.choice(world.gifts[-3:])[0]
                gift, note = [one for one in world.gifts if all(one[0][role] == slots[role] for role in given)][-1]
                kind, answer, support = f"{asked} given {' '.join(given)}", gift[asked], (note,)
            case "absent":
                slots["thing"] = thing = self.teller.name("thing")
                name = rng.choice((thing, self.teller.name("person")))
                kind, answer, support = rng.choice(("where", "where", "is at", "holder")), UNKNOWN, ()
        if kind == "where" and not stays and not now.places and rng.random() < 0.3:
            answer, support = UNKNOWN, ()
        if not answer or len(support) > 3:
            return None
        it = self.teller.say("grammar", "the", name=name) if name == thing else name
        question = self.teller.say("questions", kind, **slots, it=it, at=self._at(slots["place"]))
        return Tale(tuple(self.notes), question, answer, support)

    def _comings_and_goings(self, visitors: list[str], place: str) -> Support:
        notes: list[int] = []
        for visitor in visitors:
            arrival = [stay for stay in self.world.stays[visitor] if stay.place == place][-1]
            notes += [*arrival.support, *self.world.now(visitor).support]
        return tuple(dict.fromkeys(notes))


_GIFT_QUESTIONS = [  # the role that is asked for, and the roles that the question names
    ("thing", ("who", "other")),
    ("who", ("thing",)),
    ("who", ("thing", "other")),
    ("other", ("thing",)),
    ("other", ("who", "thing")),
]
