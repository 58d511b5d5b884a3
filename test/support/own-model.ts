import { range } from '../../main/engine/collections'
import { seededRandom } from '../../main/engine/random'

export const CLASSES = ['a', 'b', 'c']

/** Texts that say nothing of their labels, beside a model that knows the truth of most. Every twelfth label is wrong. */
export function modelledRows(count: number, domain = 'news', seed = 0) {
  const random = seededRandom(seed)
  return range(count).map((at) => {
    const truth = Math.floor(random() * 3)
    const sureness = 0.6 + 0.38 * random()
    return {
      id: `${domain}${at}`,
      domain,
      text: `${domain}の${at}番目の文です。`,
      label: CLASSES[at % 12 === 5 ? (truth + 1 + (at % 5 === 0 ? 1 : 0)) % 3 : truth],
      truth: CLASSES[truth],
      chances: CLASSES.map((_, k) => (k === truth ? sureness : (1 - sureness) / 2)),
      vector: range(10).map((k) => 5 + Number(k === truth) + 0.3 * random()),
    }
  })
}

export const instanceOf = ({ id, domain, text, label }) => ({ id, domain, text, label })
