"""Writes and reads the int8 checkpoint.

The word embeddings and the encoder's matrices are int8. Each `NAME` has a float32 `NAME_scale` with one value for each
output row, and `weight[row] = NAME[row] * NAME_scale[row]`. All other tensors are float32.
"""

import json
from pathlib import Path

import torch
from corpus import CLASSES
from encoder import Classifier
from normalization import CHARACTER_TABLE
from safetensors.torch import load_file, save_file
from tokenization import MAX_TOKENS, load_tokenizer
from torch import Tensor


def quantize_rows(values: Tensor) -> tuple[Tensor, Tensor]:
    scales = values.abs().amax(-1).clamp_min(1e-12) / 127
    return (values / scales[..., None]).round().to(torch.int8), scales


def export_model(model: Classifier, output_directory: Path) -> None:
    output_directory.mkdir(parents=True, exist_ok=True)
    tensors = {}
    for name, weight in model.state_dict().items():
        tensors[name] = weight.cpu().contiguous()
        if weight.ndim == 2 and (".encoder." in name or "word_embeddings" in name):
            tensors[name], tensors[f"{name}_scale"] = quantize_rows(tensors[name])
    config = json.loads((model.checkpoint_directory / "config.json").read_text())
    config.pop("_name_or_path", None)
    config |= {"architectures": ["BertForSequenceClassification"], "id2label": dict(enumerate(CLASSES)), "max_tokens": MAX_TOKENS}
    (output_directory / "config.json").write_text(json.dumps(config, indent=2))
    (output_directory / "character-table.json").write_text(json.dumps(CHARACTER_TABLE, ensure_ascii=False), encoding="utf-8")
    load_tokenizer(model.checkpoint_directory).save(str(output_directory / "tokenizer.json"), pretty=False)
    save_file(tensors, output_directory / "model.safetensors")


def read_dequantized_weights(output_directory: Path) -> dict[str, Tensor]:
    tensors = load_file(output_directory / "model.safetensors")
    for name in [name for name, tensor in tensors.items() if tensor.dtype == torch.int8]:
        tensors[name] = tensors[name] * tensors.pop(f"{name}_scale")[:, None]
    return tensors
