"""Eager float32 PyTorch on CUDA, for the GPU sections. Without CUDA the same code runs on the CPU, as a check.

Batches are shuffled like the lab's, then padded and copied to the device before timing starts. Adam is fused, and no
step waits for the device.
"""

import itertools
import time

import torch
from torch import nn
from torch.nn.utils.rnn import pad_sequence

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
DROPOUT, LEARNING_RATE, WEIGHT_DECAY, CLIP_NORM = 0.1, 3e-5, 0.01, 1.0


def describe_device():
    is_cuda = DEVICE.type == "cuda"
    return {"name": torch.cuda.get_device_name() if is_cuda else "the CPU", "isCuda": is_cuda}


def wait_for_device():
    if DEVICE.type == "cuda":
        torch.cuda.synchronize()


def measure_rate(steps, seconds):
    """Rows a second over at least one step, including the wait for the last one."""
    wait_for_device()
    row_count, started = 0, time.perf_counter()
    while row_count == 0 or time.perf_counter() - started < seconds:
        row_count += next(steps)
    wait_for_device()
    return row_count / (time.perf_counter() - started)


def create_batches(rows, labels, batch_size, padding_side="right"):
    """Returns (padded rows, lengths on the CPU, labels) for each batch."""
    labels, batches = torch.tensor(labels), []
    for indices in torch.randperm(len(rows)).split(batch_size):
        batch = [rows[index] for index in indices.tolist()]
        padded = pad_sequence(batch, batch_first=True, padding_side=padding_side)
        batches.append((padded.to(DEVICE), torch.tensor([len(row) for row in batch]), labels[indices].to(DEVICE)))
    return batches


def run_steps(compute_logits, batches, optimizer, clip_norm=None):
    """Trains without end, and yields the row count of each step."""
    parameters = optimizer.param_groups[0]["params"]
    for inputs, lengths, labels in itertools.cycle(batches):
        optimizer.zero_grad()
        nn.functional.cross_entropy(compute_logits(inputs, lengths), labels).backward()
        if clip_norm:
            nn.utils.clip_grad_norm_(parameters, clip_norm)
        optimizer.step()
        yield len(labels)


def train_network(network, rows, labels, batch_size, style):
    """`network` is from peers.py. `style` is "dense" for the MLP, and otherwise "packed" or "padded" on the left."""
    network.to(DEVICE)

    def compute_logits(inputs, lengths):
        if style == "dense":
            return network.body(inputs)
        embedded = network.drop(network.embedding(inputs).transpose(1, 2)).transpose(1, 2)
        return network.body(embedded, inputs > 0, lengths if style == "packed" else None)

    batches = create_batches(rows, labels, batch_size, "left" if style == "padded" else "right")
    return run_steps(compute_logits, batches, torch.optim.Adam(network.parameters(), fused=True))


def fine_tune_encoder(texts, labels, tokenizer_path, config, batch_size, max_tokens, train_embeddings):
    """The lab's `full` recipe on a randomly initialized BERT. `config` is the lab's `EncoderConfig`."""
    from tokenizers import Tokenizer
    from transformers import BertConfig, BertModel

    tokenizer = Tokenizer.from_file(tokenizer_path)
    tokenizer.no_padding()
    tokenizer.enable_truncation(max_tokens)
    rows = [torch.tensor(encoding.ids) for encoding in tokenizer.encode_batch(texts)]
    bert_config = BertConfig(
        vocab_size=config["vocabulary"],
        hidden_size=config["width"],
        num_hidden_layers=config["layers"],
        num_attention_heads=config["heads"],
        intermediate_size=config["feedForward"],
        attn_implementation="sdpa",
    )
    with DEVICE:
        encoder = BertModel(bert_config, add_pooling_layer=False).train()
        head = nn.Sequential(nn.Dropout(DROPOUT), nn.Linear(config["width"], int(labels.max()) + 1))
    encoder.embeddings.requires_grad_(train_embeddings)

    def compute_logits(ids, _lengths):
        mask = ids > 0
        # Given a 2D mask, transformers reads it back to test for padding, which would wait for the device.
        states = encoder(input_ids=ids, attention_mask=mask[:, None, None]).last_hidden_state
        return head((states * mask[..., None]).sum(1) / mask.sum(1, keepdim=True))

    parameters = [parameter for parameter in [*encoder.parameters(), *head.parameters()] if parameter.requires_grad]
    optimizer = torch.optim.AdamW(parameters, LEARNING_RATE, weight_decay=WEIGHT_DECAY, fused=True)
    return run_steps(compute_logits, create_batches(rows, labels, batch_size), optimizer, CLIP_NORM)
