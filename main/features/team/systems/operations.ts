import { answersInRows, refuseContradictions } from '../../../core/answers/read'
import { findGold, goldField, goldLabels } from '../../../core/gold'
import { flag, inputFile, seed, shortText, tableFields } from '../../../core/inputs'
import { job, mutation, type Printer, query } from '../../../core/operation'
import { kindNamed } from '../../../core/review/kinds'
import { kindFields } from '../../../core/review/scope'
import { meaningsOf } from '../../../engine/metrics/meanings'
import { UserError } from '../../../engine/user-error'
import { REPORT_WORDS } from '../publish/tables'
import { numbersInRows, readRowsOf } from '../read-rows'
import { ENGINE, removeSystem, renameSystem, saveSystem, scoredPart, type Scorer, scorerFor } from './systems'

const goldFields = { gold: goldField, ...kindFields }
const scoring = { ...goldFields, seed }

function noteLearning(rows: { learnedFrom: number }[], out: Printer): void {
  const learned = Math.max(0, ...rows.map(({ learnedFrom }) => learnedFrom))
  if (learned > 0) out.note(REPORT_WORDS.en.learned.note(learned))
}

async function printScores(rows: ReturnType<Scorer['score']>[], out: Printer) {
  noteLearning(rows, out)
  await out.rows(
    rows.map(({ scores, ...row }) => ({
      ...row,
      ...Object.fromEntries(scores.map(({ measure, value }) => [measure, value])),
      ...(out.json && {
        intervals: Object.fromEntries(scores.map(({ measure, interval }) => [measure, interval])),
      }),
    })),
  )
  out.explain(meaningsOf(rows.flatMap(({ scores }) => scores.map(({ measure }) => measure))))
}

const systems = {
  add: job({
    title: { en: "Reading a system's output", ja: 'システム出力の読み込み' },
    input: {
      file: inputFile,
      name: shortText.trim().optional().describe("what to call the system (default: the file's name)"),
      replace: flag('replace the system that has this --name'),
      ...scoring,
      ...tableFields,
    },
    async run({ project }, input) {
      const version = findGold(project, input.gold, input)
      const kind = kindNamed(project, version.kind)
      const keys = new Set(goldLabels(project, version.id).map(({ key }) => key))
      const rows = await readRowsOf(project, [kind], input)
      const answers =
        kind.question.type === 'scale'
          ? numbersInRows(project, rows, kind)
          : answersInRows(project, rows, [kind], {
              isWanted: (key) => keys.has(key),
              onUnknown: () => {},
            })
      if (!answers.some(({ item }) => keys.has(item.key))) {
        throw new UserError(
          `none of its rows names an item of the gold version ${version.name}`,
          `正解データ ${version.name} の項目に当たる行がありません`,
        ).at(rows.file)
      }
      refuseContradictions(rows.file, answers)
      const given = answers.map(({ item, verdict, value = null }): [string, string] => [
        item.key,
        scoredPart(kind.question, { verdict, value }),
      ])
      const name = await saveSystem(project, { ...input, kind: kind.name, file: rows.file }, new Map(given))
      return scorerFor(project, version.id, input.seed).score(name)
    },
    command: {
      name: 'score add',
      description:
        "score a system's output and keep it: {n,c,v,form} with synonymous or verdict, {id,label}, {id,score} on a scale, or a .key file",
      arguments: ['file'],
      print: (scores, out) => printScores([scores], out),
    },
  }),
  rename: mutation({
    input: { name: shortText, to: shortText.trim(), ...goldFields },
    run: ({ project }, { name, to, gold, ...choice }) =>
      renameSystem(project, findGold(project, gold, choice).kind, name, to),
    command: { name: 'score rename', description: 'give a system another name', arguments: ['name', 'to'] },
  }),
  remove: mutation({
    input: { name: shortText, ...goldFields },
    run: ({ project }, { name, gold, ...choice }) =>
      removeSystem(project, findGold(project, gold, choice).kind, name),
    command: { name: 'score remove', description: "remove a system's output", arguments: ['name'] },
  }),
  scores: query({
    input: scoring,
    run({ project }, { gold, seed, ...choice }) {
      const { names, score } = scorerFor(project, gold, seed, choice)
      return names.map(score)
    },
    command: {
      name: 'score list',
      hasTable: true,
      description: `score every system; "${ENGINE}" is the engine as it stood before each answer`,
      print: printScores,
    },
  }),
  compare: query({
    input: { first: shortText, second: shortText, ...scoring },
    run: ({ project }, { gold, seed, first, second, ...choice }) =>
      scorerFor(project, gold, seed, choice).compare(first, second),
    command: {
      name: 'score compare',
      hasTable: true,
      description: 'test the difference between two systems, resampling by candidate or word',
      arguments: ['first', 'second'],
      async print(tests, out) {
        noteLearning(tests, out)
        await out.rows(
          tests.map(({ interval, ...test }) => ({
            ...test,
            low: interval?.low ?? null,
            high: interval?.high ?? null,
          })),
        )
        out.explain(meaningsOf([...tests.map(({ measure }) => measure), 'interval', 'p']))
      },
    },
  }),
}

export default { systems }
