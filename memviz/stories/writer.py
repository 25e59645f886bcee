"""Events -> sentences, in varied wording."""

import re
from dataclasses import dataclass, replace
from random import Random

from memviz.stories.lexicon import FIELD, Lexicon, dictionary, lexicon
from memviz.stories.world import EVENTS, Roles

_CHARACTERS = "王李刘陈杨赵黄周吴徐孙胡朱林何郭罗梁宋郑谢韩唐冯董萧程曹袁邓许傅沈曾彭吕苏卢蒋蔡贾丁魏薛叶阎余潘杜夏钟汪田姜范方石姚谭廖邹熊金陆"


def invented_word(rng: Random, language: str) -> str:
    """A word that no model has a vector for."""
    while True:
        if language == "zh":
            word = "".join(rng.choices(_CHARACTERS, k=rng.choice((2, 3, 3))))
        else:
            word = "".join(rng.choice("bdfgkmnprstvz") + rng.choice("aeiou") for _ in range(rng.randint(3, 4)))
        if word not in dictionary():
            return word


def plain_sentence(language: str, kind: str, subject: str, target: str) -> str:
    """A kind of event or question in its first frame, with the first verb."""
    wording = lexicon(language)
    writer = Writer(
        Random(0), replace(wording, verbs={name: verbs[:1] for name, verbs in wording.verbs.items()}), variety=0
    )
    roles = {"who": subject, "it": subject, "place": target, "thing": target}
    return writer.sentence(writer.clause(wording.frames[kind][0], roles), kind)


@dataclass
class Writer:
    rng: Random
    wording: Lexicon
    variety: float  # 0 writes bare sentences in the past tense; 1 adds adjectives, adverbs and other tenses
    articles: bool = True
    present: bool = False

    def clause(self, frame: str, roles: Roles) -> str:
        """Fill a frame. Roles that hold a pronoun, or nothing, are written as they are."""
        plural = "{who} and {fellow}" in frame

        def fill(field: re.Match[str]) -> str:
            name, base = field.groups()
            if name in self.wording.verbs:
                return self._verb(name, bool(base), plural)
            return self._noun(roles[name]) + self._adverb(0.08 * (name == "who" and field.start() == 0 and not plural))

        return FIELD.sub(fill, frame)

    def sentence(self, text: str, kind: str) -> str:
        statement = kind in EVENTS
        if statement and self.rng.random() < 0.1 * self.variety:
            text = f"{self.rng.choice(self.wording.words['asides'])} {text}"
        if self.wording.language == "zh":
            return text.replace(" ", "") + ("。" if statement else "？")
        text = " ".join((text + self._adverb(0.08 * statement)).split())
        if self.rng.random() < 0.3 * self.variety:
            text = text.replace("did not", "didn't").replace(" is in ", "'s in ")
        return text[0].upper() + text[1:] + ("." if statement else "?")

    def _adverb(self, chance: float) -> str:
        return (
            " " + self.rng.choice(self.wording.words["adverbs"][:12])
            if self.rng.random() < chance * self.variety
            else ""
        )

    def _noun(self, name: str) -> str:
        if not name or name[0].isupper() or any(name in spellings for spellings in self.wording.pronouns.values()):
            return name
        if self.wording.language == "zh":
            return name
        if self.rng.random() < 0.05 * self.variety:
            name = f"{self.rng.choice(self.wording.words['adjectives'])} {name}"
        return f"the {name}" if self.articles else name

    def _verb(self, group: str, base: bool, plural: bool) -> str:
        phrases = self.wording.verbs[group]
        verb, *rest = self.rng.choice(phrases if self.variety else phrases[:8]).split()
        third, past, *_ = self.wording.forms(verb)
        if verb == "be":
            verb = ("are" if plural else "is") if self.present or not self.variety else ("were" if plural else "was")
        elif not base:
            verb = (verb if plural else third) if self.present else past
        return " ".join([verb, *rest])
