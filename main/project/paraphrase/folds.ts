import { range } from '../../engine/collections'
import { candidateKey } from '../../engine/paraphrase/items'
import { type Fold, goldOf, sampleByCandidate } from '../../engine/paraphrase/study/gold'
import { UserError } from '../../engine/user-error'
import type { Project } from '../project'
import { findGold } from '../team/gold'
import { allLabels, frozenLabels, testItems } from './labels'
import type { GoldSource, GoldSummary, StudyInput } from './studies'

const FOLDS = 5
/** A larger gold is sampled; the interval of F is then about ±0.01. */
const MAX_GOLD_ITEMS = 20_000

const noGold = (source: GoldSource) =>
  source === 'test'
    ? new UserError(
        'no item of a test sample has a yes or no yet; draw a test sample and judge it, or use all judgments',
        'テストサンプルの判定がまだありません。テストサンプルを抽出して判定するか、すべての判定を使ってください',
      )
    : new UserError(
        'no paraphrase has a yes or no yet; judge some first',
        '言い換えの判定がまだありません。先に判定してください',
      )

/** Splits the labels so that nothing is scored on a candidate it learned from. By default the gold is the test samples', if any is judged. */
export function goldFolds(
  project: Project,
  { gold: wanted, frozen: name, seed = 0 }: Omit<StudyInput, 'project'>,
) {
  const { test, training } = allLabels(project)
  const frozen = name === undefined ? undefined : findGold(project, name)
  const labels = frozen ? frozenLabels(project, frozen.id) : { test, training }
  const tested = goldOf(labels.test, testItems(project))
  const source = wanted ?? (tested.length > 0 ? 'test' : 'all')
  const available = source === 'test' ? tested : [...tested, ...goldOf(labels.training)]
  if (available.length === 0) throw noGold(source).at(project.path)

  const candidates = sampleByCandidate(available, MAX_GOLD_ITEMS, seed)
  const count = source === 'test' ? 1 : Math.min(FOLDS, candidates.length)
  const folds = range(count).map((fold): Fold => {
    const gold = candidates.filter((_, index) => index % count === fold).flat()
    const heldOut = new Set(gold.map(candidateKey))
    return { gold, training: training.filter((label) => !heldOut.has(candidateKey(label))) }
  })
  const items = candidates.flat()
  const gold: GoldSummary = {
    source,
    version: frozen?.name,
    candidates: candidates.length,
    items: items.length,
    positives: items.filter(({ actual }) => actual).length,
    available: available.length,
  }
  return { gold, folds }
}
