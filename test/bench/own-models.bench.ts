import { readdirSync, readFileSync } from 'node:fs'
import { gunzipSync } from 'node:zlib'
import { mean, range } from '../../main/engine/collections'
import { averagePrecision, groupScores } from '../../main/engine/metrics/ranking'
import { seededRandom, shuffled } from '../../main/engine/random'
import { looksInSample, predict, suspects, withModel } from '../../main/library'
import { mekikiJson } from '../support/cli'
import { npyOf } from '../support/npy'
import { toJsonLines } from '../support/scratch'
import { sharedFile } from '../support/shared-data'
import { topicRows } from '../support/topics'
import { type Bench, timeMekiki, timePython } from './measure'

const SHUFFLES = 20

const rowsIn = (path: string) =>
  gunzipSync(readFileSync(path))
    .toString()
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))

/** What a scikit-learn model's outputs are worth, and how often a misuse of them is caught. */
async function useOutputs({ scratch, report }: Bench) {
  const precisions = { 'no model': [], probabilities: [], embeddings: [], predictions: [] }
  const caught = { inSample: [], outOfFold: [], shuffled: [] }
  for (const name of readdirSync(sharedFile('labels')).filter((file) => file.endsWith('.gz'))) {
    const path = sharedFile(`labels/${name}`)
    if (!timePython('scikit-learn', 'own_model.py', [path, scratch.path('model')])) return
    const rows = rowsIn(path)
    const wrong = new Set(rows.filter(({ label, truth }) => label !== truth).map(({ id }) => id))
    const instances = rows.map(({ id, text, label }) => ({ id, text, label }))
    const given = (output: string, own = instances) => withModel(own, scratch.path(`model.${output}.npy`))
    for (const [output, values] of Object.entries(precisions)) {
      const ranked = await suspects(output === 'no model' ? instances : await given(output))
      const scores = Float64Array.from(ranked, ({ score }) => score)
      values.push(
        averagePrecision(
          groupScores(
            scores,
            Uint8Array.from(ranked, ({ id }) => Number(wrong.has(id))),
          ),
        ),
      )
    }
    caught.inSample.push(looksInSample(await given('in-sample')))
    caught.outOfFold.push(looksInSample(await given('probabilities')))
    for (const seed of range(SHUFFLES)) {
      const attempt = given('probabilities', shuffled(instances, seededRandom(seed)))
      caught.shuffled.push(await attempt.then(() => false).catch(() => true))
    }
  }
  for (const [output, values] of Object.entries(precisions)) {
    const each = values.map((value) => value.toFixed(2)).join(', ')
    report({
      work: `suspects with ${output}`,
      note: `mean average precision ${mean(values).toFixed(3)} (${each})`,
    })
  }
  const counted = (flags: boolean[]) => `${flags.filter(Boolean).length} of ${flags.length}`
  report({ work: 'shuffled rows', note: `${counted(caught.shuffled)} refused` })
  report({
    work: 'look in-sample',
    note: `${counted(caught.inSample)} that are, ${counted(caught.outOfFold)} that are not`,
  })
}

/** JSTS's similarities, cut into three classes. */
async function classifyPairs({ report }: Bench) {
  const pairs = shuffled(rowsIn(sharedFile('pairs/jsts.jsonl.gz')), seededRandom(0)).map((row) => ({
    id: row.id,
    text: row.source,
    text2: row.candidate,
    label: row.score < 2 ? 'low' : row.score < 3.3 ? 'middle' : 'high',
  }))
  const joined = pairs.map(({ text, text2, ...row }) => ({ ...row, text: text + text2 }))
  for (const [work, rows] of Object.entries({ 'two texts': pairs, 'the same, joined into one': joined })) {
    const predicted = await predict(rows.slice(0, 1000), rows.slice(1000))
    const accuracy = mean(predicted.map(({ label }, at) => Number(label === rows[1000 + at].label)))
    report({ work, note: `accuracy ${accuracy.toFixed(3)}` })
  }
}

function timeEmbeddings({ scratch, report }: Bench) {
  const [project, random] = [scratch.path('a.mekiki'), seededRandom(0)]
  const rows = [
    ...topicRows({ count: 8000, domain: 'chat' }),
    ...topicRows({ count: 2000, domain: 'news', seed: 1 }),
  ]
  mekikiJson(['instances', 'add', project, scratch.write('rows.jsonl', toJsonLines(rows))])
  const embeddings = rows.map((_, at) => range(768).map((k) => random() + Number(k % 30 === at % 3)))
  const file = scratch.write('embeddings.npy', npyOf(embeddings))
  report({
    work: 'add 10,000 embeddings of 768 dimensions',
    mekiki: timeMekiki(['models', 'add', project, file]),
  })
  report({ work: 'analyse with them', mekiki: timeMekiki(['instances', 'analyse', project]) })
}

export default async function (bench: Bench) {
  await useOutputs(bench)
  await classifyPairs(bench)
  timeEmbeddings(bench)
}
