"""own_model.py SET.jsonl.gz PREFIX: a TF-IDF logistic regression's outputs, as PREFIX.NAME.npy."""
import sys

import numpy as np
import pandas as pd
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_predict

path, prefix = sys.argv[1:]
rows = pd.read_json(path, lines=True, dtype=str)
characters = dict(analyzer='char', ngram_range=(1, 2)) if '/ja-' in path else {}
features = TfidfVectorizer(min_df=2, sublinear_tf=True, **characters).fit_transform(rows.text)
model = LogisticRegression(C=10, max_iter=200)
folds = StratifiedKFold(5, shuffle=True, random_state=0)
held_out = cross_val_predict(model, features, rows.label, cv=folds, method='predict_proba')
model.fit(features, rows.label)

np.save(f'{prefix}.probabilities.npy', held_out)
np.save(f'{prefix}.in-sample.npy', model.predict_proba(features))
np.save(f'{prefix}.predictions.npy', model.classes_[held_out.argmax(1)].astype(str))
np.save(f'{prefix}.embeddings.npy', TruncatedSVD(100, random_state=0).fit_transform(features))
