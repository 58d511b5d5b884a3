import { readFileSync, writeFileSync } from 'node:fs'
import { join, parse } from 'node:path'
import { strToU8, unzipSync, zipSync } from 'fflate'
import { z } from 'zod'
import { groupBy } from '../../engine/collections'
import { UserError } from '../../engine/user-error'
import { withTemporaryFolder } from '../temporary-files'
import {
  jsonLines,
  metaWithSpan,
  onlyChoice,
  readJsonTasks,
  type ReadTasks,
  spanIn,
  type Task,
  type TaskFormat,
} from './task'

/** In an export's zip, the file of a project whose annotators share their work. */
const EVERYONE = 'all'
const MAX_UNPACKED_BYTES = 500_000_000

const name = z.union([z.string(), z.number()])
const labels = z
  .union([name.transform((one) => [one]), z.array(name), z.array(z.tuple([z.int(), z.int(), name]))])
  .nullish()
const schema = z.object({ text: z.string(), label: labels, labels }).catchall(z.json())

function tasksOf(
  { text, label, labels: older, Comments: _comments, ...meta }: z.output<typeof schema>,
  annotator?: string,
): Task[] {
  const given: (string | number | [number, number, string | number])[] = label ?? older ?? []
  const spans = given.filter((each) => Array.isArray(each))
  if (spans.length > 0) {
    return spans.map(([start, end, choice]) => ({
      text,
      span: { start, end },
      meta,
      answers: [{ annotator, choice: String(choice) }],
    }))
  }
  const choice = onlyChoice(given.filter((each): each is string | number => each !== ''))
  return [{ text, span: spanIn(meta), meta, answers: choice === undefined ? [] : [{ annotator, choice }] }]
}

const readLines = (path: string, encoding?: string, annotator?: string) =>
  readJsonTasks(path, { tool: 'doccano', schema, encoding }, (record) => tasksOf(record, annotator))

function unzipped(path: string): [string, Uint8Array][] {
  const bytes = readFileSync(path)
  let total = 0
  try {
    const files = unzipSync(bytes, {
      filter(file) {
        if ((total += file.originalSize) > MAX_UNPACKED_BYTES) throw new RangeError()
        return /(^|\/)[^./][^/]*\.jsonl?$/.test(file.name)
      },
    })
    if (Object.keys(files).length > 0) return Object.entries(files)
  } catch {
    // The message below covers every way in which a zip can be unusable.
  }
  throw new UserError(
    'this is not a zip of JSONL files, at most 500 MB unpacked, as doccano exports',
    'doccano が書き出す形式 (JSONL を収めた、展開後 500 MB までの zip) ではありません',
  ).at(path)
}

/** The annotator is in each file's name. */
const readZip = (path: string, encoding?: string) =>
  withTemporaryFolder(async (folder) => {
    const parts: ReadTasks[] = []
    for (const [entry, bytes] of unzipped(path)) {
      const [copy, user] = [join(folder, 'entry.jsonl'), parse(entry).name]
      writeFileSync(copy, bytes)
      const { tasks, rejected } = await readLines(copy, encoding, user === EVERYONE ? undefined : user)
      const placed = rejected.map(({ line, cause }) => ({
        line,
        cause: { en: `${entry}: ${cause.en}`, ja: `${entry}: ${cause.ja}` },
      }))
      parts.push({ tasks, rejected: placed })
    }
    return { tasks: parts.flatMap(({ tasks }) => tasks), rejected: parts.flatMap(({ rejected }) => rejected) }
  })

const isZip = (path: string) => /\.zip$/i.test(path)

function recordOf(task: Task, choice?: string) {
  const label = choice === undefined ? [] : [task.span ? [task.span.start, task.span.end, choice] : choice]
  return { ...metaWithSpan(task), text: task.text, label }
}

export const doccano: TaskFormat = {
  read: (path, { encoding }) => (isZip(path) ? readZip : readLines)(path, encoding),
  write(tasks, path) {
    const rows = tasks.flatMap((task) =>
      task.answers.length === 0
        ? [{ user: EVERYONE, record: recordOf(task) }]
        : task.answers.map(({ annotator = EVERYONE, choice }) => ({
            user: annotator,
            record: recordOf(task, choice),
          })),
    )
    const files = [...groupBy(rows, ({ user }) => user)].map(([user, own]) => ({
      user,
      text: jsonLines(own.map(({ record }) => record)),
    }))
    if (isZip(path)) {
      return {
        '': zipSync(
          Object.fromEntries(
            files.map(({ user, text }) => [`${user.replace(/[\\/]|^\./g, '_')}.jsonl`, strToU8(text)]),
          ),
        ),
      }
    }
    if (files.every(({ user }) => user === EVERYONE)) return { '': files[0]?.text ?? '' }
    throw new UserError(
      'doccano keeps a file for each annotator; end the name with .zip',
      'doccano では判定者ごとにファイルを分けます。ファイル名の末尾を .zip にしてください',
    ).at(path)
  },
}
