"""cleanlab doing the work of `suspects` on whole texts, and scikit-learn that of `predict`.

usage: label_issues.py given CSV              scores the labels by the columns p_0, p_1…
       label_issues.py suspects JSONL         scores them by out-of-fold TF-IDF logistic regression, and prints that too
       label_issues.py predict SOURCE TARGET  TF-IDF logistic regression, with C tuned by cross-validation
       label_issues.py svm SOURCE TARGET      TF-IDF and LinearSVC
"""

import sys

import pandas as pd

WORK, *FILES = sys.argv[1:]


def read(path):
    return pd.read_json(path, lines=True, dtype=False)


def vectoriser(texts):
    from sklearn.feature_extraction.text import TfidfVectorizer

    if texts.str.contains("[ぁ-ん]").any():
        return TfidfVectorizer(analyzer="char", ngram_range=(1, 3), min_df=2, sublinear_tf=True)
    return TfidfVectorizer(ngram_range=(1, 2), min_df=2, sublinear_tf=True)


def scores(table, labels, chances):
    from cleanlab.filter import find_label_issues
    from cleanlab.rank import get_label_quality_scores

    flagged = find_label_issues(labels, chances, n_jobs=1)
    return pd.DataFrame({"id": table.id, "score": 1 - get_label_quality_scores(labels, chances), "flagged": flagged})


if WORK == "given":
    table = pd.read_csv(FILES[0])
    result = scores(table, table.label.to_numpy(), table.filter(regex="^p_").to_numpy())
else:
    from sklearn.linear_model import LogisticRegression
    from sklearn.model_selection import GridSearchCV, StratifiedKFold, cross_val_predict
    from sklearn.svm import LinearSVC

    table = read(FILES[0])
    words = vectoriser(table.text)
    matrix = words.fit_transform(table.text)
    folds = StratifiedKFold(5, shuffle=True, random_state=0)
    if WORK == "suspects":
        labels, names = pd.factorize(table.label, sort=True)
        chances = cross_val_predict(LogisticRegression(C=10), matrix, labels, cv=folds, method="predict_proba")
        result = scores(table, labels, chances).join(pd.DataFrame(chances, columns=[f"p_{name}" for name in names]))
    else:
        tuned = GridSearchCV(LogisticRegression(), {"C": [0.1, 1, 10, 100]}, cv=folds)
        model = (LinearSVC() if WORK == "svm" else tuned).fit(matrix, table.label)
        result = pd.DataFrame({"label": model.predict(words.transform(read(FILES[1]).text))})
result.to_json(sys.stdout, orient="records", lines=True)
