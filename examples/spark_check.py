"""Runs spark_pipe.py on two local workers, and checks its output against plain `predict`.

    python examples/spark_check.py MODEL INPUT.csv TEXT_COLUMN

It needs pyspark, Java, and `sentiment-lab` on the PATH.
"""

import csv
import json
import os
import subprocess
import sys
from unittest import mock

import pyspark
from pyspark.sql import SparkSession

from spark_pipe import score

AWKWARD = ["", "text", 'late, "again"', '"unclosed', "two\nlines", "cr\ronly", "a\u2028b", "=1+1", "great 😍", '{"a": 1}']


def plain_predictions(model: str, texts: list[str]) -> list[dict]:
    table = "".join(json.dumps({"id": number, "text": text}) + "\n" for number, text in enumerate(texts))
    command = ["sentiment-lab", "predict", model, "-", "--text", "text", "--json"]
    output = subprocess.run(command, input=table.encode(), stdout=subprocess.PIPE, check=True).stdout
    return [json.loads(line) for line in output.splitlines()]


def check(spark: SparkSession, model: str, texts: list[str], partitions: int) -> None:
    # Ids this large would not survive a trip through JavaScript's numbers.
    rows = [(2**62 + number, text or None) for number, text in enumerate(texts)]
    frame = spark.createDataFrame(spark.sparkContext.parallelize(rows, partitions), "id long, body string")
    # The driver's PATH means nothing on a worker, so the job must not depend on it.
    with mock.patch.dict(os.environ, PATH=""):
        scored = score(frame, model, "body").collect()
    assert [(row.id, row.body) for row in scored] == rows, "rows were lost, changed or reordered"
    for row, plain in zip(scored, plain_predictions(model, texts), strict=True):
        label = None if plain["verdict"] == "cannot-judge" else plain["label"]
        assert (row.predicted_label, row.probabilities, row.verdict) == (label, plain["probabilities"], plain["verdict"]), row
    print(f"{len(rows)} rows in {partitions} partitions: equal to plain predict")


def main(model: str, source: str, text_column: str) -> None:
    os.environ.update(SPARK_LOCAL_IP="127.0.0.1", SPARK_HOME=pyspark.__path__[0], PYSPARK_PYTHON=sys.executable)
    spark = SparkSession.builder.master("local-cluster[2,1,1024]").config("spark.ui.enabled", "false").getOrCreate()
    with open(source, newline="", encoding="utf-8") as file:
        texts = [row[text_column] for row in csv.DictReader(file)]
    check(spark, model, texts + AWKWARD, partitions=4)
    # Some of these partitions are empty, and the others hold one row.
    check(spark, model, AWKWARD[:3], partitions=5)
    spark.stop()


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    main(*sys.argv[1:])
