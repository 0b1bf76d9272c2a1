"""Step 2 of 3: fine-tunes the teacher, distils it into the student, calibrates the student and exports it as int8.

Run it again with the same arguments to resume.
"""

import argparse
import json
import math
import time
from pathlib import Path

import numpy as np
import pandas as pd
import torch
from encoder import DEVICE, Classifier, TokenRows, predict_rows, predict_texts, split_batches
from export import export_model
from optimization import Schedule, save_atomically, train_model
from torch import Tensor
from torch.nn import functional

EMBEDDING_LOSS_WEIGHT = 2.0
CONSISTENCY_LOSS_WEIGHT = 1.0
MIN_STUDENT_SECONDS = 30
INFERENCE_DTYPE = torch.bfloat16 if DEVICE.type == "cuda" else torch.float32

Examples = dict[str, np.ndarray]


def read_examples(work_directory: Path) -> Examples:
    shards = [np.load(path) for path in sorted(work_directory.glob("shard-*.npz"))]
    if not shards:
        raise FileNotFoundError(f"work_directory {work_directory} has no shard-*.npz files: run prepare.py first")
    return {name: np.concatenate([shard[name] for shard in shards]) for name in shards[0].files}


def validate_model(model: Classifier, validation: pd.DataFrame) -> dict[str, float]:
    """Finds the softmax temperature with the lowest class-balanced cross-entropy on `validation`."""
    logits = predict_texts(model, list(validation.text), "logits")
    labels, weights = torch.tensor(validation.label.tolist()), torch.tensor(validation.weight.tolist())
    weights /= weights.sum()
    loss, temperature = min(
        (float(functional.cross_entropy(logits / temperature, labels, reduction="none") @ weights), temperature)
        for temperature in np.geomspace(0.5, 3, 100).tolist()
    )
    return {"balanced_accuracy": float((logits.argmax(1) == labels).float() @ weights), "loss": loss, "temperature": temperature}


def train_teacher(args: argparse.Namespace, examples: Examples, rows: TokenRows) -> Classifier:
    teacher = Classifier(args.teacher)
    targets = torch.from_numpy(examples["label_targets"]).to(DEVICE)
    labelled_indices = np.flatnonzero(examples["label_targets"].any(1))

    def create_batches(generator: np.random.Generator) -> list[tuple[Tensor, int]]:
        return list(split_batches(generator.permutation(labelled_indices), rows.lengths, args.teacher_batch_tokens))

    def compute_loss(indices: Tensor, length: int) -> Tensor:
        return -(targets[indices] * teacher(*rows.gather_batch(indices, length))["logits"].log_softmax(1)).sum()

    schedule = Schedule(5e-5, args.teacher_epochs, args.teacher_seconds)
    train_model(teacher, create_batches, compute_loss, schedule, args.work_directory / "teacher.pt")
    return teacher


def compute_targets(args: argparse.Namespace, examples: Examples, validation: pd.DataFrame, group_ids: Tensor) -> Tensor:
    """Returns each example's class target. The examples of one group share the mean of their teacher probabilities."""
    path = args.work_directory / "targets.pt"
    if not path.exists():
        rows = TokenRows(examples["teacher_ids"], examples["teacher_lengths"])
        teacher = train_teacher(args, examples, rows).to(INFERENCE_DTYPE)
        scores = validate_model(teacher, validation)
        print(f"teacher validation: {scores}")
        probabilities = (predict_rows(teacher, rows, "logits") / scores["temperature"]).softmax(1).cpu()
        group_sums = torch.zeros_like(probabilities).index_add_(0, group_ids, probabilities)
        teacher_targets = functional.normalize(group_sums[group_ids], p=1) * torch.from_numpy(examples["teacher_weights"])[:, None]
        save_atomically(teacher_targets + torch.from_numpy(examples["rule_targets"]), path)
    return torch.load(path)


def train_student(args: argparse.Namespace, examples: Examples, targets: Tensor, group_ids: Tensor, deadline: float) -> Classifier:
    rows = TokenRows(examples["student_ids"], examples["student_lengths"])
    embeddings_path = args.work_directory / "embeddings.pt"
    if not embeddings_path.exists():
        save_atomically(predict_rows(Classifier(args.student).to(INFERENCE_DTYPE), rows, "mean").half(), embeddings_path)
    original_embeddings = torch.load(embeddings_path, map_location=DEVICE)
    student = Classifier(args.student, hidden_dropout_prob=0.05, attention_probs_dropout_prob=0.0)
    group_sizes = examples["group_sizes"]
    # The rows of a group share a sort key and a length, so they are adjacent in their batch.
    lengths = np.repeat(np.maximum.reduceat(rows.lengths, group_sizes.cumsum() - group_sizes), group_sizes)
    targets, group_ids = targets.to(DEVICE), group_ids.to(DEVICE)

    def create_batches(generator: np.random.Generator) -> list[tuple[Tensor, int]]:
        order = np.argsort(np.repeat(generator.permutation(len(group_sizes)), group_sizes))
        return list(split_batches(order, lengths, args.student_batch_tokens))

    def compute_loss(indices: Tensor, length: int) -> Tensor:
        outputs = student(*rows.gather_batch(indices, length))
        class_loss = -(targets[indices] * outputs["logits"].log_softmax(1)).sum()
        embedding_loss = (1 - functional.cosine_similarity(outputs["mean"], original_embeddings[indices].float())).sum()
        probabilities, groups = outputs["logits"].softmax(1), group_ids[indices]
        consistency_loss = ((probabilities[1:] - probabilities[:-1]).abs().sum(1) * (groups[1:] == groups[:-1])).sum()
        return class_loss + EMBEDDING_LOSS_WEIGHT * embedding_loss + CONSISTENCY_LOSS_WEIGHT * consistency_loss

    schedule = Schedule(2.5e-4, args.student_epochs, max(MIN_STUDENT_SECONDS, deadline - time.time()))
    print(f"student: {schedule}")
    train_model(student, create_batches, compute_loss, schedule, args.work_directory / "student.pt")
    return student


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work_directory", type=Path, help="written by prepare.py")
    parser.add_argument("output_directory", type=Path)
    parser.add_argument("--teacher", type=Path, required=True)
    parser.add_argument("--student", type=Path, required=True)
    parser.add_argument("--teacher-epochs", type=float, default=3)
    parser.add_argument("--student-epochs", type=float, default=6)
    parser.add_argument("--teacher-batch-tokens", type=int, default=8192)
    parser.add_argument("--student-batch-tokens", type=int, default=16384)
    parser.add_argument("--teacher-seconds", type=float, default=math.inf, help="time limit of the teacher's training")
    parser.add_argument("--deadline", type=float, default=math.inf, help="Unix time at which the student's schedule ends")
    args = parser.parse_args()
    torch.manual_seed(0)
    examples = read_examples(args.work_directory)
    validation = pd.read_json(args.work_directory / "validation.json", dtype={"text": str})
    group_ids = torch.repeat_interleave(torch.from_numpy(examples["group_sizes"]))
    print(f"{len(group_ids)} examples, {len(examples['student_ids'])} student tokens, device {DEVICE}")

    targets = compute_targets(args, examples, validation, group_ids)
    student = train_student(args, examples, targets, group_ids, args.deadline)
    scores = validate_model(student, validation)
    print(f"student validation: {scores}")
    for parameter in student.classifier.parameters():
        parameter.data /= scores["temperature"]
    export_model(student, args.output_directory)
    save_atomically(student.state_dict(), args.work_directory / "calibrated.pt")
    (args.work_directory / "validation-scores.json").write_text(json.dumps(scores))


if __name__ == "__main__":
    main()
