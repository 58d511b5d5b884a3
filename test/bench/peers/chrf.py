"""sacreBLEU's default corpus chrF for each system in a file of pairs."""
import json
import sys
from collections import defaultdict

import sacrebleu

systems = defaultdict(list)
for line in open(sys.argv[1], encoding="utf-8"):
    pair = json.loads(line)
    systems[pair["system"]].append(pair)
for system, pairs in systems.items():
    chrf = sacrebleu.corpus_chrf([p["candidate"] for p in pairs], [[p["reference"] for p in pairs]])
    print(json.dumps({"system": system, "chrf": chrf.score}))
