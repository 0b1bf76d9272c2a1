"""The yardstick for encoders: the lab's `full` recipe in PyTorch and transformers.

    python fine_tune.py TRAIN.csv TEST.csv --checkpoint sentence-transformers/all-MiniLM-L6-v2

Both files have the columns text,label. A tenth of TRAIN is held out for validation, and TEST is scored once, with the
last weights. Prints one line of JSON. Needs torch, transformers, scikit-learn, pandas.
"""

import argparse
import json
import math
import sys
import time

import numpy as np
import pandas as pd
import torch
from sklearn.metrics import accuracy_score, f1_score
from sklearn.model_selection import train_test_split
from torch import nn
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoModel, AutoTokenizer

MAX_TOKENS, DROPOUT, WEIGHT_DECAY, WARM_UP, CLIP, CLASS_BALANCE, VALIDATIONS_AN_EPOCH = 256, 0.1, 0.01, 0.1, 1.0, 0.5, 4


class Classifier(nn.Module):
    """The encoder, the mean of its tokens, dropout and a linear head."""

    def __init__(self, checkpoint, classes):
        super().__init__()
        self.tokenizer, self.encoder = AutoTokenizer.from_pretrained(checkpoint), AutoModel.from_pretrained(checkpoint)
        self.table = self.encoder.get_input_embeddings()
        self.table.sparse = True
        self.drop, self.head = nn.Dropout(DROPOUT), nn.Linear(self.table.embedding_dim, classes)

    def encode(self, texts):
        return [torch.tensor(ids) for ids in self.tokenizer(texts, truncation=True, max_length=MAX_TOKENS).input_ids]

    def forward(self, rows):
        ids = pad_sequence(rows, batch_first=True, padding_value=self.tokenizer.pad_token_id)
        real = pad_sequence([torch.ones(len(row)) for row in rows], batch_first=True)
        states = self.encoder(input_ids=ids, attention_mask=real).last_hidden_state
        return self.head(self.drop((states * real[..., None]).sum(1) / real.sum(1, keepdim=True)))

    @torch.no_grad()
    def logits(self, rows):
        self.eval()
        return torch.cat([self(rows[start : start + 32]) for start in range(0, len(rows), 32)])


class Trainer:
    """AdamW with warm-up, linear decay and clipping. The table's update is sparse, as the lab's is."""

    def __init__(self, model, rate, steps, class_weights):
        self.model, self.class_weights = model, class_weights
        others = [weight for weight in model.parameters() if weight is not model.table.weight]
        self.optimizers = [
            torch.optim.SparseAdam([model.table.weight], rate),
            torch.optim.AdamW(others, rate, weight_decay=WEIGHT_DECAY, fused=True),
        ]
        warm = math.ceil(WARM_UP * steps)
        share = lambda step: min((step + 1) / warm, (steps - step) / (steps - warm + 1))
        self.schedules = [torch.optim.lr_scheduler.LambdaLR(optimizer, share) for optimizer in self.optimizers]

    def loss(self, logits, labels):
        return (nn.functional.cross_entropy(logits, labels, reduction="none") * self.class_weights[labels]).mean()

    def step(self, rows, labels):
        self.model.train().zero_grad()
        self.loss(self.model(rows), labels).backward()
        table = self.model.table.weight
        table.grad = table.grad.coalesce()
        gradients = [w.grad.values() if w is table else w.grad for w in self.model.parameters() if w.grad is not None]
        scale = min(1.0, CLIP / (nn.utils.get_total_norm(gradients).item() + 1e-6))
        torch._foreach_mul_(gradients, scale)
        for optimizer, schedule in zip(self.optimizers, self.schedules):
            optimizer.step()
            schedule.step()


def class_weights(labels):
    weights = torch.bincount(labels).float() ** -CLASS_BALANCE
    return weights / weights[labels].mean()


def fine_tune(args, texts, labels):
    texts, held_texts, labels, held_labels = train_test_split(texts, labels, test_size=0.1, stratify=labels, random_state=args.seed)
    model = Classifier(args.checkpoint, int(labels.max()) + 1)
    rows, held, labels, held_labels = model.encode(texts), model.encode(held_texts), torch.tensor(labels), torch.tensor(held_labels)
    trainer = Trainer(model, args.learning_rate, args.epochs * math.ceil(len(rows) / args.batch_size), class_weights(labels))
    stage = lambda done: done * VALIDATIONS_AN_EPOCH // len(rows)
    done, seconds = 0, 0.0
    for _ in range(args.epochs):
        for batch in torch.randperm(len(rows)).split(args.batch_size):
            started = time.perf_counter()
            trainer.step([rows[i] for i in batch], labels[batch])
            done, seconds = done + len(batch), seconds + time.perf_counter() - started
            if stage(done) > stage(done - len(batch)):
                logits = model.logits(held)
                loss = trainer.loss(logits, held_labels).item()
                score = f1_score(held_labels, logits.argmax(1), average="macro")
                print(f"epoch {done / len(rows):.2f}: validation loss {loss:.4f}, macro-F1 {score:.4f}", file=sys.stderr)
    return model, done / seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("train")
    parser.add_argument("test")
    parser.add_argument("--checkpoint", required=True, help="a name on the hub, or a folder")
    parser.add_argument("--learning-rate", type=float, default=1e-4)
    parser.add_argument("--batch-size", type=int, default=32)
    parser.add_argument("--epochs", type=int, default=2)
    parser.add_argument("--threads", type=int, default=torch.get_num_threads())
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    torch.set_num_threads(args.threads)
    torch.manual_seed(args.seed)

    train, test = (pd.read_csv(path, dtype=str, keep_default_na=False) for path in (args.train, args.test))
    names, labels = np.unique(train.label, return_inverse=True)
    model, rate = fine_tune(args, list(train.text), labels)
    predicted = names[model.logits(model.encode(list(test.text))).argmax(1).numpy()]
    accuracy, macro_f1 = accuracy_score(test.label, predicted), f1_score(test.label, predicted, average="macro")
    print(json.dumps({"accuracy": round(accuracy, 4), "macroF1": round(macro_f1, 4), "rowsPerSecond": round(rate, 1)}))


if __name__ == "__main__":
    main()
