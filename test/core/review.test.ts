import { expect, test, vi } from 'vitest'
import { answersOn } from '../../main/core/log/answers'
import { Review } from '../../main/core/review/review'
import { range } from '../../main/engine/collections'
import { projectModel } from '../../main/features/light-verbs/model'
import { addText } from '../support/corpus'
import { projectWith, record } from '../support/paraphrases'
import { scratch } from '../support/vitest'

function addPhrase(project, phrase: string) {
  const text = range(300).map((index) => `第${index}班が${phrase}。\n`)
  return addText(project.path, scratch().write('more.txt', text.join('')))
}

const press = (review, item) => review.step((quick) => void quick.answer([{ ...item, verdict: 'yes' }])).item

test('the key after an import does not wait for it, and later keys ask about the new text', async () => {
  const project = await projectWith({ 調査を行った: 9, 批判を受けた: 3, 感動を与えた: 2 })
  const review = new Review(project, 'A', 'learn')
  const { item } = review.view()
  await addPhrase(project, '圧力をかけ、攻撃を加えた')
  const prepare = vi.spyOn(review, 'prepare')
  const second = press(review, item)
  expect(second.content.count).toBe(3)
  await vi.waitFor(() => expect(prepare).toHaveBeenCalled())
  expect(press(review, second).content.count).toBe(300)
})

test('a queue is not called finished while an import has brought more', async () => {
  const project = await projectWith()
  const review = new Review(project, 'A', 'learn')
  expect(review.view().item).toBeNull()
  await addPhrase(project, '攻撃を加えた')
  expect(review.step(() => undefined).item.content).toMatchObject({ n: '攻撃', count: 300 })
})

test('an answer records the sentence that was shown, although an import has replaced the examples', async () => {
  const project = await projectWith({ 調査を行った: 1 })
  const review = new Review(project, 'A', 'learn')
  const { item } = review.view()
  await addPhrase(project, '調査を行った')
  review.answer([{ ...item, verdict: 'yes' }])
  expect(JSON.parse(answersOn(project, item)[0].context).sentence).toBe('第1回は調査を行った。')
})

test('hundreds of imported labels are learned after the reply, and by any other caller at once', async () => {
  const project = await projectWith({ 調査を行った: 1 })
  const before = projectModel(project)
  record(
    project,
    range(300).map((index) => `語${index} を行う する no`),
  )
  expect(projectModel(project.snapshot)).toBe(before)
  const { judge } = projectModel(project)
  expect(judge.verdict({ n: '語7', c: 'を', v: '行う', form: 'する' }).reason.kind).toBe('judged')
})
