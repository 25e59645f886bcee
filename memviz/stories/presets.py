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
        "John is in the playground. Mary went to the kitchen. John picked up the football. "
        "Mary took the apple. Sandra went to the garden. Where is the football?",
        "小明在操场。小红去了厨房。小明拿起了足球。小红拿起了苹果。小丽去了花园。足球在哪里？",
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
        "Priya walked to the library. Priya picked up a violin. Omar ran to the harbour. "
        "She went to the rooftop. Where is the violin?",
        "欧阳娜娜去了图书馆。她拿起了大提琴。阿凡提跑到了码头。欧阳娜娜走上了天台。大提琴在哪儿？",
    ),
    "questions": Preset(
        N_("Several questions"),
        "Mary went to the kitchen. John went to the garden. Where is Mary? Sandra went to the office. "
        "Daniel went to the park. Where is Mary? Tom went to the beach. Where is Mary?",
        "小红去了厨房。小明去了花园。小红在哪里？小丽去了办公室。小刚去了公园。小红在哪里？小军去了学校。小红在哪里？",
    ),
}
