"""What Python's transformers makes of a few texts, for encoder-parity.ts, which says how to run it.

    python encoder_reference.py CHECKPOINT FOLDER

Reads FOLDER/request.json. Writes reference.json there, and a checkpoint that has the gradients for its weights.
"""

import json
import sys
from pathlib import Path

import torch
from transformers import AutoModel, AutoTokenizer

checkpoint, folder = sys.argv[1], Path(sys.argv[2])
request = json.loads((folder / "request.json").read_text(encoding="utf8"))
tokenizer = AutoTokenizer.from_pretrained(checkpoint)
encoder = AutoModel.from_pretrained(checkpoint).double().eval()
batch = tokenizer(request["texts"], padding=True, truncation=True, max_length=request["maxTokens"], return_tensors="pt")
real = batch.attention_mask.bool()
states = encoder(input_ids=batch.input_ids, attention_mask=batch.attention_mask).last_hidden_state

# [width + 1, classes], with the bias last.
head = torch.tensor(request["head"], dtype=torch.double).view(states.shape[-1] + 1, -1).requires_grad_()
logits = (states * real[..., None]).sum(1) / real.sum(1, keepdim=True) @ head[:-1] + head[-1]
loss = torch.nn.functional.cross_entropy(logits, torch.tensor(request["labels"]))
loss.backward()

# The lab adds the first token type to every position, and trains only that sum.
for name, weight in encoder.named_parameters():
    if weight.grad is None or "token_type" in name:
        weight.grad = torch.zeros_like(weight)
torch.nn.utils.clip_grad_norm_([head, *encoder.parameters()], 1.0)

reference = {"states": states[real].flatten().tolist(), "loss": loss.item(), "head": head.grad.flatten().tolist()}
(folder / "reference.json").write_text(json.dumps(reference))
for weight in encoder.parameters():
    weight.data = weight.grad
encoder.float().save_pretrained(folder)
tokenizer.save_pretrained(folder)
