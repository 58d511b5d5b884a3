import { z } from 'zod'
import {
  isParaphraseTask,
  jsonLines,
  type OfferedTask,
  onlyChoice,
  readJsonTasks,
  type Task,
  type TaskAnswer,
  type TaskFormat,
} from './task'

/** A paraphrase is Prodigy's own kind of question: accept, reject or ignore. */
const VERDICTS = { accept: 'yes', reject: 'no', ignore: 'unsure' }

const name = z.union([z.string(), z.number()])
const schema = z.object({
  text: z.string(),
  label: name.nullish(),
  accept: z.array(name).nullish(),
  answer: z.enum(['accept', 'reject', 'ignore']).nullish(),
  meta: z.record(z.string(), z.json()).default({}),
  spans: z.array(z.object({ start: z.int(), end: z.int(), label: name.nullish() })).nullish(),
  _annotator_id: z.string().nullish(),
  _session_id: z.string().nullish(),
})

function tasksOf(record: z.output<typeof schema>): Task[] {
  const { text, meta, answer } = record
  const annotator = record._annotator_id ?? record._session_id ?? undefined
  if (isParaphraseTask(record))
    return [{ text, meta, answers: answer ? [{ annotator, choice: VERDICTS[answer] }] : [] }]
  // A rejected label is not an example of it, and tells nothing of the right one.
  const answersOf = (choice?: string | number | null) =>
    choice === undefined || choice === null || (answer ?? 'accept') !== 'accept'
      ? []
      : [{ annotator, choice: String(choice) }]
  const choice = onlyChoice(record.accept ?? []) ?? record.label ?? undefined
  const spans = record.spans ?? []
  // Beside a label for the whole task, several spans are only highlights.
  if (spans.length === 0 || (choice !== undefined && spans.length > 1))
    return [{ text, meta, answers: answersOf(choice) }]
  return spans.map(({ start, end, label }) => ({
    text,
    span: { start, end },
    meta,
    answers: answersOf(choice ?? label),
  }))
}

function recordOf(task: OfferedTask, given?: TaskAnswer) {
  const { text, meta, span, choices } = task
  const common = { text, meta, _annotator_id: given?.annotator }
  if (isParaphraseTask(task)) {
    const answer = Object.entries(VERDICTS).find(([, verdict]) => verdict === given?.choice)?.[0]
    return { ...common, label: 'SYNONYMOUS', answer }
  }
  const options = choices.map((choice) => ({ id: choice, text: choice }))
  return {
    ...common,
    spans: span && [span],
    options,
    accept: given && [given.choice],
    answer: given && 'accept',
  }
}

export const prodigy: TaskFormat = {
  read: (path, { encoding }) => readJsonTasks(path, { tool: 'Prodigy', schema, encoding }, tasksOf),
  write: (tasks) => ({
    '': jsonLines(
      tasks.flatMap((task) =>
        task.answers.length === 0 ? [recordOf(task)] : task.answers.map((given) => recordOf(task, given)),
      ),
    ),
  }),
}
