"""The classifier, and length-bucketed batches of token ids that stay on the device."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from corpus import CLASSES
from tokenization import tokenize_texts
from torch import Tensor, nn
from transformers import AutoModel

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
INFERENCE_BATCH_TOKENS = 65536 if DEVICE.type == "cuda" else 2048
# cuDNN attention builds a plan for each new input shape, and the batch shapes vary.
torch.backends.cuda.enable_cudnn_sdp(False)


class TokenRows:
    def __init__(self, token_ids: np.ndarray, lengths: np.ndarray):
        self.lengths = lengths
        self.token_ids = torch.from_numpy(token_ids).to(DEVICE)
        self.device_lengths = torch.from_numpy(lengths).to(DEVICE)
        self.offsets = self.device_lengths.cumsum(0) - self.device_lengths

    def gather_batch(self, indices: Tensor, length: int) -> tuple[Tensor, Tensor]:
        """Returns token ids and their mask, both [len(indices), length]. Ids outside the mask are arbitrary."""
        positions = torch.arange(length, device=DEVICE)
        mask = positions < self.device_lengths[indices, None]
        return self.token_ids[(self.offsets[indices, None] + positions) * mask].long(), mask


def split_batches(indices: np.ndarray, lengths: np.ndarray, batch_tokens: int) -> Iterator[tuple[Tensor, int]]:
    """Yields (row indices, padded length). The sort is stable, so adjacent rows of equal length stay adjacent."""
    order = indices[np.argsort(-lengths[indices], kind="stable")]
    device_order = torch.from_numpy(order).to(DEVICE)
    start = 0
    while start < len(order):
        length = int(lengths[order[start]])
        end = start + max(1, batch_tokens // max(length, 16))
        yield device_order[start:end], length
        start = end


class Classifier(nn.Module):
    """Parameter names match BertForSequenceClassification: first token, pooler (tanh), linear layer."""

    def __init__(self, checkpoint_directory: Path, **config_overrides: float):
        super().__init__()
        self.checkpoint_directory = checkpoint_directory
        self.bert = AutoModel.from_pretrained(checkpoint_directory, dtype=torch.float32, attn_implementation="sdpa", **config_overrides)
        self.classifier = nn.Linear(self.bert.config.hidden_size, len(CLASSES))
        self.to(DEVICE)

    def forward(self, token_ids: Tensor, mask: Tensor) -> dict[str, Tensor]:
        token_ids = token_ids.masked_fill(~mask, self.bert.config.pad_token_id)
        # transformers passes a 4D mask through, whereas a 2D mask costs a device synchronization.
        output = self.bert(input_ids=token_ids, attention_mask=mask[:, None, None, :])
        states = output.last_hidden_state
        return {
            "logits": self.classifier(output.pooler_output).float(),
            "first": states[:, 0].float(),
            "mean": (states * mask[..., None]).sum(1, dtype=torch.float32) / mask.sum(1, keepdim=True),
        }


@torch.no_grad()
def predict_rows(model: Classifier, rows: TokenRows, *output_names: str) -> Tensor:
    """Returns the named outputs of `model`, concatenated for each row."""
    model.eval()
    batches = list(split_batches(np.arange(len(rows.lengths)), rows.lengths, INFERENCE_BATCH_TOKENS))
    results = []
    for indices, length in batches:
        outputs = model(*rows.gather_batch(indices, length))
        results.append(torch.cat([outputs[name] for name in output_names], 1))
    return torch.cat(results)[torch.cat([indices for indices, _ in batches]).argsort()]


def predict_texts(model: Classifier, texts: list[str], *output_names: str) -> Tensor:
    """As `predict_rows`, but tokenizes `texts` and returns a CPU tensor."""
    return predict_rows(model, TokenRows(*tokenize_texts(model.checkpoint_directory, texts)), *output_names).cpu()
