"""Prints the seconds that gensim's Word2Vec takes on a file of tokens: time_gensim.py FILE OPTIONS_AS_JSON."""

import json
import sys
import time

from gensim.models import Word2Vec

with open(sys.argv[1], encoding="utf-8") as lines:
    texts = [line.split() for line in lines]
started = time.perf_counter()
Word2Vec(texts, **json.loads(sys.argv[2]))
print(time.perf_counter() - started)
