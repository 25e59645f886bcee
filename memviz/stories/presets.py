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
    "film": Preset(
        N_("A film"),
        "Inception was directed by Christopher Nolan. Jaws was directed by Steven Spielberg. "
        "Nolan was born in London. Spielberg was born in Cincinnati. Where was the director of Inception born?",
        "《英雄》是张艺谋导演的。《少年派》是李安导演的。张艺谋出生在西安。李安出生在屏东。《英雄》的导演出生在哪里？",
        answers=("London", "西安"),
        support=(0, 2),
    ),
    "family": Preset(
        N_("A family"),
        "Rosa is Ben's mother. Rosa has a brother called Luis. Luis keeps bees. "
        "Ben's father keeps pigeons. What does the brother of Ben's mother keep?",
        "乐乐的妈妈是周敏。周敏的哥哥叫周强。周强养了一只鹦鹉。乐乐的爸爸养了一只乌龟。乐乐的妈妈的哥哥养了什么？",
        answers=("bees", "鹦鹉"),
        support=(0, 1, 2),
    ),
    "work": Preset(
        N_("At work"),
        "Nina wrote the report and gave it to Omar. Paul took the laptop to the meeting room. "
        "Later Omar passed the report to Grace. Who has the report now?",
        "林芳写好了报告，把它交给了老赵。小周把电脑带到了会议室。后来老赵把报告转交给了陈经理。报告现在在谁手里？",
        answers=("Grace", "陈经理"),
        support=(2,),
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
    "fails-chain": Preset(
        N_("A chain of four"),
        "Ann's teacher is Bob. Bob's wife is Cleo. Cleo's brother is Dan. Dan lives in Rome. Cleo lives in Oslo. "
        "Where does the brother of the wife of Ann's teacher live?",
        "小红的老师是王强。王强的妻子是李梅。李梅的哥哥是李军。李军住在南京。李梅住在北京。小红的老师的妻子的哥哥住在哪里？",
        answers=("Rome", "南京"),
        support=(0, 1, 2, 3),
    ),
    "fails-sum": Preset(
        N_("A sum"),
        "Tom has 15 apples. He eats 4 apples. How many apples does Tom have?",
        "小明有15个苹果。他吃了4个苹果。小明还有几个苹果？",
        answers=("11", "11"),
        support=(0, 1),
    ),
    "fails-after": Preset(
        N_("Told out of order"),
        "Tom moved to Paris in 2020. Tom moved to Rome in 2015. Where does Tom live now?",
        "小明2020年搬到上海。他2015年搬到成都。小明现在住在哪里？",
        answers=("Paris", "上海"),
        support=(0, 1),
    ),
    "fails-inside": Preset(
        N_("A thing inside a thing"),
        "Anna put the key in the bag. Tom took the bag. Tom gave the bag to Lucy. Who has the key?",
        "小红把钥匙放进了书包。小明拿起了书包。小明把书包给了小丽。谁拿着钥匙？",
        answers=("Lucy", "小丽"),
        support=(0, 2),
    ),
    "fails-follows": Preset(
        N_("Following someone"),
        "Tom went to the garden. Mary went to the park. Tom followed Mary. Where is Tom?",
        "小明去了花园。小红去了公园。小明追上了小红。小明在哪里？",
        answers=("park", "公园"),
        support=(2, 1),
    ),
}


# Why the default model gets each of these presets wrong.
FAILURES = {
    "fails-chain": N_("This question needs four notes, one after another, and the network has only three looks."),
    "fails-sum": N_("It can point to a number in its notes, but it cannot calculate a new one."),
    "fails-after": N_(
        "It cannot compare years, so it goes by the order of the notes, and takes the last one for the newest."
    ),
    "fails-inside": N_("It learned well that people carry things, but seldom saw things that carry things."),
    "fails-follows": N_(
        "A name only has to be matched, but a verb has to be understood. It misses that following someone moves you."
    ),
}
