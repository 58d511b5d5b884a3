"""scikit-learn and cleanlab doing the work of `compare`, `misleading` and `suspects`.

usage: classify.py WORK FEATURES [SOURCE_DOMAIN TARGET_DOMAIN]

FEATURES has a line for each word with Mekiki's own features e0-e6, so these times leave out the analysis
of the text, which Mekiki's include. Words are shared among the cores, as Mekiki shares them.
"""

import json
import multiprocessing
import os
import sys
from itertools import permutations

# One BLAS thread for each process is the fastest for matrices this small.
os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"

import numpy as np
from scipy.linalg import cho_factor, cho_solve
from scipy.sparse import csr_matrix
from sklearn.linear_model import LogisticRegression
from sklearn.svm import SVC

WORK, FEATURES, *DOMAINS = sys.argv[1:]
LAMBDAS = 10.0 ** np.arange(-3, 5)
FOLDS = 5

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


def run(line):
    word = json.loads(line)
    matrix = csr_matrix((np.ones(len(word["indices"])), word["indices"], word["starts"]))
    labels = np.unique(word["labels"], return_inverse=True)[1]
    work = {"compare": compare, "misleading": misleading, "suspects": suspects}[WORK]
    return work(matrix, labels, np.array(word["domains"]))


if __name__ == "__main__":
    with open(FEATURES) as lines, multiprocessing.get_context("fork").Pool() as pool:
        for result in pool.imap(run, lines):
            print(json.dumps(result))
