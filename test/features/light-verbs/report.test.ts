import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { evaluate } from '../../../main/features/light-verbs/evaluation'
import { drawSample, usualTestPlan } from '../../../main/features/light-verbs/samples'
import { mekikiJson } from '../../support/cli'
import { projectWith, record } from '../../support/paraphrases'
import { scratch } from '../../support/vitest'

test('one click leaves half of a small corpus to learn from', async () => {
  const project = await projectWith({ 調査を行った: 1, 点検を行った: 1, 批判を受けた: 1, 影響を与えた: 1 })
  expect(drawSample(project, usualTestPlan(project))).toMatchObject({ candidates: 2, attestedOnly: false })
})

test('the scores tell unanswered from unsure, and are published without a gold version', async () => {
  const project = await projectWith({ 批判を受けた: 1 })
  const { id, items } = drawSample(project, { purpose: 'test', allForms: true })
  record(project, ['批判 を受ける される yes', '批判 を受ける する no', '批判 を受ける させる unsure'])
  expect(evaluate(project, { list: id }).sample).toEqual({
    drawn: items,
    unanswered: items - 3,
    unsettled: 1,
    added: 0,
  })
  const [{ report }] = mekikiJson(['publish', project.path, scratch().path('report')])
  const html = readFileSync(report, 'utf8')
  expect(html).toContain('The engine and people agree on 2 of 2.')
  expect(html).toContain(`No one has yet answered ${items - 3} of its ${items} items.`)
})
