"""NMF under Kullback-Leibler loss, which maximises the same likelihood as PLSI: FOLDER VERBS CLASSES STEPS."""
import json
import sys
import time

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.decomposition import _nmf, non_negative_factorization

folder = sys.argv[1]
verbs, classes, steps = map(int, sys.argv[2:])
starts, columns = (np.fromfile(f"{folder}/{name}", np.int32) for name in ("rowStarts", "cellVerbs"))
counts = csr_matrix((np.fromfile(f"{folder}/cellCounts", np.float32), columns, starts), (len(starts) - 1, verbs))

# The clock starts at the first update, so that setting up is not counted against the peer.
update_times = []
update_w = _nmf._multiplicative_update_w


def clocks():
    return np.array([time.perf_counter(), time.process_time()])


def timed_update_w(*args, **options):
    update_times.append(clocks())
    return update_w(*args, **options)


_nmf._multiplicative_update_w = timed_update_w
W, H, _ = non_negative_factorization(
    counts, n_components=classes, init="random", solver="mu", beta_loss="kullback-leibler",
    max_iter=steps, tol=0, random_state=0,
)
seconds, cpu_seconds = (clocks() - update_times[0]) / steps

expected = _nmf._special_sparse_dot(W, H, counts).data.astype(np.float64)
total = W.sum(axis=0, dtype=np.float64) @ H.sum(axis=1, dtype=np.float64)
likelihood = np.average(np.log(expected / total), weights=counts.data)
print(json.dumps({"seconds": seconds, "cpuSeconds": cpu_seconds, "logLikelihood": float(likelihood)}))
