// The score, question and system that the tabs share. They are kept in the route.
import { Select } from '@mantine/core'
import type { Outputs } from '../../../app/api'
import { formatScore } from '../../../app/format'
import { defineMessages, useLocalize, useMessages } from '../../../app/language'
import { useParameter } from '../../../app/location'

export type Overview = Outputs['pairs']['metrics']['overview']

export const WORDS = defineMessages({
  en: { score: 'Score', question: 'Question', system: 'System', everySystem: 'All systems' },
  ja: { score: 'スコア', question: '質問', system: 'システム', everySystem: 'すべてのシステム' },
})

/** Scores out of 100 to two places, as papers give them, and smaller ones to three. */
export const formatValue = (value: number | null) => formatScore(value, Math.abs(value ?? 0) >= 10 ? 2 : 3)

export function useScore({ scores }: Overview, usual = 'closeness') {
  const [t, localize] = [useMessages(WORDS), useLocalize()]
  const [wanted, choose] = useParameter('score', usual)
  const { name, title } = scores.find((each) => each.name === wanted) ?? scores[0]!
  const data = scores.map((each) => ({ value: each.name, label: localize(each.title) }))
  const select = <Select label={t.score} w={170} data={data} value={name} onChange={choose} />
  return { name, title: localize(title), choose, select }
}

/** `questions` must not be empty. */
export function useQuestion(questions: Overview['questions']) {
  const [t, localize] = [useMessages(WORDS), useLocalize()]
  const [wanted, choose] = useParameter('question', '')
  const question = questions.find(({ kind }) => kind === wanted) ?? questions[0]!
  const data = questions.map(({ kind, title }) => ({ value: kind, label: localize(title) }))
  const select = <Select label={t.question} w={170} data={data} value={question.kind} onChange={choose} />
  return { ...question, select }
}

export function useSystem({ systems }: Overview) {
  const t = useMessages(WORDS)
  const [wanted, choose] = useParameter('system', '')
  const name = systems.find((system) => system === wanted)
  const data = [{ value: '', label: t.everySystem }, ...systems]
  const select = systems.length > 1 && (
    <Select label={t.system} w={190} data={data} value={name ?? ''} onChange={choose} />
  )
  return { name, select }
}
