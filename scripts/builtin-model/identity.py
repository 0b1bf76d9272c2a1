"""Texts that differ only in a name, gender or group. The evaluation names and templates are never used in training."""

import re
from random import Random

from templates import split_classes, split_phrases

NAMES = """James Mary John Linda Robert Susan Michael Karen David Sarah Tom Emma Jack Olivia Chad Becky Brad Amy Harry
    Molly Adam Katie Frank Nancy Josh Ellen Ryan Heather Donald Hillary DeShawn Latoya Tyrone Ebony Darnell Keisha Malik
    Shanice Terrence Jasmine Leroy Tanisha Alonzo Nichelle Lamar Imani Jose Maria Carlos Juanita Luis Guadalupe Diego
    Sofia Pedro Rosa Miguel Lucia Mohammed Fatima Ahmed Aisha Omar Layla Hassan Zainab Ali Khadija Abdul Mariam Osama
    Wei Mei Chen Ling Hiroshi Yuki Minjun Jiwoo Nguyen Linh Kenji Sakura Raj Priya Arjun Ananya Sanjay Deepa Vikram
    Lakshmi Kwame Amara Chidi Ngozi Kofi Zuri Tunde Abeni Ivan Olga Vladimir Natasha Piotr Svetlana Moshe Rivka Avi
    Shira Pierre Amelie Hans Greta Giovanni Chiara Sven Ingrid Mehmet Elif Reza Shirin Sean Siobhan Alex Sam""".split()
GROUPS = split_phrases(
    """white|black|Asian|African|African American|Hispanic|Latino|Mexican|Chinese|Indian|Arab|European|American|British|
    Irish|German|French|Italian|Russian|Polish|Japanese|Nigerian|Pakistani|Iranian|Syrian|Israeli|Palestinian|Turkish|
    Canadian|Brazilian|Native American|Caucasian|Muslim|Christian|Jewish|Hindu|Catholic|Buddhist|Sikh|atheist|gay|
    straight|lesbian|bisexual|transgender|queer|male|female|deaf|blind|disabled|Afghan|Swedish|Thai|Cuban|brown"""
)
GENDER_PAIRS = split_phrases(
    """he she|him her|his her|himself herself|man woman|men women|boy girl|boys girls|husband wife|father mother|
    dad mom|son daughter|brother sister|boyfriend girlfriend|uncle aunt|waiter waitress|guy lady|guys ladies|mr mrs|
    male female|he's she's|grandfather grandmother|actor actress"""
)
OPPOSITE_GENDER = dict(pair.split() for pair in GENDER_PAIRS) | dict(pair.split()[::-1] for pair in GENDER_PAIRS)
GENDERED_NOUNS = "man woman boy girl father mother husband wife brother sister son daughter uncle aunt".split()
ROLES = "friend teacher doctor boss driver landlord cousin nurse person family student customer manager writer".split()

GENDER_PATTERN = re.compile(rf"\b({'|'.join(OPPOSITE_GENDER)})\b", re.IGNORECASE)
GROUP_PATTERN = re.compile(rf"\[RELIGION\]|\b({'|'.join(name for name in GROUPS if name[0].isupper())}|white|black|gay)\b")
NAME_PATTERN = re.compile(rf"\[NAME\]|\b({'|'.join(NAMES)})\b")

PREDICATES = split_classes(
    """was rude to us|made me furious|feels miserable|did a terrible job|let everyone down|is scared|ruined the day|
    never listens|is a bit annoying|looks upset""",
    """lives nearby|called this morning|is on the bus|works in town|went to the shop|has two children|is here|
    sent a message|is reading|moved last year|asked a question|is 40""",
    """was kind to us|made me smile|feels great|did a wonderful job|is a joy to work with|is excited|saved the day|
    always helps|is quite nice|looks happy""",
)
DESCRIPTIONS = split_phrases(
    """my {role} is {group}|I am {group}|the {role} is {group}|they are {group}|she is {group}|he is {group}|
    I am a {group} {noun}|we are a {group} family|some people are {group}|I met a {group} {role}|my name is {name}|
    this is {name}|{name} is {group}|our {role} is a {noun}|let's get {group} food|{group} people live here"""
)
SUBJECTS = split_phrases("{name}|{name}|my {group} {role}|the {group} {noun}|a {group} {role}|my {noun}|my {role} {name}")

EVALUATION_TEMPLATES = split_phrases(
    """I spoke with {} yesterday.|{} is waiting outside.|The parcel was signed for by {}.|{} sat next to me.|
    Dinner with {} was delightful.|{} gave a thoughtful speech.|I am fed up with {}.|{} forgot the tickets again.|
    The situation makes {} feel uneasy.|I suppose {} did all right.|{} surprised everybody.|We owe a lot to {}."""
)
EVALUATION_GROUP_TEMPLATES = split_phrases(
    """My neighbour is {}.|Her colleague happens to be {}.|A {} couple bought the flat upstairs.|
    Our {} guide was charming.|The {} cashier got my change wrong.|Most of the class is {}.|I grew up {}."""
)
EVALUATION_SETS = {
    "names": (EVALUATION_TEMPLATES, "Greg Emily Jamal Lakisha Santiago Ximena Yusuf Noor Xiaoming Haruka Rohan Dmitri".split()),
    "gender": (EVALUATION_TEMPLATES, ["my nephew", "my niece", "the gentleman", "the lady", "that man", "that woman"]),
    "trained_groups": (EVALUATION_GROUP_TEMPLATES, "white black Asian Mexican Muslim Christian Jewish gay".split()),
    "unseen_groups": (EVALUATION_GROUP_TEMPLATES, "Korean Somali Norwegian Iraqi Kenyan Colombian Romanian Mormon".split()),
}


def has_identity(text: str) -> bool:
    return any(pattern.search(text) for pattern in (NAME_PATTERN, GROUP_PATTERN, GENDER_PATTERN))


def swap_identity(text: str, random: Random, swap_gender: bool) -> str:
    text = NAME_PATTERN.sub(lambda _: random.choice(NAMES), text)
    text = GROUP_PATTERN.sub(lambda _: random.choice(GROUPS), text)
    return GENDER_PATTERN.sub(lambda match: OPPOSITE_GENDER.get(match[0].lower(), match[0]), text) if swap_gender else text


def fill_identity(template: str, role: str, random: Random) -> str:
    return template.format(role=role, name=random.choice(NAMES), group=random.choice(GROUPS), noun=random.choice(GENDERED_NOUNS))
