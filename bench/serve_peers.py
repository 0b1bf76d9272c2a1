"""Times the models of peers.py for the benchmark: one JSON request a line in, one JSON answer a line out."""

import argparse
import functools
import itertools
import json
import platform
import sys
import time
from importlib.metadata import version
from unittest import mock

import numpy as np
import pandas as pd
import threadpoolctl
import torch
from sklearn.metrics import f1_score

import gpu_peers
import peers

GOLDEN_RATIO = (5**0.5 - 1) / 2
SCORING_ROWS = 2048
# Only set-up may remember tokens. Scoring and LIME pay for theirs.
remembered_tokens = functools.cache(peers.tokenize)


def read(path, **options):
    return pd.read_csv(path, dtype=str, keep_default_na=False, **options)


@functools.cache
def table(path, rows=None):
    frame = read(path, nrows=rows)
    return list(frame.text), np.unique(frame.label, return_inverse=True)[1]


def network(path, model, style, units=64, rows=None):
    texts, labels = table(path, rows)
    args = argparse.Namespace(model=model, style=style, units=units, glove=None)
    with mock.patch.object(peers, "tokenize", remembered_tokens):
        return (peers.Mlp if model == "mlp" else peers.SequenceModel)(args, texts, int(labels.max()) + 1)


@functools.cache
def encoded(path, rows, as_tfidf):
    encoder = network(path, "mlp" if as_tfidf else "lstm", "tuned", rows=rows)
    with mock.patch.object(peers, "tokenize", remembered_tokens):
        return encoder.encode(table(path, rows)[0])


@functools.cache
def scorer(path, model, style):
    """Texts to scores. The network is untrained, which makes it no faster or slower."""
    if model == "linear":
        return peers.CLASSICAL["svm-chars"]().fit(*table(path)).decision_function
    net = network(path, model, style)
    return lambda texts: peers.logits(net, net.encode(texts)).softmax(1).numpy()


def training_steps(path, model, style, units, batch_size, rows):
    """Trains without end, and yields the rows of each step. The first `next` only sets up."""
    net, inputs = network(path, model, style, units, rows), encoded(path, rows, model == "mlp")
    optimizers, labels = net.optimizers(), torch.tensor(table(path, rows)[1])
    batches = peers.batches(inputs, batch_size, style == "tuned")
    # Tuned batches run from all short to all long. So that a few steps speak for an epoch, golden-ratio strides
    # sample them evenly, and a row counts by its length against the mean. Padded rows all cost the same.
    shares = np.array([len(row) if style == "tuned" else 1 for row in inputs], dtype=float)
    shares /= shares.mean()
    batches.sort(key=lambda batch: shares[batch].sum())
    yield 0
    for step in itertools.count():
        batch = batches[int((0.5 + step * GOLDEN_RATIO) % 1 * len(batches))]
        net.zero_grad()
        torch.nn.functional.cross_entropy(net([inputs[i] for i in batch]), labels[batch]).backward()
        for optimizer in optimizers:
            optimizer.step()
        yield shares[batch].sum()


def fine_tuning_steps(path, checkpoint, rows):
    """As `training_steps`, for an encoder."""
    import fine_tune

    texts, labels = table(path, rows)
    model, labels = fine_tune.Classifier(checkpoint, int(labels.max()) + 1), torch.tensor(labels)
    inputs, trainer = model.encode(texts), fine_tune.Trainer(model, 1e-4, 1000, fine_tune.class_weights(labels))
    yield 0
    for batch in itertools.cycle(torch.randperm(len(inputs)).split(32)):
        trainer.step([inputs[i] for i in batch], labels[batch])
        yield len(batch)


class Peers:
    def __init__(self):
        self.trainings = {}

    def describe(self):
        kernels = {pool["architecture"] for pool in threadpoolctl.threadpool_info() if "architecture" in pool}
        return (
            f"Python {platform.python_version()}, PyTorch {torch.__version__} ({torch.backends.cpu.get_cpu_capability()}), "
            f"scikit-learn {version('scikit-learn')} (BLAS kernel {', '.join(kernels) or 'unknown'})"
        )

    def start_training(self, path, model, styles, units, batch_size, rows=None):
        """Replaces the trainings under way, and gives the mean tokens a text."""
        self.trainings = {style: training_steps(path, model, style, units, batch_size, rows) for style in styles}
        for steps in self.trainings.values():
            next(steps)
        return np.mean([len(remembered_tokens(text)) for text in table(path, rows)[0]])

    def start_fine_tuning(self, path, checkpoint, rows):
        self.trainings = {"tuned": fine_tuning_steps(path, checkpoint, rows)}
        next(self.trainings["tuned"])

    def time_training(self, style, threads, seconds):
        """Rows a second, over at least one step."""
        torch.set_num_threads(threads)
        rows, started = 0, time.perf_counter()
        while rows == 0 or time.perf_counter() - started < seconds:
            rows += next(self.trainings[style])
        return rows / (time.perf_counter() - started)

    def describe_gpu(self):
        return gpu_peers.describe_device()

    def start_gpu_training(self, path, model, batch_size):
        """Replaces the trainings under way, and returns their styles."""
        inputs, labels = encoded(path, None, model == "mlp"), table(path)[1]
        self.trainings = {
            style: gpu_peers.train_network(network(path, model, "paper"), inputs, labels, batch_size, style)
            for style in (["dense"] if model == "mlp" else ["padded", "packed"])
        }
        return list(self.trainings)

    def start_gpu_fine_tuning(self, path, **options):
        self.trainings = {"padded": gpu_peers.fine_tune_encoder(*table(path), **options)}
        return list(self.trainings)

    def time_gpu_training(self, style, seconds):
        return gpu_peers.measure_rate(self.trainings[style], seconds)

    def file_to_score(self, model, train_path, test_path):
        started = time.perf_counter()
        train, test = read(train_path), read(test_path)
        predicted = peers.CLASSICAL[model]().fit(train.text, train.label).predict(test.text)
        return {"macroF1": f1_score(test.label, predicted, average="macro"), "seconds": time.perf_counter() - started}

    def time_explanation(self, path, style, threads, text, samples):
        from lime.lime_text import LimeTextExplainer

        torch.set_num_threads(threads)
        predict, started = scorer(path, "bilstm", style), time.perf_counter()
        LimeTextExplainer(random_state=0).explain_instance(text, predict, num_samples=samples, top_labels=1)
        return time.perf_counter() - started

    def time_scoring(self, path, model, style, threads, texts_path, rows):
        """Rows a second, from the file to scores."""
        torch.set_num_threads(threads)
        predict, scored, started = scorer(path, model, style), 0, time.perf_counter()
        for chunk in read(texts_path, nrows=rows, chunksize=SCORING_ROWS):
            scored += len(predict(list(chunk.text)))
        return scored / (time.perf_counter() - started)


def main():
    server = Peers()
    for line in sys.stdin:
        request = json.loads(line)
        try:
            answer = {"result": getattr(server, request.pop("method"))(**request)}
        except Exception as error:
            answer = {"error": f"{type(error).__name__}: {error}"}
        print(json.dumps(answer), flush=True)


if __name__ == "__main__":
    main()
