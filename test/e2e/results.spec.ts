import { existsSync } from 'node:fs'
import { range } from '../../main/engine/collections'
import { mekikiJson } from '../support/cli'
import { toJsonLines } from '../support/scratch'
import { choosePath, expect, expectAccessible, pressWhenReady, test } from './workbench'

const PAIRS = range(12).flatMap((at) =>
  [
    { system: 'alpha', candidate: `第${at}回の会議は延びた。`, answer: 4 },
    { system: 'beta', candidate: `第${at}回の会議は中止された。`, answer: at === 7 ? 1 : 2 },
  ].map(({ answer, ...pair }) => ({
    ...pair,
    id: `${at}-${pair.system}`,
    source: `第${at}回の会議は延期された。`,
    ratings: [{ annotator: 'R1', question: 'meaning', answer }],
  })),
)

test('someone reads the result, answers the worst output again and writes the report', async ({
  page,
  open,
  scratch,
}) => {
  const project = scratch.path('study.mekiki')
  mekikiJson(['pairs', 'add', project, scratch.write('pairs.jsonl', toJsonLines(PAIRS))])
  await open(project, 'results?question=gone&choice=gone')
  await expect(page.getByRole('status').getByText('alpha has a higher mean than beta.')).toBeVisible()
  await expect(page.getByText(/Outputs of 2 systems/)).toBeVisible()
  await expectAccessible(page)

  const beta = page.getByRole('table', { name: 'Mean', exact: true }).getByRole('row', { name: /beta/ })
  await expect(beta).toContainText('1.917')
  await beta.getByRole('button', { name: 'Worst' }).click()
  const drawer = page.getByRole('dialog', { name: 'beta · meaning' })
  const worst = drawer.getByRole('row').nth(1)
  await expect(worst).toContainText('7-beta')
  await worst.getByRole('button', { name: 'Give a ruling' }).click()
  await pressWhenReady(page, '2')
  await expect(beta).toContainText('2.000')
  await page.keyboard.press('Escape')
  await expect(page.getByRole('dialog')).toHaveCount(1)
  await expect(drawer).toContainText('(ruling): 2')
  await page.keyboard.press('Escape')

  await page.getByRole('button', { name: 'Write the report' }).click()
  await choosePath(page, scratch.path('report'))
  await expect
    .poll(() => existsSync(scratch.path('report/tables/pairs-1-meaning-means.tex')), { timeout: 30_000 })
    .toBe(true)
})
