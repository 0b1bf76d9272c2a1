"""Step 1 of 3 (prepare.py, train.py, evaluate.py): composes and tokenizes the training examples.

Each shard is composed from its own slice of the training rows. Existing shards are kept, so a run can be resumed.
"""

import argparse
import os
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from composition import Composer, Example, encode_label
from corpus import read_corpus
from tokenization import tokenize_texts

HARD_LABEL_WEIGHT = 0.3
# This source is small and adversarial, so its rows count twice.
REPEATED_SOURCE = "dynasent-r2"


def write_shard(args: argparse.Namespace, shard_index: int, table: pd.DataFrame) -> None:
    path = args.work_directory / f"shard-{shard_index:03}.npz"
    if path.exists():
        return
    labelled = pd.concat([table, table[table.source == REPEATED_SOURCE]])
    label_targets = [encode_label(label, weight) for label, weight in zip(labelled.label, labelled.weight)]
    groups = [
        [Example(text, [HARD_LABEL_WEIGHT * value for value in target], 1 - HARD_LABEL_WEIGHT)]
        for text, target in zip(labelled.text, label_targets)
    ]
    groups += Composer(table, shard_index).compose_groups(len(table))
    examples = [example for group in groups for example in group]
    student_ids, student_lengths = tokenize_texts(args.student, [example.text for example in examples])
    teacher_ids, teacher_lengths = tokenize_texts(args.teacher, [example.teacher_text or example.text for example in examples])
    temporary_path = path.with_suffix(".tmp")
    with temporary_path.open("wb") as file:
        np.savez(
            file,
            student_ids=student_ids,
            student_lengths=student_lengths,
            teacher_ids=teacher_ids,
            teacher_lengths=teacher_lengths,
            group_sizes=np.array([len(group) for group in groups]),
            label_targets=np.array(label_targets + [[0, 0, 0]] * (len(examples) - len(labelled)), np.float32),
            rule_targets=np.array([example.rule_target for example in examples], np.float32),
            teacher_weights=np.array([example.teacher_weight for example in examples], np.float32),
        )
    temporary_path.replace(path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data_directory", type=Path, help="contains general-sentiment/train")
    parser.add_argument("work_directory", type=Path)
    parser.add_argument("--teacher", type=Path, required=True, help="directory of FacebookAI/roberta-base")
    parser.add_argument("--student", type=Path, required=True, help="directory of sentence-transformers/all-MiniLM-L6-v2")
    parser.add_argument("--row-limit", type=int, help="use only this many corpus rows")
    parser.add_argument("--shard-count", type=int, default=16)
    args = parser.parse_args()
    os.environ["TOKENIZERS_PARALLELISM"] = "false"
    args.work_directory.mkdir(parents=True, exist_ok=True)
    training, validation = read_corpus(args.data_directory, args.row_limit)
    validation.to_json(args.work_directory / "validation.json", orient="records")
    tables = [training[index :: args.shard_count] for index in range(args.shard_count)]
    with ProcessPoolExecutor(min(args.shard_count, os.cpu_count())) as executor:
        list(executor.map(partial(write_shard, args), range(args.shard_count), tables))
    print(f"prepared {len(training)} training rows and {len(validation)} validation rows")


if __name__ == "__main__":
    main()
