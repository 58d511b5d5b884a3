"""Cohen's kappa overall and by pattern, from two annotators' exported judgments. No intervals."""
import sys

import pandas as pd
from sklearn.metrics import cohen_kappa_score

answers = pd.read_json(sys.argv[1], lines=True)
wide = answers.pivot(index=["c", "v", "n", "form"], columns="annotator", values="verdict").dropna()
print(cohen_kappa_score(wide["A"], wide["B"]))
for pattern, own in wide.groupby(level=["c", "v"]):
    print(*pattern, cohen_kappa_score(own["A"], own["B"]))
