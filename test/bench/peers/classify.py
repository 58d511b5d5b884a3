"""scikit-learn and cleanlab doing the work of `compare`, `misleading` and `suspects`.

usage: classify.py WORK INSTANCES [SOURCE_DOMAIN TARGET_DOMAIN]

It is a whole command on Japanese JSONL: MeCab analyses the texts, the features are e0-e6, and the words are
shared among the cores, as Mekiki shares them. It prints a line for each word.
"""

import json
import multiprocessing
import os
import subprocess
import sys
from collections import defaultdict
from functools import cache
from itertools import islice, permutations

# One BLAS thread for each process is the fastest for matrices this small.
os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"

import numpy as np
from scipy.linalg import cho_factor, cho_solve
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.svm import SVC

WORK, INSTANCES, *DOMAINS = sys.argv[1:]
LAMBDAS = 10.0 ** np.arange(-3, 5)
FOLDS = 5
CONTENT = {"名詞", "動詞", "形容詞", "副詞", "連体詞", "接続詞", "感動詞"}

if WORK == "suspects":
    from cleanlab.rank import get_label_quality_scores
    from sklearn.model_selection import KFold, cross_val_predict


def svm(kernel, labels, to_target, weights=None):
    if len(set(labels)) == 1:
        return np.full(len(to_target), labels[0])
    return SVC(kernel="precomputed").fit(kernel, labels, weights).predict(to_target)


def maxent(source, labels, target, weights=None):
    if len(set(labels)) == 1:
        return np.full(target.shape[0], labels[0])
    return LogisticRegression(max_iter=1000).fit(source, labels, weights).predict(target)


def ulsif(bases):
    """The ratios of the source, with the basis and lambda of the least 5-fold loss."""

    def alphas(moment, mean, penalty):
        factor = cho_factor(moment + penalty * np.eye(len(mean)), check_finite=False)
        return np.maximum(0, cho_solve(factor, mean, check_finite=False))

    best = (np.inf, None, None, None)
    for source, target in bases:
        losses = np.zeros(len(LAMBDAS))
        for fold in range(FOLDS):
            held, held_target = np.arange(len(source)) % FOLDS == fold, np.arange(len(target)) % FOLDS == fold
            kept = source[~held]
            moment, mean = kept.T @ kept / len(kept), target[~held_target].mean(0)
            fits = np.column_stack([alphas(moment, mean, penalty) for penalty in LAMBDAS])
            losses += ((source[held] @ fits) ** 2).mean(0) / 2 - (target[held_target] @ fits).mean(0)
        if losses.min() < best[0]:
            best = (losses.min(), source, target, LAMBDAS[losses.argmin()])
    _, source, target, penalty = best
    return source @ alphas(source.T @ source / len(source), target.mean(0), penalty)


def three_level(ratios):
    z = (ratios - ratios.mean()) / (ratios.std() or 1)
    return np.where(z > 0.84, 2.1, np.where(z < -0.84, 0.1, 1.1))


def compare(matrix, labels, domains):
    kernel = (matrix @ matrix.T).toarray()
    lengths = kernel.diagonal()
    random = np.random.default_rng(0)
    cells = []
    for pair in permutations(sorted(set(domains)), 2):
        s, t = (random.permutation(np.flatnonzero(domains == domain)) for domain in pair)
        distances = lengths[:, None] + lengths[t[:100]] - 2 * kernel[:, t[:100]]
        median = np.sqrt(np.median(distances[s]))
        gaussians = (np.exp(-distances / (width * median) ** 2) for width in (0.25, 0.5, 1, 2, 4))
        gaussian = ulsif((values[s], values[t]) for values in gaussians)
        linear = ulsif([(kernel[np.ix_(s, t)], kernel[np.ix_(t, t)])])
        weights = {"Base": None, "Mtd-G": gaussian, "Mtd-L": linear}
        weights |= {"Ours-G": three_level(gaussian), "Ours-L": three_level(linear)}
        used = np.unique(matrix[s].indices)
        source, target = matrix[s][:, used], matrix[t][:, used]
        within, across = kernel[np.ix_(s, s)], kernel[np.ix_(t, s)]
        cell = {}
        for name, weight in weights.items():
            costs = weight * 100 if name.startswith("Mtd") else weight
            cell[f"{name}-M"] = np.mean(maxent(source, labels[s], target, weight) == labels[t])
            cell[f"{name}-S"] = np.mean(svm(within, labels[s], across, costs) == labels[t])
        cells.append(cell)
    return cells


def misleading(matrix, labels, domains):
    s, t = (np.flatnonzero(domains == domain) for domain in DOMAINS)
    within, across = (matrix[s] @ matrix[s].T).toarray(), (matrix[t] @ matrix[s].T).toarray()

    def right(kept):
        return int(np.sum(svm(within[np.ix_(kept, kept)], labels[s][kept], across[:, kept]) == labels[t]))

    rows = np.arange(len(s))
    base = right(rows)
    return [right(np.delete(rows, row)) - base for row in rows]


def suspects(matrix, labels, _domains):
    folds = KFold(FOLDS, shuffle=True, random_state=0)
    chances = cross_val_predict(LogisticRegression(max_iter=1000), matrix, labels, cv=folds, method="predict_proba")
    return (1 - get_label_quality_scores(labels, chances)).tolist()


def tokens_of(texts):
    """For each text, its tokens as (start, end, surface, part of speech). White space is skipped."""
    lines = "".join(text.replace("\n", " ") + "\n" for text in texts)
    form = "%m\\t%f[0],%F-[1]\\n"
    command = ["mecab", "-b", "1000000", "-F", form, "-U", form]
    output = subprocess.run(command, input=lines, capture_output=True, text=True, check=True).stdout
    for text, block in zip(texts, output.split("EOS\n")):
        tokens, end = [], 0
        for line in block.split("\n")[:-1]:
            surface, pos = line.split("\t")
            start = text.index(surface, end)
            end = start + len(surface)
            tokens.append((start, end, surface, pos))
        yield tokens


@cache
def is_content(pos):
    major, minor = pos.split(",")
    return major in CONTENT and minor not in ("非自立", "接尾")


def features_of(instance, tokens):
    before = [token for token in tokens if token[1] <= instance["start"]][::-1]
    after = [token for token in tokens if token[0] >= instance["end"]]
    inside = tokens[len(before) : len(tokens) - len(after)]
    features = {"e0" + "".join(token[2] for token in inside): 1, "e1" + "+".join(token[3] for token in inside): 1}
    for names, side in ((("e2", "e3"), before), (("e4", "e5"), after)):
        features.update((name + value, 1) for name, value in zip(names, side[0][2:] if side else ("", "")))
        features.update(("e6" + token[2], 1) for token in islice((t for t in side if is_content(t[3])), 3))
    return features


def run(instances):
    analyses = tokens_of([instance["text"] for instance in instances])
    matrix = DictVectorizer().fit_transform(map(features_of, instances, analyses))
    labels = np.unique([instance["label"] for instance in instances], return_inverse=True)[1]
    work = {"compare": compare, "misleading": misleading, "suspects": suspects}[WORK]
    return work(matrix, labels, np.array([instance["domain"] for instance in instances]))


if __name__ == "__main__":
    words = defaultdict(list)
    with open(INSTANCES, encoding="utf-8") as lines:
        for instance in map(json.loads, lines):
            if not DOMAINS or instance["domain"] in DOMAINS:
                words[instance["word"]].append(instance)
    with multiprocessing.get_context("fork").Pool() as pool:
        for result in pool.imap(run, words.values()):
            print(json.dumps(result))
