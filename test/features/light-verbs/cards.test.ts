import { expect, onTestFinished, test } from 'vitest'
import { Review } from '../../../main/core/review/review'
import { assign } from '../../../main/features/team/assign/assign'
import { illustrate } from '../../../main/features/light-verbs/illustration'
import { drawSample } from '../../../main/features/light-verbs/samples'
import { mekikiJson } from '../../support/cli'
import { item as itemNamed, projectWith, record } from '../../support/paraphrases'
import { openProject } from '../../support/project'
import { scratch } from '../../support/vitest'

const linesOf = ({ together, ...item }) => together ?? [item]
const phrasesOf = (item) => linesOf(item).map(({ content }) => content.phrase)
const tick = (review, phrases: string[]) =>
  review.answer(
    linesOf(review.view().item).map(({ kind, key, content }) => ({
      kind,
      key,
      verdict: phrases.includes(content.phrase) ? 'yes' : 'no',
    })),
  )

async function sampled() {
  const project = await projectWith({ 批判を受けた: 30, 調査を行った: 1 })
  const sample = drawSample(project, { purpose: 'test', allForms: true })
  return { project, sample, review: new Review(project, 'A', sample.queue) }
}

test('a card answers only the forms that it shows, and is undone as one', async () => {
  const { project, review } = await sampled()
  const first = review.view().item
  expect(phrasesOf(first).slice(0, 3)).toEqual(['批判する', '批判される', '批判させる'])
  expect(first.together[1].content.examples[0].rewritten.text).toMatch(/批判された。$/)
  tick(review, ['批判される'])
  expect(project.count('SELECT count(*) FROM answers')).toBe(9)
  // The rarer forms wait until every candidate has had its first card.
  expect(phrasesOf(review.view().item)[0]).toBe('調査する')
  expect(
    review
      .view(first)
      .item.together.map(({ own }) => own[0].verdict)
      .slice(0, 3),
  ).toEqual(['no', 'yes', 'no'])
  expect(review.undo().undone).toBe(9)
  expect(review.view()).toMatchObject({ done: 0, item: { key: first.key } })
})

test('a card is skipped whole, and the cards of a sample cover it once', async () => {
  const { review, sample } = await sampled()
  review.skip(review.view().item)
  expect(review.view().skipped).toBe(9)
  review.undo()
  const shown = []
  for (let { item } = review.view(); item; { item } = review.view()) {
    shown.push(...phrasesOf(item))
    tick(review, [])
  }
  expect([shown.length, new Set(shown).size]).toEqual([sample.items, sample.items])
})

test('a blind file shows the same forms in the same order, whatever the engine thinks of them', async () => {
  const { project, sample } = await sampled()
  const plan = { annotators: ['B'], sample: sample.name, overlap: 1, blind: true, seed: 0 }
  const [{ file }] = await assign(project, plan, scratch().path('round'))
  const theirs = openProject(file)
  onTestFinished(() => theirs.close())
  const review = new Review(
    theirs,
    'B',
    `list:${theirs.value<string>("SELECT id FROM lists WHERE purpose = 'assignment'")}`,
  )
  const lines = [...Array(8)].map(() => {
    const { item } = review.view()
    tick(review, [])
    return linesOf(item)
  })
  const formsOf = (noun) =>
    lines
      .flat()
      .filter(({ content }) => content.n === noun)
      .map(({ content }) => content.form)
  expect(new Set(formsOf('批判'))).toEqual(new Set(formsOf('調査')))
  expect(
    lines.filter(([first]) => first.content.form === 'する').map((card) => card[1].content.form),
  ).toEqual(['される', 'される'])
  expect(lines.flat().filter(({ hint }) => hint)).toEqual([])
  // The file has no corpus, and still shows a form that it does not list in a sentence.
  expect(illustrate(theirs, itemNamed('調査 を行う してみる')).examples[0].rewritten.text).toBe(
    '第1回は調査してみた。',
  )
})

test('cards that were answered in assignments merge, and give agreement and gold form by form', async () => {
  const { project, sample } = await sampled()
  const plan = { annotators: ['B', 'C'], sample: sample.name, overlap: 2, blind: true, seed: 0 }
  const files = (await assign(project, plan, scratch().path('round'))).map(({ file }) => file)
  for (const [at, ticked] of [['批判される'], ['批判される', '批判させる']].entries()) {
    const theirs = openProject(files[at])
    const queue = `list:${theirs.value<string>("SELECT id FROM lists WHERE purpose = 'assignment'")}`
    const review = new Review(theirs, plan.annotators[at], queue)
    while (!phrasesOf(review.view().item).includes('批判する')) review.skip(review.view().item)
    tick(review, ticked)
    theirs.close()
  }
  mekikiJson(['merge', project.path, ...files])
  expect(
    project.all("SELECT key, verdict FROM items WHERE votes NOTNULL AND verdict IS NOT 'no' ORDER BY key"),
  ).toEqual([
    { key: 'を\t受ける\t批判\tさせる', verdict: null },
    { key: 'を\t受ける\t批判\tされる', verdict: 'yes' },
  ])
  expect(mekikiJson(['agreement', project.path])).toMatchObject([{ items: 9, observed: 8 / 9 }])
  expect(mekikiJson(['gold', 'freeze', project.path, 'v1'])).toMatchObject([{ items: 8, leftOut: 1 }])
})

test('an answer opened from a table comes with its author’s others on the candidate, and a ruling comes alone', async () => {
  const project = await projectWith({ 批判を受けた: 1 })
  record(project, ['批判 を受ける させる no', '批判 を受ける される yes'])
  record(project, ['批判 を受ける する no'], 'B')
  const opened = (queue) =>
    phrasesOf(
      new Review(project, 'A', queue).view({ kind: 'paraphrase', key: 'を\t受ける\t批判\tさせる' }).item,
    )
  expect(opened('item')).toEqual(['批判される', '批判させる'])
  expect(opened('item:ruling')).toEqual(['批判させる'])
})

test('what only drops a particle comes in bulk, but never from a test sample', async () => {
  const project = await projectWith({ 旅行をした: 40, 説明をした: 3, 散歩をした: 2, 料理をした: 1 })
  expect(phrasesOf(new Review(project, 'A', 'learn').view().item)).toEqual([
    '旅行する',
    '説明する',
    '散歩する',
    '料理する',
  ])
  const { queue } = drawSample(project, { purpose: 'test', allForms: true, minCount: 40 })
  expect(phrasesOf(new Review(project, 'A', queue).view().item)[1]).toBe('旅行される')
  for (const id of ['learn', drawSample(project, { purpose: 'training' }).queue])
    expect(phrasesOf(new Review(project, 'A', id).view().item)).toEqual(['説明する', '散歩する', '料理する'])
})

test('the example is one that can be rewritten, or else the part of one that can', async () => {
  const project = await projectWith({
    その調査を行った: 30,
    とても長い一日の終わりに調査を行った: 1,
    その点検を行った: 1,
    発見があった: 1,
  })
  const shown = (text) => illustrate(project, itemNamed(text)).examples[0]
  expect(shown('調査 を行う する').rewritten.text).toMatch(/終わりに調査した。$/)
  // The rewriter would not offer this, but a person has to judge it.
  expect(shown('発見 がある する').rewritten.text).toMatch(/発見した。$/)
  const { text, isExcerpt, rewritten } = shown('点検 を行う する')
  expect([isExcerpt, rewritten.text]).toEqual([true, '…点検した。'])
  // The answer is saved with the whole sentence, in which the edits are placed.
  expect(text).toMatch(/その点検を行った。$/)
  expect(text.slice(rewritten.edits[0].start)).toMatch(/^(点検)?を行った。$/)
})
