import { copyFileSync } from 'node:fs'
import { openDatabase } from '../../main/core/sqlite'
import { range } from '../../main/engine/collections'
import { hashText, seededRandom } from '../../main/engine/random'
import { mekikiJson } from '../support/cli'
import { toJsonLines } from '../support/scratch'
import { type Bench, timeMekiki, timePython } from './measure'

const VERBS = ['与える', '受ける', '行う', '図る', '進める']
const FORMS = ['する', 'される', 'させる', 'できる']

/** Made-up answers that are right 9 times in 10. */
function answersOf(annotator: string, size: number) {
  const [truth, slip] = [seededRandom(0), seededRandom(annotator.charCodeAt(0))]
  return range(size).map((index) => ({
    n: `名詞${Math.floor(index / 20)}`,
    c: 'を',
    v: VERBS[Math.floor(index / 4) % 5],
    form: FORMS[index % 4],
    verdict: truth() < 0.3 === slip() < 0.9 ? 'yes' : 'no',
    annotator,
  }))
}

function measure({ scratch, report }: Bench, size: number) {
  const path = (name: string) => scratch.path(`${size}-${name}`)
  const project = path('study.mekiki')
  const time = (work: string, args: string[], peer?) =>
    report({ work: `${work}, ${size} items by 2 people`, mekiki: timeMekiki(args), peer })
  time('guidelines set', ['guidelines', 'set', project, scratch.write('guidelines.txt', 'Judge by meaning.')])
  const answers = ['A', 'B'].map((annotator) => {
    const [copy, lines] = [path(`${annotator}.mekiki`), toJsonLines(answersOf(annotator, size))]
    const file = scratch.write(`${size}-${annotator}.jsonl`, lines)
    copyFileSync(project, copy)
    mekikiJson(['judgments', 'add', copy, file, '--annotator', annotator])
    return { copy, file, lines }
  })
  const exported = scratch.write('both.jsonl', answers.map(({ lines }) => lines).join(''))
  time('merge', ['merge', project, ...answers.map(({ copy }) => copy)])
  time('merge again', ['merge', project, ...answers.map(({ copy }) => copy)])
  time('agreement', ['agreement', project])
  time(
    'agreement by pattern',
    ['agreement', project, '--by', 'group'],
    timePython('pandas, scikit-learn', 'agreement.py', [exported]),
  )
  const rulings = mekikiJson(['adjudicate', 'list', project]).map((row) => ({ ...row, verdict: 'yes' }))
  const commands = {
    'guidelines show': [],
    'guidelines list': [],
    'adjudicate list': [],
    'adjudicate conflicts': [],
    'adjudicate add': [scratch.write('rulings.jsonl', toJsonLines(rulings)), '--annotator', 'C'],
    'gold freeze': ['v1'],
    'gold list': [],
    'gold show': [],
    'score add': [answers[0].file, '--name', 'A'],
    'score list': [],
    'score compare': ['mekiki', 'A'],
  }
  for (const [name, rest] of Object.entries(commands)) time(name, [...name.split(' '), project, ...rest])
  time('publish', ['publish', project, path('report')])
  time('export', ['export', project, path('votes.jsonl'), '--format', 'prodigy', '--answers', 'votes'])
  time('import', ['import', path('other.mekiki'), path('votes.jsonl'), '--format', 'prodigy'])
}

/** Made-up candidates of two systems, with three questions about each. */
function addPairs(scratch: Bench['scratch'], project: string, size: number) {
  const questions = ['meaning', 'fluency', 'simplicity'].map((name) => ({
    name,
    prompt: name,
    type: 'scale',
    min: 1,
    max: 4,
  }))
  const rows = range(size).map((index) => ({
    system: `system-${index % 2}`,
    source: `委員会は第${index >> 1}回の会議を来週の火曜日まで延期することを全員一致で決定した。`,
    candidate: `委員会はみんなの賛成で、会議${index}を来週の火曜日に延ばすと決めた。`,
  }))
  mekikiJson(['questions', 'set', project, '-'], JSON.stringify(questions))
  mekikiJson(['pairs', 'add', project, scratch.write('pairs.jsonl', toJsonLines(rows))])
}

function assignPairs({ scratch, report }: Bench, size: number) {
  const project = scratch.path(`${size}-pairs.mekiki`)
  addPairs(scratch, project, size)
  const args = [
    'assign',
    project,
    'A',
    'B',
    'C',
    '--queue',
    'pairs',
    '--overlap',
    '0.1',
    '--out',
    scratch.path(`${size}-out`),
  ]
  report({
    work: `assign, ${size} pairs with 3 questions to 3 people, a tenth shared`,
    mekiki: timeMekiki(args),
  })
}

const CROWD = range(30).map((index) => `rater-${index + 1}`)

/** One round with 30 people, three of whom rate each pair. */
function crowd({ scratch, report }: Bench, size: number) {
  const path = (name: string) => scratch.path(`crowd-${size}-${name}`)
  const project = path('study.mekiki')
  const time = (command: string, ...rest: string[]) =>
    report({
      work: `${command}, ${size} pairs with 3 questions, each to 3 of 30 people`,
      mekiki: timeMekiki([...command.split(' '), project, ...rest]),
    })
  addPairs(scratch, project, size)
  time('assign', ...CROWD, '--queue', 'pairs', '--copies', '3', '--out', path('out'))
  const files = CROWD.map((annotator, seed) => {
    const file = path(`out/round-1-${annotator}.mekiki`)
    const slip = seededRandom(seed)
    const owed = openDatabase(file)
    const rows = owed
      .prepare('SELECT kind, key FROM items')
      .all()
      .map(({ kind, key }) => ({
        kind,
        key,
        annotator,
        verdict: 1 + ((hashText(kind + key) + Number(slip() < 0.2)) % 4),
      }))
    owed.close()
    mekikiJson(['judgments', 'add', file, scratch.write('ratings.jsonl', toJsonLines(rows))])
    return file
  })
  time('merge', ...files)
  time('agreement')
  time('annotators list')
  time('gold freeze', 'v1', '--every-question')
  time('publish', path('report'))
}

export default (bench: Bench) => {
  for (const size of [3000, 30_000]) crowd(bench, size)
  assignPairs(bench, bench.full ? 100_000 : 10_000)
  for (const size of bench.full ? [2000, 20_000, 200_000] : [2000, 20_000]) measure(bench, size)
}
