import { z } from 'zod'
import {
  metaWithSpan,
  type OfferedTask,
  onlyChoice,
  readJsonTasks,
  spanIn,
  type Task,
  type TaskFormat,
} from './task'

/** Each task brings its own choices, since each word has its own senses. */
const CONFIG = `<View>
  <Text name="text" value="$shown"/>
  <Choices name="answer" toName="text" choice="single" value="$options"/>
</View>
`

const result = z.object({
  value: z
    .object({
      choices: z.array(z.string()),
      labels: z.array(z.string()),
      start: z.unknown(),
      end: z.unknown(),
    })
    .partial()
    .default({}),
})
const annotation = z.object({
  completed_by: z.union([z.number(), z.string(), z.object({ email: z.string() })]).nullish(),
  was_cancelled: z.boolean().nullish(),
  result: z.array(result),
})
const schema = z.object({
  id: z.union([z.number(), z.string()]).nullish(),
  data: z.object({ text: z.string() }).catchall(z.json()),
  annotations: z.array(annotation).default([]),
})

function annotatorOf({ completed_by: user }: z.output<typeof annotation>): string | undefined {
  if (typeof user === 'number') return `user-${user}`
  return typeof user === 'string' ? user : user?.email
}

function tasksOf({ id, data, annotations }: z.output<typeof schema>): Task[] {
  const { text, shown: _shown, options: _options, ...rest } = data
  const meta = { ...(id === undefined || id === null ? {} : { id }), ...rest }
  const whole: Task = { text, span: spanIn(meta), meta, answers: [] }
  const spans: Task[] = []
  for (const each of annotations.filter(({ was_cancelled }) => !was_cancelled)) {
    const annotator = annotatorOf(each)
    const choice = onlyChoice(each.result.flatMap(({ value }) => value.choices ?? []))
    if (choice !== undefined) whole.answers.push({ annotator, choice })
    for (const { start, end, labels = [] } of each.result.map(({ value }) => value)) {
      const label = onlyChoice(labels)
      if (label === undefined || typeof start !== 'number' || typeof end !== 'number') continue
      spans.push({ text, span: { start, end }, meta, answers: [{ annotator, choice: label }] })
    }
  }
  return spans.length > 0 && whole.answers.length === 0 ? spans : [whole, ...spans]
}

function bracketed({ text, span }: Task): string {
  if (!span) return text
  return Array.from(text).toSpliced(span.end, 0, '】').toSpliced(span.start, 0, '【').join('')
}

const recordOf = (task: OfferedTask) => ({
  data: {
    ...metaWithSpan(task),
    text: task.text,
    shown: bracketed(task),
    options: task.choices.map((value) => ({ value })),
  },
  annotations: task.answers.map(({ annotator, choice }) => ({
    completed_by: annotator === undefined ? null : { email: annotator },
    was_cancelled: false,
    result: [{ from_name: 'answer', to_name: 'text', type: 'choices', value: { choices: [choice] } }],
  })),
})

export const labelStudio: TaskFormat = {
  read: (path, { encoding }) => readJsonTasks(path, { tool: 'Label Studio', schema, encoding }, tasksOf),
  write: (tasks) => ({
    '': `[\n${tasks.map((task) => JSON.stringify(recordOf(task))).join(',\n')}\n]\n`,
    '.config.xml': CONFIG,
  }),
}
