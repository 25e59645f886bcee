"""Stories to start from."""

from typing import NamedTuple

from memviz.language import N_


class Preset(NamedTuple):
    name: str
    en: str
    zh: str
    answers: tuple[str, str]  # the true one, in English and in Chinese
    support: tuple[int, ...]  # the facts that show it, in reasoning order

    def text(self, language: str) -> str:
        """One sentence a line."""
        if language == "zh":
            return self.zh.replace("。", "。\n").replace("？", "？\n").strip()
        return self.en.replace(". ", ".\n").replace("? ", "?\n")

    def answer(self, language: str) -> str:
        english, chinese = self.answers
        return chinese if language == "zh" else english


PRESETS = {
    "football": Preset(
        N_("The football"),
        "John is in the playground. Sandra went to the garden. John picked up the football. "
        "Mary went to the kitchen. Mary took the apple. Where is the football?",
        "小明在操场。小丽去了花园。小明拿起了足球。小红去了厨房。小红拿起了苹果。足球在哪里？",
        answers=("playground", "操场"),
        support=(2, 0),
    ),
    "sam": Preset(
        N_("Sam"),
        "Sam moved to garden. Sam went to kitchen. Sam drops apple there. Where is Sam?",
        "小刚去了花园。小刚走进了厨房。小刚放下了苹果。小刚在哪里？",
        answers=("kitchen", "厨房"),
        support=(1,),
    ),
    "milk": Preset(
        N_("The milk"),
        "Joe went to the kitchen. Fred went to the kitchen. Joe picked up the milk. Joe travelled to the office. "
        "Joe left the milk. Joe went to the bathroom. Where is the milk now?",
        "小明去了厨房。小刚去了厨房。小明拿起了牛奶。小明去了办公室。小明放下了牛奶。小明去了浴室。牛奶现在在哪里？",
        answers=("office", "办公室"),
        support=(4, 3),
    ),
    "before": Preset(
        N_("Three hops"),
        "Anna went to the garden. Anna picked up the key. Tom went to the park. Anna walked to the garage. "
        "Anna went to the office. Where was the key before the office?",
        "小红去了花园。小红拿起了钥匙。小军去了公园。小红走进了客厅。小红去了办公室。钥匙在办公室之前在哪里？",
        answers=("garage", "客厅"),
        support=(1, 4, 3),
    ),
    "new": Preset(
        N_("New words"),
        "Priya walked to the library. She picked up a violin. Omar ran to the harbour. "
        "Priya went to the rooftop. Where is the violin?",
        "欧阳娜娜去了图书馆。她拿起了大提琴。阿凡提跑到了码头。欧阳娜娜走上了天台。大提琴在哪儿？",
        answers=("rooftop", "天台"),
        support=(1, 3),
    ),
    "questions": Preset(
        N_("Several questions"),
        "Mary went to the kitchen. John went to the garden. Where is Mary? Sandra went to the office. "
        "Daniel went to the park. Where is Mary? Tom went to the beach. Where is Mary?",
        "小红去了厨房。小明去了花园。小红在哪里？小丽去了办公室。小刚去了公园。小红在哪里？小军去了学校。小红在哪里？",
        answers=("kitchen", "厨房"),
        support=(0,),
    ),
    "fails-after": Preset(
        N_("Told out of order"),
        "Tom went to the garden today. Tom went to the kitchen yesterday. Where is Tom?",
        "小明今天去了花园。小明昨天去了厨房。小明在哪里？",
        answers=("garden", "花园"),
        support=(0,),
    ),
    "fails-inside": Preset(
        N_("A thing inside a thing"),
        "Anna put the key in the bag. Tom took the bag. Who has the key?",
        "小红把钥匙放进了书包。小明拿起了书包。谁拿着钥匙？",
        answers=("Tom", "小明"),
        support=(0, 1),
    ),
    "fails-follows": Preset(
        N_("A verb it never learned"),
        "Tom went to the garden. Mary went to the park. Tom followed Mary. Where is Tom?",
        "小明去了花园。小红去了公园。小明追上了小红。小明在哪里？",
        answers=("park", "公园"),
        support=(2, 1),
    ),
}


# Why the default model gets each of these presets wrong.
FAILURES = {
    "fails-after": N_(
        "The network never sees “today” or “yesterday”: a fixed rule drops such words first. It has only the order of the notes to go by."
    ),
    "fails-inside": N_("It learned that people carry things, but never that things carry things. It stops at the bag."),
    "fails-follows": N_(
        "A new name can be matched, but a new verb has to be understood. Nothing taught it that following moves you."
    ),
}
