"""Prints Python transformers' token ids for texts. tokenizer-parity.ts runs it."""

import json
import sys

from transformers import AutoTokenizer

job = json.load(sys.stdin)
tokenizer = AutoTokenizer.from_pretrained(job["checkpoint"])
json.dump([tokenizer(job["texts"], truncation=True, max_length=n)["input_ids"] for n in job["limits"]], sys.stdout)
