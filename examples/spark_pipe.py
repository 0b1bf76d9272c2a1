"""Scores a CSV file on Spark, with `sentiment-lab predict` as a pipe stage.

    spark-submit examples/spark_pipe.py MODEL INPUT.csv TEXT_COLUMN OUTPUT_FOLDER

Every worker needs Node and `sentiment-lab` on its PATH. The output is Parquet: the input's columns, then
`predicted_label`, `probabilities` and `verdict`.
"""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator

from pyspark import SparkFiles
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as F
from pyspark.sql.types import DoubleType, MapType, StringType, StructType


def score(rows: DataFrame, model: str, text_column: str) -> DataFrame:
    spark = rows.sparkSession
    spark.sparkContext.addFile(model)
    model_name = os.path.basename(model)

    # Not RDD.pipe, which replaces the worker's environment: the command must be found on the worker's own PATH.
    def score_partition(lines: Iterable[str]) -> Iterator[str]:
        command = ["sentiment-lab", "predict", SparkFiles.get(model_name), "-", "--lines", "--text", text_column]
        with tempfile.TemporaryFile() as source:
            source.writelines(f"{line}\n".encode() for line in lines)
            source.seek(0)
            with subprocess.Popen([*command, "--threads", "1"], stdin=source, stdout=subprocess.PIPE) as process:
                yield from (line.decode() for line in process.stdout)
        if process.returncode != 0:
            raise subprocess.CalledProcessError(process.returncode, command)

    # As JSON, a row is one line, whatever commas, quotes and line breaks it holds. A missing text must stay, as null.
    lines = rows.select(F.to_json(F.struct("*"), {"ignoreNullFields": "false"})).rdd.map(lambda row: row[0])
    answers = lines.mapPartitions(score_partition)

    schema = (
        StructType()
        .add("row", rows.schema)
        .add("label", StringType())
        .add("probabilities", MapType(StringType(), DoubleType()))
        .add("verdict", StringType())
    )
    return spark.read.json(answers, schema, mode="FAILFAST").select(
        "row.*",
        F.when(F.col("verdict") != "cannot-judge", F.col("label")).alias("predicted_label"),
        "probabilities",
        "verdict",
    )


def main(model: str, source: str, text_column: str, output: str) -> None:
    spark = SparkSession.builder.appName("sentiment-lab").getOrCreate()
    rows = spark.read.csv(source, header=True, multiLine=True, escape='"')
    # A file whose cells may span lines is read as one partition.
    rows = rows.repartition(2 * spark.sparkContext.defaultParallelism)
    score(rows, model, text_column).write.parquet(output)
    spark.stop()


if __name__ == "__main__":
    if len(sys.argv) != 5:
        sys.exit(__doc__)
    main(*sys.argv[1:])
