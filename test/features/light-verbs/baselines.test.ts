import { expect, onTestFinished, test } from 'vitest'
import { openProject } from '../../support/project'
import { BASELINES } from '../../../main/engine/paraphrase/baselines'
import { baselineScores } from '../../../main/features/light-verbs/studies/baselines'
import { mekikiJson } from '../../support/cli'
import { scratch } from '../../support/vitest'

test("the baselines score pairs by the project's own sentences", async () => {
  const folder = scratch()
  const corpus = '猛暑が価格に影響を与えた。\n台風が価格に影響した。\n弟は友人に影響された。\n'
  mekikiJson(['corpus', 'add', folder.path('p.mekiki'), folder.write('corpus.txt', corpus)])
  const items = ['する', 'される', 'させる'].map((form) => ({ n: '影響', c: 'を', v: '与える', form }))
  const project = openProject(folder.path('p.mekiki'))
  onTestFinished(() => project.close())
  const found = await baselineScores(project, items)
  const scores = BASELINES.map((model) => items.map((item) => found.get(item)[model]))
  // With する half of each context is shared: Lin is 2 / 4, and skew is exp(−ln(100) / 2).
  const [lin, skew] = [
    [0.5, 0, 0],
    [0.1, 0.01, 0],
  ].map((row) => row.map((score) => expect.closeTo(score)))
  expect(scores).toEqual([lin, skew, lin, skew])

  // So many items are scored on threads.
  const others = Array.from({ length: 5000 }, (_, at) => ({ ...items[0], n: `語${at}` }))
  const among = await baselineScores(project, [...others, ...items])
  expect(items.map((item) => among.get(item))).toEqual([...found.values()])
})
