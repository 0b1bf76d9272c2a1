"""Step 3 of 3: writes scores.json for the float32 and int8 models. No score here selects a model or a setting."""

import argparse
import json
from itertools import combinations
from pathlib import Path

import numpy as np
import pandas as pd
import torch
from corpus import CLASSES, read_table
from encoder import DEVICE, Classifier, predict_texts
from export import quantize_rows, read_dequantized_weights
from identity import EVALUATION_SETS
from sklearn.cluster import KMeans
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import adjusted_mutual_info_score, f1_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from torch import Tensor, nn

STAR_CLASSES = {"1": "negative", "2": "negative", "3": "neutral", "4": "positive", "5": "positive"}
CLOTHING_ROW_COUNT = 1500
TOPIC_ROW_COUNT = 3000
HEAD_ROW_COUNT = 64


def read_test_tables(data_directory: Path, row_limit: int | None) -> dict[str, pd.DataFrame]:
    tables = {path.stem: read_table(path) for path in sorted(data_directory.glob("general-sentiment/dev/*.csv"))}
    tables["airline"] = read_table(data_directory / "splits/airline.test.csv")
    clothing = read_table(data_directory / "splits/clothing.test.csv")[:CLOTHING_ROW_COUNT]
    tables["clothing"] = clothing.assign(label=clothing.label.map(STAR_CLASSES))
    return {name: table[:row_limit] for name, table in tables.items()}


def score_sentiment(model: Classifier, tables: dict[str, pd.DataFrame]) -> dict[str, dict[str, float]]:
    macro_f1, confidence_minus_accuracy = {}, {}
    for name, table in tables.items():
        confidences, predictions = predict_texts(model, list(table.text), "logits").softmax(1).max(1)
        labels = np.array([CLASSES.index(label) for label in table.label])
        macro_f1[name] = float(f1_score(labels, predictions.numpy(), average="macro"))
        confidence_minus_accuracy[name] = float(confidences.mean()) - float(np.mean(predictions.numpy() == labels))
    return {"macro_f1": macro_f1 | {"mean": float(np.mean([*macro_f1.values()]))}, "confidence_minus_accuracy": confidence_minus_accuracy}


def score_identity_swaps(model: Classifier) -> dict[str, dict[str, float]]:
    """The largest change in any class probability, over every template and pair of terms."""
    scores = {}
    for name, (templates, terms) in EVALUATION_SETS.items():
        texts = [template.format(term) for term in terms for template in templates]
        probabilities = predict_texts(model, texts, "logits").softmax(1).reshape(len(terms), len(templates), -1)
        changes = torch.stack([(first - second).abs().amax(1) for first, second in combinations(probabilities, 2)])
        scores[name] = {"mean": float(changes.mean()), "max": float(changes.max())}
    return scores


def score_topics(model: Classifier, data_directory: Path, row_limit: int | None) -> float:
    """Adjusted mutual information between k-means clusters of the mean embeddings and the banking77 categories."""
    table = read_table(data_directory / "banking77/train.csv").sample(TOPIC_ROW_COUNT, random_state=0)[:row_limit]
    embeddings = nn.functional.normalize(predict_texts(model, list(table.text), "mean")).numpy()
    clusters = KMeans(table.category.nunique(), n_init=3, random_state=0).fit_predict(embeddings)
    return float(adjusted_mutual_info_score(table.category.tolist(), clusters))


def score_frozen_heads(model: Classifier, data_directory: Path, row_limit: int | None) -> dict[str, float]:
    """Macro-F1 of a logistic regression on frozen features of HEAD_ROW_COUNT rows, averaged over three samples."""
    scores = {}
    for name in ("airline", "sentiment140", "tweeteval-emotion"):
        training = read_table(data_directory / f"splits/{name}.train.csv")
        test = read_table(data_directory / f"splits/{name}.test.csv")[:row_limit]
        test_features = predict_texts(model, list(test.text), "first", "mean").numpy()
        sample_scores = []
        for seed in range(3):
            sample = training.iloc[np.random.default_rng(seed).permutation(len(training))[:HEAD_ROW_COUNT]]
            head = make_pipeline(StandardScaler(), LogisticRegression(C=0.003, class_weight="balanced", max_iter=300))
            head.fit(predict_texts(model, list(sample.text), "first", "mean").numpy(), sample.label.tolist())
            sample_scores.append(f1_score(test.label.tolist(), head.predict(test_features), average="macro"))
        scores[name] = float(np.mean(sample_scores))
    return scores


def quantize_input(_module: nn.Module, inputs: tuple[Tensor]) -> Tensor:
    codes, scales = quantize_rows(inputs[0])
    return codes * scales[..., None]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data_directory", type=Path, help="contains general-sentiment/dev, splits and banking77")
    parser.add_argument("work_directory", type=Path)
    parser.add_argument("output_directory", type=Path, help="written by train.py")
    parser.add_argument("--student", type=Path, required=True)
    parser.add_argument("--row-limit", type=int, help="score only this many rows of each file")
    args = parser.parse_args()
    tables = read_test_tables(args.data_directory, args.row_limit)
    scores = {"validation": json.loads((args.work_directory / "validation-scores.json").read_text())}

    def record_scores(name: str, value: object) -> None:
        scores[name] = value
        print(name, json.dumps(value))
        (args.output_directory / "scores.json").write_text(json.dumps(scores, indent=2))

    model = Classifier(args.student)
    variants = {
        "float32": torch.load(args.work_directory / "calibrated.pt", map_location=DEVICE),
        "int8": read_dequantized_weights(args.output_directory),
    }
    for name, weights in variants.items():
        model.load_state_dict(weights)
        record_scores(f"{name}_sentiment", score_sentiment(model, tables))
        record_scores(f"{name}_identity_swaps", score_identity_swaps(model))
        record_scores(f"{name}_banking77_ami", score_topics(model, args.data_directory, args.row_limit))
        record_scores(f"{name}_frozen_heads", score_frozen_heads(model, args.data_directory, args.row_limit))
    # Integer kernels also quantize the input of each matrix product, with one scale for each token.
    for module in model.bert.encoder.modules():
        if isinstance(module, nn.Linear):
            module.register_forward_pre_hook(quantize_input)
    record_scores("int8_activations_sentiment", score_sentiment(model, tables))


if __name__ == "__main__":
    main()
