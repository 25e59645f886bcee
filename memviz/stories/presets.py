"""Stories to start from."""

from typing import NamedTuple

from memviz.language import N_


class Preset(NamedTuple):
    name: str
    en: str
    zh: str

    def text(self, language: str) -> str:
        """One sentence a line."""
        if language == "zh":
            return self.zh.replace("。", "。\n").replace("？", "？\n").strip()
        return self.en.replace(". ", ".\n").replace("? ", "?\n")


PRESETS = {
    "football": Preset(
        N_("The football"),
        "John is in the playground. Sandra went to the garden. John picked up the football. "
        "Mary went to the kitchen. Mary took the apple. Where is the football?",
        "小明在操场。小丽去了花园。小明拿起了足球。小红去了厨房。小红拿起了苹果。足球在哪里？",
    ),
    "sam": Preset(
        N_("Sam"),
        "Sam moved to garden. Sam went to kitchen. Sam drops apple there. Where is Sam?",
        "小刚去了花园。小刚走进了厨房。小刚放下了苹果。小刚在哪里？",
    ),
    "milk": Preset(
        N_("The milk"),
        "Joe went to the kitchen. Fred went to the kitchen. Joe picked up the milk. Joe travelled to the office. "
        "Joe left the milk. Joe went to the bathroom. Where is the milk now?",
        "小明去了厨房。小刚去了厨房。小明拿起了牛奶。小明去了办公室。小明放下了牛奶。小明去了浴室。牛奶现在在哪里？",
    ),
    "before": Preset(
        N_("Three hops"),
        "Anna went to the garden. Anna picked up the key. Tom went to the park. Anna walked to the garage. "
        "Anna went to the office. Where was the key before the office?",
        "小红去了花园。小红拿起了钥匙。小军去了公园。小红走进了客厅。小红去了办公室。钥匙在办公室之前在哪里？",
    ),
    "new": Preset(
        N_("New words"),
        "Priya walked to the library. She picked up a violin. Omar ran to the harbour. "
        "Priya went to the rooftop. Where is the violin?",
        "欧阳娜娜去了图书馆。她拿起了大提琴。阿凡提跑到了码头。欧阳娜娜走上了天台。大提琴在哪儿？",
    ),
    "questions": Preset(
        N_("Several questions"),
        "Mary went to the kitchen. John went to the garden. Where is Mary? Sandra went to the office. "
        "Daniel went to the park. Where is Mary? Tom went to the beach. Where is Mary?",
        "小红去了厨房。小明去了花园。小红在哪里？小丽去了办公室。小刚去了公园。小红在哪里？小军去了学校。小红在哪里？",
    ),
    "fails-after": Preset(
        N_("Told out of order"),
        "Tom went to the garden today. Tom went to the kitchen yesterday. Where is Tom?",
        "小明今天去了花园。小明昨天去了厨房。小明在哪里？",
    ),
    "fails-inside": Preset(
        N_("A thing inside a thing"),
        "Anna put the key in the bag. Tom took the bag. Who has the key?",
        "小红把钥匙放进了书包。小明拿起了书包。谁拿着钥匙？",
    ),
    "fails-follows": Preset(
        N_("A verb it never learned"),
        "Tom went to the garden. Mary went to the park. Tom followed Mary. Where is Tom?",
        "小明去了花园。小红去了公园。小明追上了小红。小明在哪里？",
    ),
}


class Failure(NamedTuple):
    why: str
    en: str  # the true answers, which the grader cannot work out
    zh: str


FAILURES = {
    "fails-after": Failure(
        N_(
            "It knows only the order in which things are told. Words such as “after” and “yesterday” change the true order, and it misses that."
        ),
        "garden",
        "花园",
    ),
    "fails-inside": Failure(
        N_("It learned that people carry things, but never that things carry things. It stops at the bag."),
        "Tom",
        "小明",
    ),
    "fails-follows": Failure(
        N_(
            "A new name can be matched, but a new verb has to be understood. Nothing taught it that following moves you."
        ),
        "park",
        "公园",
    ),
}
TRUE_ANSWERS = {
    PRESETS[name].text(language): getattr(failure, language)
    for name, failure in FAILURES.items()
    for language in ("en", "zh")
}
