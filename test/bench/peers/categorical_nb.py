"""Reads two tables, fits CategoricalNB and prints a log ratio for each scored row, as `mekiki ratio` does.

usage: categorical_nb.py TRAIN LABEL POSITIVE SCORE [BINS]
With BINS every column holds numbers, which are cut into that many bins of equal frequency.
"""
import sys

import numpy as np
import pandas as pd
from sklearn.naive_bayes import CategoricalNB

train_path, label, positive, score_path, *bins = sys.argv[1:]
options = {} if bins else {"dtype": "category", "keep_default_na": False}
train = pd.read_csv(train_path, **options)
scored = pd.read_csv(score_path, **options)
labels = (train.pop(label) == positive).to_numpy()

if bins:
    from sklearn.preprocessing import KBinsDiscretizer

    binner = KBinsDiscretizer(int(bins[0]), encode="ordinal", random_state=0).fit(train)

    def codes(table):
        return binner.transform(table[train.columns])
else:
    known = {name: train[name].cat.categories for name in train}

    def codes(table):
        # Code 0 is a value that training did not have.
        return np.array([table[name].cat.set_categories(values).cat.codes + 1 for name, values in known.items()]).T


model = CategoricalNB(fit_prior=False).fit(codes(train), labels)
joint = model.predict_joint_log_proba(codes(scored))
result = pd.DataFrame({"row": np.arange(1, len(scored) + 1), "log_ratio": joint[:, 1] - joint[:, 0]})
result.to_json(sys.stdout, orient="records", lines=True)
