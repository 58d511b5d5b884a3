import { range } from '../../main/engine/collections'
import { seededRandom } from '../../main/engine/random'
import { addInstances } from '../../main/features/training/data/add'

const TOPICS = {
  food: '料理 野菜 砂糖 果物 食堂 味噌 弁当 豆腐'.split(' '),
  sport: '試合 選手 野球 優勝 監督 練習 水泳 球場'.split(' '),
  money: '銀行 株価 金利 予算 税金 貯金 投資 為替'.split(' '),
}
const LABELS = Object.keys(TOPICS)
const FILLERS = '春夏秋冬東西南北山川海空町村道橋'

/** Made-up texts whose nouns give their label away. Each domain has its own ending; `wrong` is a share of the labels. */
export function topicRows({ count, domain, seed = 0, wrong = 0, words = 0 }) {
  const random = seededRandom(seed)
  const pick = (items) => items[Math.floor(random() * items.length)]
  return range(count).map((at) => {
    const truth = LABELS[at % LABELS.length]
    const nouns = range(3).map(() => pick(TOPICS[truth]))
    const places = range(4).map(() => pick(FILLERS) + pick(FILLERS))
    const text = `${places.join('と')}で${nouns.join('や')}の話を${domain === 'chat' ? 'したよ' : '発表した'}。`
    const label = random() < wrong ? LABELS[(at + 1) % LABELS.length] : truth
    const start = text.indexOf('の話') + 1
    const span = words > 0 ? { word: `話${Math.floor(random() * words)}`, start, end: start + 1 } : {}
    return { id: `${domain}${at}`, domain, text, label, truth, ...span }
  })
}

export const unlabelled = (rows) => rows.map(({ label: _label, ...row }) => row)

/** Adds rows to an open project as one file. */
export const addRows = (project, rows, domain?: string) =>
  addInstances(project, {
    name: 'rows.jsonl',
    columns: Object.keys(rows[0]),
    records: rows.map((row) => ({ value: row, original: row })),
    domain,
  })
