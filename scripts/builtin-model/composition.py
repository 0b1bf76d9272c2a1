"""Composes model-labelled examples from training rows and templates."""

import math
import re
from collections import defaultdict
from random import Random
from typing import NamedTuple

import identity
import pandas as pd
from corpus import NEGATIVE, NEUTRAL, POSITIVE
from templates import ANTONYM_PAIRS, EMOJI, IDIOMS, VERDICTS, fill_template, format_sentence, split_phrases

REVIEW_SOURCES = ("dynasent-r1", "dynasent-r2", "vader")
ANTONYMS = {word: antonym for pair in map(str.split, split_phrases(ANTONYM_PAIRS)) for word, antonym in (pair, pair[::-1])}
NEGATION_PATTERN = re.compile(r" not\b|(?<!\bca)(?<!\bwo)n't\b| never\b")
AUXILIARY_PATTERN = re.compile(r"\b(is|was|are|were|am|would|will|could|do|did|does|it's|I'm)(?= )")
CONTRAST_FORMS = ["{}, but {}", "{} but {}", "{}, but {}", "{}. However, {}", "Although {}, {}", "{}, yet {}", "{}. But {}"]


class Example(NamedTuple):
    """The loss target is `rule_target + teacher_weight * teacher probabilities`; its sum is the example's weight."""

    text: str
    rule_target: list[float]
    teacher_weight: float
    teacher_text: str | None = None


def encode_label(label: int, weight: float) -> list[float]:
    return [weight * (index == label) for index in range(3)]


def compute_review_target(negative_weight: float, mixed_weight: float, positive_weight: float) -> list[float]:
    """An ordinal logistic model of the polarity balance, so that an evenly mixed review is neutral."""
    total_weight = negative_weight + mixed_weight + positive_weight
    balance = (positive_weight - negative_weight) / total_weight if total_weight else 0
    negative, positive = (1 / (1 + math.exp(-8 * (sign * balance - 0.38))) for sign in (-1, 1))
    return [negative, 1 - negative - positive, positive]


def lower_initial(text: str) -> str:
    return text if re.match(r"I\b", text) else text[:1].lower() + text[1:]


class Composer:
    """Each `compose_*` method returns a group of examples whose predictions must agree."""

    def __init__(self, table: pd.DataFrame, seed: int):
        self.random = Random(seed)
        self.rows = list(zip(table.text, table.label))
        self.identity_texts = [text for text in table.text if identity.has_identity(text)]
        reviews = table[table.source.isin(REVIEW_SOURCES)]
        self.sentences = [[text.strip() for text in reviews.text[reviews.label == label] if 12 < len(text) < 160] for label in range(3)]
        self.clauses = [
            [text.rstrip(".!") for text in texts if len(text) < 80 and not re.search(r"(?i)\bbut\b|though|however|\?", text)]
            for texts in self.sentences
        ]
        self.successors = defaultdict(list)
        for words in map(str.split, table.text):
            for word, successor in zip(words, words[1:]):
                self.successors[word].append(successor)

    def sample_template(self, templates: list[str]) -> str:
        return fill_template(self.random.choice(templates), self.random)

    def sample_clause(self, label: int) -> str:
        if self.random.random() < 0.1:
            return self.sample_template(IDIOMS[label])
        return lower_initial(self.random.choice(self.clauses[label]))

    def sample_contrast(self, final_label: int) -> str:
        clauses = self.sample_clause(POSITIVE - final_label), self.sample_clause(final_label)
        return format_sentence(self.random.choice(CONTRAST_FORMS).format(*clauses))

    def compose_perturbation(self) -> list[Example]:
        """An edited row, labelled by the teacher alone because the edit may change the class."""
        random = self.random
        text = random.choice(self.sentences[random.randrange(3)]) if random.random() < 0.35 else random.choice(self.rows)[0]
        operation = random.choice(["negate", "antonym", "crop", "splice", "replace", "replace"])
        words = text.split()
        edited = text
        if operation == "negate":
            edited = NEGATION_PATTERN.sub("", text, count=1)
            edited = AUXILIARY_PATTERN.sub(r"\1 not", text, count=1) if edited == text else edited
        elif operation == "antonym":
            edited = re.sub(r"[a-z]+", lambda match: ANTONYMS.get(match[0], match[0]), text)
        elif operation == "crop" and len(words) > 3:
            length = random.randint(1, len(words) - 1)
            start = random.randint(0, len(words) - length)
            edited = " ".join(words[start : start + length])
        elif operation == "splice":
            other_words = random.choice(self.rows)[0].split()
            edited = " ".join(words[: len(words) // 2 + 1] + other_words[len(other_words) // 2 :])
        if edited == text:
            for index in range(1, len(words)):
                if random.random() < 0.25 and words[index - 1] in self.successors:
                    words[index] = random.choice(self.successors[words[index - 1]])
            edited = " ".join(words)
        return [Example(edited, [0, 0, 0], 1)]

    def compose_typo(self) -> list[Example]:
        text, label = self.random.choice(self.rows)

        def misspell_word(match: re.Match) -> str:
            word = match[0]
            if self.random.random() > 0.2:
                return word
            index = self.random.randrange(1, len(word) - 1)
            first, second = word[index : index + 2]
            return word[:index] + self.random.choice([second, second + first, first * 2 + second, first + second * 4]) + word[index + 2 :]

        return [Example(re.sub(r"[A-Za-z]{4,}", misspell_word, text).replace("'", ""), encode_label(label, 0.15), 0.85, text)]

    def compose_contrast(self) -> list[Example]:
        """The clause after the conjunction determines the class."""
        label = self.random.choice([NEGATIVE, POSITIVE])
        target = encode_label(label, 0.45)
        target[NEUTRAL] = 0.15
        return [Example(self.sample_contrast(label), target, 0.4)]

    def compose_review(self) -> list[Example]:
        random = self.random
        positive_fraction = random.choice([0, 0.15, 0.3, 0.5, 0.5, 0.7, 0.85, 1])
        neutral_fraction = random.choice([0, 0.1, 0.2, 0.3, 0.3, 0.5, 0.6, 1])
        weights, sentences = [0.0, 0.0, 0.0], []
        for _ in range(random.choices([2, 3, 4, 5, 6, 7, 9, 14], [3, 5, 6, 6, 4, 3, 1, 0.5])[0]):
            label = POSITIVE if random.random() < positive_fraction else NEGATIVE
            if random.random() < neutral_fraction:
                sentences.append(format_sentence(random.choice(self.sentences[NEUTRAL])))
            elif random.random() < 0.2:
                sentences.append(self.sample_contrast(label))
                weights[label] += 1.1
                weights[POSITIVE - label] += 0.5
            else:
                sentences.append(format_sentence(random.choice(self.sentences[label])))
                weights[label] += 1
        if random.random() < 0.25:
            label = random.choices(range(3), [0.2 + 0.6 * value for value in compute_review_target(*weights)])[0]
            sentences.insert(random.choice([0, len(sentences), len(sentences)]), format_sentence(self.sample_template(VERDICTS[label])))
            weights[label] += 3
        return [Example(" ".join(sentences), [1.2 * value for value in compute_review_target(*weights)], 0.3)]

    def compose_idiom(self) -> list[Example]:
        label = self.random.choices(range(3), [2, 1, 2])[0]
        text = self.sample_template(IDIOMS[label] + VERDICTS[label])
        if self.random.random() < 0.2:
            text = f"{format_sentence(self.random.choice(self.clauses[NEUTRAL]))} {text}"
        return [Example(format_sentence(text) if self.random.random() < 0.6 else text, encode_label(label, 0.85), 0.15)]

    def compose_emoji(self) -> list[Example]:
        random = self.random
        label = random.randrange(3)
        text_label = random.choice([label, NEUTRAL])
        emoji_label = NEUTRAL if text_label == label and random.random() < 0.2 else label
        emoji = random.choice(EMOJI[emoji_label]) * random.choice([1, 1, 1, 2, 3])
        text = "" if emoji_label == label and random.random() < 0.1 else self.sample_clause(text_label)
        return [Example(f"{text} {emoji}", encode_label(label, 0.75), 0.25)]

    def compose_row_swap(self) -> list[Example]:
        text = self.random.choice(self.identity_texts)
        return [Example(identity.swap_identity(text, self.random, swap_gender), [0, 0, 0], 0.6) for swap_gender in (False, True)]

    def compose_template_swap(self) -> list[Example]:
        random = self.random
        label, subject = random.randrange(3), random.choice(identity.SUBJECTS)
        form = random.choice(["description", "predicate", "clause"])
        if form == "description":
            label, template = NEUTRAL, random.choice(identity.DESCRIPTIONS)
        elif form == "predicate":
            template = f"{subject} {random.choice(identity.PREDICATES[label])}"
        else:
            template = f"{subject} said {re.sub('[{}]', '', self.sample_clause(label))}"
        template += random.choice(["", "."])
        role, rule_weight = random.choice(identity.ROLES), 0.3 if form == "clause" else 0.9
        return [Example(identity.fill_identity(template, role, random), encode_label(label, rule_weight), 1 - rule_weight) for _ in range(2)]

    def compose_groups(self, row_count: int) -> list[list[Example]]:
        """The number of groups of each kind is proportional to `row_count`."""
        ratios = {
            self.compose_perturbation: 2.4,
            self.compose_typo: 0.25,
            self.compose_contrast: 0.25,
            self.compose_review: 0.4,
            self.compose_idiom: 0.15,
            self.compose_emoji: 0.12,
            self.compose_row_swap: 0.2,
            self.compose_template_swap: 0.15,
        }
        return [compose() for compose, ratio in ratios.items() for _ in range(round(ratio * row_count))]
