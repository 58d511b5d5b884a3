import { availableParallelism } from 'node:os'
import { expect, test, vi } from 'vitest'
import { range } from '../../../main/engine/collections'
import { UserError } from '../../../main/engine/user-error'
import { predictLabels } from '../../../main/features/training/classify/classify'
import { runWords } from '../../../main/features/training/classify/run-words'
import { chooseDomains } from '../../../main/features/training/data/roles'
import { analyse } from '../../../main/features/training/models/analyse'
import { evaluate, evaluationSettings } from '../../../main/features/training/models/evaluations'
import { allFindings, currentAnalysis } from '../../../main/features/training/models/findings'
import { lockTestSet } from '../../../main/features/training/state'
import { handInstances } from '../../engine/classify/support'
import { emptyProject } from '../../support/judgments'
import { addRows } from '../../support/topics'

vi.mock('node:os', async (original) => ({ ...(await original<object>()), availableParallelism: vi.fn() }))
const setCores = (cores: number) => vi.mocked(availableParallelism).mockReturnValue(cores)
const quiet = () => {}

test('threads that share one large word find what one thread does, and progress moves to the end', async () => {
  const project = emptyProject()
  await addRows(project, [
    ...handInstances(3900, { noise: 0.1 }),
    ...handInstances(200, { seed: 1, domain: 'b' }),
  ])
  chooseDomains(project, { source: null, target: 'b' })
  lockTestSet(project, { size: 50, seed: 0 })
  const on = async (cores: number) => {
    setCores(cores)
    const fractions: number[] = []
    await analyse(project, 0, ({ fraction = 0 }) => fractions.push(fraction))
    expect(fractions).toEqual(fractions.toSorted((a, b) => a - b))
    expect(fractions.some((fraction) => fraction > 0 && fraction < 1)).toBe(true)
    expect(fractions.at(-1)).toBe(1)
    const { result } = await evaluate(project, evaluationSettings.parse({ classifier: 'maxent' }), quiet)
    const findings = Array.from(allFindings(project).values(), (finding) => ({ ...finding, run: 0 }))
    return { result, findings, analysis: currentAnalysis(project).result }
  }
  expect(await on(2)).toEqual(await on(1))
})

test('a fault that a thread finds keeps both its languages', async () => {
  setCores(2)
  const instances = handInstances(600).map((instance, at) => ({ ...instance, label: String(at) }))
  const work = { instances, plan: { sourceCount: 599, seed: 0, method: 'default' as const }, steps: [0, 1] }
  const error = await runWords('gains', [work], undefined, quiet).catch((thrown) => thrown)
  expect(error).toBeInstanceOf(UserError)
  expect([error.message, error.ja]).toEqual([
    expect.stringContaining('599 different labels'),
    expect.stringContaining('599種類'),
  ])
})

test.each([
  ['Japanese', '今日も同じ話が続いた。', { weather: '雨が降る。', sport: '試合に勝つ。' }],
  ['English', 'The same talk went on. ', { weather: 'It rained.', sport: 'We won.' }],
])(
  'fault: the deciding words of a long %s text are read, however late they come',
  async (_, filler, endings) => {
    setCores(1)
    const opening = filler.repeat(30_000 / filler.length)
    const texts = Object.entries(endings).map(([label, ending]) => ({
      id: label,
      label,
      text: opening + ending,
    }))
    const predictions = await predictLabels(
      range(2).flatMap(() => texts),
      texts,
      {},
      quiet,
    )
    expect(predictions.map(({ label }) => label)).toEqual(['weather', 'sport'])
  },
)
