import { expect, test } from 'vitest'
import { recordAnswers } from '../../../main/core/log/record'
import { itemKey } from '../../../main/engine/paraphrase/items'
import { projectParaphraser } from '../../../main/features/light-verbs/rewriting/paraphraser'
import { item, projectWith } from '../../support/paraphrases'

const bestIn = (project, text) => projectParaphraser(project).drafts(text)[0].rewrite

function answer(project, phrase, sentence, verdict) {
  const key = `${itemKey(item(phrase))}\t${JSON.stringify([sentence, bestIn(project, sentence).text])}`
  recordAnswers(project, { annotator: 'A', queue: 'learn' }, [
    { item: { kind: 'rewrite', key, group: 'を行う' }, verdict },
  ])
}

test("a project's corpus shows which compounds stay whole", async () => {
  const text = '工場は水槽洗浄を行った。'
  expect(bestIn(await projectWith({ 水槽を洗浄した: 6 }), text).text).toBe('工場は水槽を洗浄した。')
  const whole = bestIn(await projectWith({ 水槽洗浄した: 6 }), text)
  expect(whole.text).toBe('工場は水槽洗浄した。')
  expect(whole.score).toBeGreaterThan(0.8)
})

test('"badly rewritten" withdraws that rewrite, lowers those like it and leaves the others', async () => {
  const project = await projectWith()
  const [flagged, alike, other] = ['市は広い調査を行った。', '県も広い調査を行う。', '市は橋の点検を行った。']
  const before = [alike, other].map((text) => bestIn(project, text).score)
  answer(project, '調査 を行う する', flagged, 'bad')
  expect(projectParaphraser(project).paraphrase(flagged)).toEqual([])
  expect(bestIn(project, alike).score).toBeLessThan(before[0] - 0.1)
  expect(bestIn(project, other).score).toBe(before[1])

  answer(project, '調査 を行う する', flagged, null)
  expect(bestIn(project, alike).score).toBe(before[0])
})
