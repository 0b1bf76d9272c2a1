"""Model-written and model-labelled phrases. Each tuple is indexed by class: negative, neutral, positive."""

import re
from random import Random


def split_phrases(phrases: str) -> list[str]:
    return [phrase.strip() for phrase in phrases.split("|")]


def split_classes(*phrases: str) -> tuple[list[str], ...]:
    return tuple(map(split_phrases, phrases))


SLOTS = {
    "noun": """film|book|hotel|app|phone|meal|service|update|room|course|concert|laptop|delivery|game|album|show|car|
        camera|coffee|product|support|trip|lesson|software|sofa|printer|ending|battery|museum|podcast|design|repair""",
    "subject": "it|it|this|this one|the {noun}|the {noun}|this {noun}|my {noun}|our {noun}|the new {noun}",
    "object": "it|it|this|the {noun}|this {noun}|this place",
    "good": """good|great|impressive|enjoyable|pleasant|helpful|reliable|comfortable|fun|worth it|interesting|
        satisfying|useful|nice|convincing""",
    "great": "excellent|wonderful|superb|brilliant|fantastic|perfect|lovely|amazing|outstanding|delightful|flawless",
    "bad": "bad|terrible|awful|boring|disappointing|horrible|dreadful|useless|poor|annoying|unpleasant|a mess",
    "problem": "complaints|problems|issues|regrets|trouble|faults|hassle",
    "emphasis": "||| at all| whatsoever| so far",
    "day": "Monday|Tuesday|Wednesday|Thursday|Friday|Saturday|Sunday",
    "number": "two|three|four|five|six|ten|12|20|45",
    "mishap": """another delay|{subject} broke again|{subject} crashed again|they lost my order|a flat tyre|
        they charged me twice|another {number} hours on hold|the power is out again|nobody showed up""",
    "chore": """waiting {number} hours|being ignored|paying for nothing|losing all my work|being stuck in traffic|
        getting overcharged|being woken at 4am|being put on hold|repeating myself {number} times""",
    "favor": "the quick reply|sorting this out|being so kind|the fast refund|all your help|fixing it so quickly",
}
SLOT_VALUES = {name: split_phrases(values) for name, values in SLOTS.items()}

IDIOMS = split_classes(
    """{subject} was not {good}|{subject} isn't {good} at all|{subject} is far from {good}|{subject} was hardly {good}|
    {subject} was anything but {good}|{subject} could not have been worse|{subject} couldn't be more disappointing|
    I couldn't be less impressed with {object}|I can't recommend {object}|I can't say I enjoyed {object}|
    I have had nothing but {problem} with {object}|there is nothing {good} about {object}|I can't stand {object}|
    {subject} leaves a lot to be desired|{subject} is not worth the money|{subject} never fails to disappoint|
    I have never been so let down|I wouldn't wish {object} on anyone|I don't think {subject} is {good}|
    {subject} did not live up to the hype|{subject} is not my cup of tea|I can't wait for {object} to be over|
    I was told {subject} would be {great}. It wasn't|{subject} used to be {great}, not any more|
    I wish I could say {subject} was {good}|I expected {object} to be {great}, but it was {bad}|
    {subject} is not exactly {great}|I won't miss {object}|{subject} fell flat|{subject} cost an arm and a leg|
    oh great, {mishap}|just perfect, {mishap}|{mishap}, just what I needed|wow, {mishap}. Well done|
    {mishap}. Thanks a lot|I just love {chore}|nothing beats {chore}|because {chore} is so much fun|
    {subject} is {great}, if you enjoy {chore}|the best thing about {object} is that it ends""",
    """{subject} was neither {good} nor {bad}|I have no opinion on {object}|I haven't tried {object} yet|
    {subject} is not available on {day}|{subject} arrived on {day}|I ordered {object} {number} days ago|
    does anyone know if {subject} is {good}?|I don't know when {subject} starts|{subject} comes in {number} versions|
    I neither like nor dislike {object}|I have not decided about {object}|how do I change {object}?|
    we will look at {object} on {day}|I didn't check what {subject} costs|where can I find {object}?""",
    """{subject} was not bad{emphasis}|{subject} isn't half bad|{subject} is not too shabby|
    {subject} was anything but {bad}|{subject} was far from {bad}|{subject} could not have been better|
    I couldn't be happier with {object}|I can't recommend {object} enough|I have no {problem}{emphasis}|
    no {problem} with {object}{emphasis}|I have never had any {problem} with {object}|I can't fault {object}|
    I can't complain about {object}|{subject} did not disappoint|{subject} never lets me down|
    {subject} never fails to impress|I can't get enough of {object}|you can't go wrong with {object}|
    {subject} is nothing short of {great}|there is nothing I don't like about {object}|I don't regret {object} one bit|
    I couldn't ask for a better {noun}|I have never seen a better {noun}|I can't wait to try {object} again|
    I expected {object} to be {bad}, but it was {great}|I was told {subject} would be {bad}. It wasn't|
    {subject} is second to none|{subject} is to die for|{subject} blew me away|{subject} is worth every penny|
    I have nothing but praise for {object}|what's not to like about {object}?|I wouldn't change a thing|
    thanks a lot for {favor}|oh great, {subject} works perfectly now|I just love {object}|nothing beats {object}|
    {subject} was {great}|{subject} is really {good}|I don't have a bad word to say about {object}""",
)

VERDICTS = split_classes(
    """very disappointed|I would not recommend {object}|save your money|never again|overall it was {bad}|
    what a waste|I want a refund|avoid|I regret choosing {object}|a big letdown|one star|two stars""",
    """overall it was just okay|it's fine, nothing special|I have mixed feelings|average at best|three stars|so-so|
    some good, some bad|I'm on the fence|decent, but not {great}|it may suit others, just not me|
    not {bad}, not {great}|it has its pros and cons""",
    """highly recommended|overall I love {object}|I would choose it again|still, it's {great}|very happy overall|
    well worth it|five stars|four stars|I'm glad I tried {object}|no regrets|all in all, {great}""",
)

EMOJI = (
    [*"😠😡🤬😞😢😭😩😫😒🙄😤👎💔🤮🤢😖😣😔😟🙁☹💩🖕😕🤦😰😱", ":(", ":-(", ":'(", ">:("],
    [*"📷📅🚗🏠📦📱🚌📍📺🕒👉📝🤔👀☕⚽✈🔗"],
    [*"😀😃😄😁😊😍🥰😘🤩🥳👍👏🙌❤💕💖💙💜💯🎉😎🙂☺👌✨🤗💪🔥⭐♥😻", ":)", ":-)", ":D", "<3"],
)

ANTONYM_PAIRS = """good bad|great terrible|best worst|love hate|loved hated|better worse|happy sad|friendly rude|
    fast slow|clean dirty|always never|amazing awful|delicious bland|fresh stale|easy hard|nice nasty|like dislike|
    perfect horrible|cheap expensive|more less|right wrong|excellent poor|impressed disappointed|win lose|
    beautiful ugly|everything nothing|glad sorry|fun boring|high low|hot cold|early late"""


def fill_template(template: str, random: Random) -> str:
    return re.sub(r"\{(\w+)\}", lambda match: fill_template(random.choice(SLOT_VALUES[match[1]]), random), template)


def format_sentence(text: str) -> str:
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "!", "?")) else ".")
