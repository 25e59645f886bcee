"""Stories that broke other tools, or earlier designs. The two main models must get each one right."""

import pytest

import memviz

pytestmark = pytest.mark.parametrize("model", ["memn2n", "memnn"])

CASES = [
    ("Mia went to the porch. Mia took the umbrella. Where's the umbrella?", "porch"),
    ("The cup is blue. What colour is the cup?", "blue"),
    ("Mia went to the hall .\nwhere is MIA？？", "hall"),
    ("Tom went to the shed.Ann went to the yard!Where is Tom?", "shed"),
    ("Mia went to the hall\nMia took the key\nTom went to the shed\nMia went to the barn\nQ: Where is the key", "barn"),
    ("小明去了厨房。小明在哪里？", "厨房"),
    (
        "a. Ana walks into the shed.\nb. Ana picks up a rope.\nc. Ana walks into the barn.\n*Q: Where is the rope?*",
        "barn",
    ),
    (">I: Ana went to the shed.\n>Q: Where is ana ?", "shed"),
    ("Ana went to the shed.\\n Where is Ana?", "shed"),
    ("Ana went to the shed. (slot 1)\nAna went to the barn. (slot 2)\nWhere is Ana?", "barn"),
    ("Mary Jane is in Paris\nTom is in Rome.\nWhere is Mary Jane?", "Paris"),
    ("李雷去了公园，韩梅梅去了厨房，李雷在哪里？", "公园"),
    ("Li went to the park, Han went to the kitchen, where is Li?", "park"),
    *[
        (f"Mia went to {place}. Tom went to the shed. Where is Mia?", place.removeprefix("the "))
        for place in ("New York", "Long Island", "the White House", "room two")
    ],
    *[(f"Tom went to the shed. {who} went to the barn. Who is in the barn?", who) for who in ("Will", "Hope", "An")],
    *[(f"{who} went to the barn. Tom went to the shed. Where is {who}?", "barn") for who in ("Will", "Hope", "An")],
    *[(f"小明去了花园。{who}去了厨房。谁在厨房？", who) for who in ("李想", "王向东", "笑笑")],
    *[(f"{who}去了厨房。小明去了花园。{who}在哪里？", "厨房") for who in ("李想", "王向东", "笑笑")],
    ("小華走進廚房。小華在哪裡？", "廚房"),
    ("Mary went to the kitchen. Mary left the kitchen. Is Mary in the kitchen?", "no"),
    ("小明不在厨房。小明在厨房吗？", "不是"),
    ("Tom went to the park. Tom waved to Ann. Where is Tom?", "park"),
    ("Tom went to the park. Tom almost went to the shop. Where is Tom?", "park"),
    ("Mary was given the key by Tom. Who has the key?", "Mary"),
    ("Zoe went to the kitchen. Max went to the garage. Who is in the kitchen?", "Zoe"),
    ("The pear is in the box. Ben moved the pear to the crate. Where was the pear at the beginning?", "box"),
    ("The shed is south of the barn. The pond is south of the shed. What is south of the shed?", "pond"),
    ("Ana gave Ben the rope. Ben gave Ana the rope. Who received the rope?", "Ana"),
    ("Brian is a lion. Julius is a lion. Julius is white. What colour is Brian?", "white"),
    ("Mia went to the hall. Where is Noor?", "unknown"),
    ("小明去了厨房。小红在哪里？", "不知道"),
    ("Dr. Okafor and Wen hurry to the reading room. They grab a lantern. Where is Dr. Okafor?", "reading room"),
    ("Ravi took the kite and went to the pier. He gave it to Zoe. Who has the kite?", "Zoe"),
    (
        "Ivo took the red ball. Una took the blue ball. Ivo ran to the barn. Una ran to the pond. Where is the red ball?",
        "barn",
    ),
    ("欧阳娜娜走进了图书馆。她把放大镜放在了讲台上。放大镜在哪儿？", "讲台"),
    ("Tom went to the park. Tom didn't go to the shop. Is Tom in the shop?", "no"),
    ("Inception was directed by Nolan. Nolan was born in London. Where was the director of Inception born?", "London"),
    ("mary went to the kitchen john went to the garden where is mary", "kitchen"),
]


@pytest.mark.parametrize(("story", "answer"), CASES)
def test_the_answer(model, story, answer):
    assert memviz.ask(story, model=model).answer == answer
