"""Reads the labelled corpus and splits off its validation rows."""

from pathlib import Path

import pandas as pd

CLASSES = ["negative", "neutral", "positive"]
NEGATIVE, NEUTRAL, POSITIVE = range(3)
VALIDATION_FRACTION = 0.025


def read_table(path: Path) -> pd.DataFrame:
    return pd.read_csv(path, dtype=str, keep_default_na=False)


def read_corpus(data_directory: Path, row_limit: int | None) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Returns the training and validation rows. `weight` balances the classes within each source file."""
    paths = sorted(data_directory.glob("general-sentiment/train/*.csv*"))
    if not paths:
        raise FileNotFoundError(f"data_directory {data_directory} has no general-sentiment/train/*.csv files")
    table = pd.concat([read_table(path).assign(source=path.name.split(".")[0]) for path in paths], ignore_index=True)
    table["label"] = table.label.map(CLASSES.index)
    source_sizes = table.groupby("source").text.transform("size")
    table["weight"] = source_sizes / (len(CLASSES) * table.groupby(["source", "label"]).text.transform("size"))
    table = table.sample(frac=1, random_state=0)[:row_limit]
    validation_count = round(len(table) * VALIDATION_FRACTION)
    return table[validation_count:], table[:validation_count]
