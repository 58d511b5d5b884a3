// Pairs and the questions about them, as each tool's tasks.

import { UNSURE } from '../../engine/log/derive'
import { escapeMarkup } from '../markup'
import type { JsonRecord } from '../table/table'
import { doccanoFiles } from './doccano'
import { type ExportFormat, jsonLines, OWN_TASK, PAIR_KEY, PAIR_QUESTIONS, type WrittenFiles } from './task'

export interface TaskQuestion {
  /** Names this version of the question in a task's metadata. */
  id: string
  name: string
  prompt: string
  /** A typed correction has only the choices that stand for having typed none. */
  type: 'one' | 'several' | 'text'
  choices: { name: string; description?: string }[]
}

export interface PairTask {
  key: string
  /** What is shown, in order, by the names of `CAPTIONS`. */
  texts: Partial<Record<keyof typeof CAPTIONS, string>>
  /** Empty in a blind export. */
  meta: JsonRecord
  /** Each person's choices or text, by the question's id. Labels name no one. */
  answers: { annotator?: string; values: Map<string, string[]> }[]
}

const CAPTIONS = {
  context: 'Context',
  source: 'Source',
  candidate: 'Candidate',
  candidate_a: 'A',
  candidate_b: 'B',
  reference: 'Reference',
}

/** Gives the files for tasks that are all asked these questions. */
type Writer = (tasks: readonly PairTask[], questions: TaskQuestion[], path: string) => WrittenFiles

const ownMeta = ({ key, meta }: PairTask, questions: TaskQuestion[]): JsonRecord => ({
  ...meta,
  [OWN_TASK]: 'pairs',
  [PAIR_KEY]: key,
  [PAIR_QUESTIONS]: questions.map(({ id }) => id).join(' '),
})

const asOneText = ({ texts }: PairTask, prompts: string[]) =>
  [
    ...Object.entries(texts).map(([name, text]) => `${CAPTIONS[name as keyof typeof CAPTIONS]}: ${text}`),
    ...prompts,
  ].join('\n\n')

const described = ({ name, description }: TaskQuestion['choices'][number]) =>
  description ? `${name}: ${description}` : name

/** Of a typed correction's values: the text, and the choice that stands for none. */
const splitTyped = ({ choices }: TaskQuestion, values: string[] = []) => ({
  text: values.filter((value) => !choices.some(({ name }) => name === value)),
  chosen: values.filter((value) => choices.some(({ name }) => name === value)),
})

// Label Studio

const TAKEN_NAMES = [
  ...Object.keys(CAPTIONS),
  'id',
  'system',
  'annotator',
  'agreement',
  'created_at',
  'updated_at',
  'lead_time',
  'annotation_id',
]

/** The names of a question's controls. A flat export has them beside the data's, so they must differ from those. */
export function controlsOf({ id, name }: TaskQuestion) {
  const main =
    /^[\p{L}\p{N}_]+$/u.test(name) && !TAKEN_NAMES.includes(name) && !name.startsWith(OWN_TASK)
      ? name
      : `question_${id}`
  return { main, untyped: `${main}-untyped` }
}

/** Label Studio would take $name for a field of the task. */
const shown = (text: string) => escapeMarkup(text.replaceAll('$', '＄'))

function configOf(fields: string[], questions: TaskQuestion[]): string {
  const choices = (name: string, { type, choices: all }: TaskQuestion) => [
    `<Choices name="${name}" toName="source" choice="${type === 'several' ? 'multiple' : 'single-radio'}">`,
    ...all.map(
      (choice) => `  <Choice value="${shown(described(choice))}" alias="${escapeMarkup(choice.name)}"/>`,
    ),
    '</Choices>',
  ]
  const lines = [
    ...Object.entries(CAPTIONS)
      .filter(([name]) => fields.includes(name))
      .flatMap(([name, caption]) => [
        `<Header value="${caption}" size="6"/>`,
        `<Text name="${name}" value="$${name}"/>`,
      ]),
    ...questions.flatMap((question) => {
      const { main, untyped } = controlsOf(question)
      const typing = `<TextArea name="${main}" toName="source" rows="3" maxSubmissions="1" editable="true"/>`
      return [
        `<Header value="${shown(question.prompt)}"/>`,
        ...(question.type === 'text' ? [typing, ...choices(untyped, question)] : choices(main, question)),
      ]
    }),
  ]
  return `<View>\n${lines.map((line) => `  ${line}\n`).join('')}</View>\n`
}

function resultsOf(question: TaskQuestion, values?: string[]) {
  if (!values) return []
  const { main, untyped } = controlsOf(question)
  const choices = (name: string) => ({
    from_name: name,
    to_name: 'source',
    type: 'choices',
    value: { choices: values },
  })
  if (question.type !== 'text') return [choices(main)]
  const { text } = splitTyped(question, values)
  return [
    text.length > 0
      ? { from_name: main, to_name: 'source', type: 'textarea', value: { text } }
      : choices(untyped),
  ]
}

const labelStudio: Writer = (tasks, questions) => {
  const fields = [...new Set(tasks.flatMap(({ texts }) => Object.keys(texts)))]
  const records = tasks.map((task) => ({
    // A task that lacks a field of the configuration is refused.
    data: {
      ...Object.fromEntries(fields.map((name) => [name, ''])),
      ...task.texts,
      ...ownMeta(task, questions),
      mekiki_id: task.meta.id,
    },
    annotations: task.answers.map(({ annotator, values }) => ({
      completed_by: annotator === undefined ? null : { email: annotator },
      was_cancelled: false,
      result: questions.flatMap((question) => resultsOf(question, values.get(question.id))),
    })),
  }))
  return {
    '': `[\n${records.map((record) => JSON.stringify(record)).join(',\n')}\n]\n`,
    '.config.xml': configOf(fields, questions),
  }
}

// doccano

const LONGEST_LABEL = 100

/** A project has one set of labels, so each names its question. A CSV export joins them with #. */
export function doccanoLabel(question: TaskQuestion, choice: string): string {
  const label = `${question.name}: ${choice}`.replaceAll('#', '＃')
  if (label.length <= LONGEST_LABEL) return label
  const place = question.choices.findIndex(({ name }) => name === choice) + 1
  return `${Array.from(label)
    .slice(0, LONGEST_LABEL - 6)
    .join('')}…${place}`
}

const doccano: Writer = (tasks, questions, path) => {
  const prompts = questions.map(({ name, prompt, choices }) =>
    [`${name}: ${prompt}`, ...choices.filter(({ description }) => description).map(described)].join('\n'),
  )
  const labelsOf = (question: TaskQuestion, values: string[] = []) =>
    question.type === 'text' ? values : values.map((value) => doccanoLabel(question, value))
  const rows = tasks.flatMap((task) =>
    (task.answers.length > 0 ? task.answers : [undefined]).map((given) => ({
      user: given?.annotator,
      record: {
        ...ownMeta(task, questions),
        text: asOneText(task, prompts),
        label: questions.flatMap((question) => labelsOf(question, given?.values.get(question.id))),
      },
    })),
  )
  const labels = questions
    .flatMap((question) =>
      labelsOf(
        question,
        question.choices.map(({ name }) => name),
      ),
    )
    .map((text) => ({ text }))
  return {
    ...doccanoFiles(rows, path),
    ...(questions[0]!.type !== 'text' && { '.labels.json': `${JSON.stringify(labels, null, 2)}\n` }),
  }
}

// Prodigy

function prodigyTask(task: PairTask, question: TaskQuestion, given?: PairTask['answers'][number]) {
  const values = given?.values.get(question.id)
  // With the prompt in the text, Prodigy does not take the questions about one pair for duplicates.
  const text = asOneText(task, [question.prompt])
  const common = { text, meta: ownMeta(task, [question]), _annotator_id: given?.annotator }
  if (question.type === 'text') {
    const typed = splitTyped(question, values).text[0] ?? ''
    return {
      ...common,
      field_label: text,
      field_rows: 3,
      user_input: values && typed,
      answer: values && (values[0] === UNSURE ? 'ignore' : 'accept'),
    }
  }
  return {
    ...common,
    options: question.choices.map((choice) => ({ id: choice.name, text: described(choice) })),
    config: { choice_style: question.type === 'several' ? 'multiple' : 'single' },
    accept: values,
    answer: values && 'accept',
  }
}

const prodigy: Writer = (tasks, questions) => ({
  '': jsonLines(
    tasks.flatMap((task) =>
      questions.flatMap((question) => {
        const answered = task.answers.filter(({ values }) => values.has(question.id))
        return (answered.length > 0 ? answered : [undefined]).map((given) =>
          prodigyTask(task, question, given),
        )
      }),
    ),
  ),
})

/** Only Label Studio can ask for typed text and for choices in one project. */
export const PAIR_WRITERS: Partial<Record<ExportFormat, { write: Writer; typesApart: boolean }>> = {
  'label-studio': { write: labelStudio, typesApart: false },
  doccano: { write: doccano, typesApart: true },
  prodigy: { write: prodigy, typesApart: true },
}
