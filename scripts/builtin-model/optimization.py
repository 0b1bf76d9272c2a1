"""A resumable training loop whose learning rate schedule fits an epoch limit and a time limit."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from encoder import DEVICE, Classifier
from torch import Tensor

CHECKPOINT_INTERVAL_SECONDS = 300
WARMUP_FRACTION = 0.06


@dataclass
class Schedule:
    learning_rate: float
    epoch_count: float
    time_limit_seconds: float


def save_atomically(value: object, path: Path) -> None:
    temporary_path = path.with_suffix(".tmp")
    torch.save(value, temporary_path)
    temporary_path.replace(path)


def train_model(
    model: Classifier,
    create_batches: Callable[[np.random.Generator], list[tuple[Tensor, int]]],
    compute_loss: Callable[[Tensor, int], Tensor],
    schedule: Schedule,
    checkpoint_path: Path,
) -> None:
    """`compute_loss` returns a sum over rows. Training resumes from `checkpoint_path` if that file exists."""
    parameters = list(model.parameters())
    groups = [
        {"params": [parameter for parameter in parameters if parameter.ndim > 1], "weight_decay": 0.01},
        {"params": [parameter for parameter in parameters if parameter.ndim == 1], "weight_decay": 0.0},
    ]
    optimizer = torch.optim.AdamW(groups, schedule.learning_rate, betas=(0.9, 0.98), eps=1e-6, fused=True)
    step, elapsed_seconds, progress = 0, 0.0, 0.0
    if checkpoint_path.exists():
        state = torch.load(checkpoint_path, map_location=DEVICE)
        model.load_state_dict(state["model"])
        step, elapsed_seconds, progress = state["position"]
        if progress >= 1:
            return
        optimizer.load_state_dict(state["optimizer"])
        print(f"{checkpoint_path.stem}: resuming at step {step}")

    batches = create_batches(np.random.default_rng(0))
    steps_per_epoch = len(batches)
    # A constant divisor gives each row the same weight, whatever the size of its batch.
    mean_batch_size = sum(len(indices) for indices, _ in batches) / steps_per_epoch
    model.train()
    first_step, logged_decile = step, int(progress * 10)
    step_time = checkpoint_time = time.monotonic()
    while progress < 1:
        epoch, batch_index = divmod(step, steps_per_epoch)
        if batch_index == 0 or step == first_step:
            generator = np.random.default_rng(epoch)
            batches = create_batches(generator)
            batch_order = generator.permutation(steps_per_epoch)
        for group in optimizer.param_groups:
            group["lr"] = schedule.learning_rate * min(progress / WARMUP_FRACTION, (1 - progress) / (1 - WARMUP_FRACTION))
        with torch.autocast(DEVICE.type, torch.bfloat16, enabled=DEVICE.type == "cuda"):
            loss = compute_loss(*batches[batch_order[batch_index]]) / mean_batch_size
        loss.backward()
        torch.nn.utils.clip_grad_norm_(parameters, 1.0)
        optimizer.step()
        optimizer.zero_grad()

        now = time.monotonic()
        # The first step loads kernels; counting its duration would skip the warmup.
        elapsed_seconds += 0 if step == first_step else now - step_time
        step, step_time = step + 1, now
        progress = max(step / (schedule.epoch_count * steps_per_epoch), elapsed_seconds / schedule.time_limit_seconds)
        if int(progress * 10) > logged_decile:
            logged_decile = int(progress * 10)
            print(f"{checkpoint_path.stem}: step {step}, epoch {step / steps_per_epoch:.2f}, {elapsed_seconds:.0f} s, loss {loss.item():.3f}")
        if progress >= 1 or now - checkpoint_time > CHECKPOINT_INTERVAL_SECONDS:
            optimizer_state = optimizer.state_dict() if progress < 1 else None
            position = (step, elapsed_seconds, progress)
            save_atomically({"model": model.state_dict(), "optimizer": optimizer_state, "position": position}, checkpoint_path)
            checkpoint_time = now
