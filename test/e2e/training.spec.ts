import { existsSync } from 'node:fs'
import { mekikiJson } from '../support/cli'
import { encode } from '../support/encode'
import { toJsonLines } from '../support/scratch'
import { topicRows, unlabelled } from '../support/topics'
import { choosePath, expect, expectAccessible, pressWhenReady, test } from './workbench'

const SOURCE = topicRows({ count: 120, domain: 'chat', wrong: 0.1 })
const TARGET = topicRows({ count: 40, domain: 'news', seed: 1 })
const KEYS = { food: '1', money: '2', sport: '3' }

const card = (page) => page.getByRole('region', { name: 'Item to judge' })
const visit = (page, name) => page.getByRole('link', { name, exact: true }).press('Enter')

async function rowOnShow(page, rows) {
  await expect(page.locator('[aria-busy=false]')).toBeVisible()
  const id = /(chat|news)\d+/.exec(await card(page).innerText())[0]
  return rows.find((row) => row.id === id)
}

async function addFile(page, path, count) {
  await page.getByRole('button', { name: 'Add instances' }).click()
  await choosePath(page, path)
  await page.getByRole('button', { name: 'Add', exact: true }).click()
  await expect(page.getByText(`Added ${count} instances.`)).toBeVisible()
}

test('cleans a training set for a new domain, and says honestly whether that helped', async ({
  page,
  open,
  scratch,
}) => {
  const project = scratch.path('a.mekiki')
  const server = await open(project, 'instances')
  await expect(page.getByText('No instances yet')).toBeVisible()

  await test.step('add two files', async () => {
    const csv = ['id,本文,分類', ...SOURCE.map(({ id, text, label }) => `${id},${text},${label}`)].join(
      '\r\n',
    )
    await addFile(page, scratch.write('chat.csv', encode(csv, 'Shift_JIS')), 120)
    await addFile(page, scratch.write('news.jsonl', toJsonLines(unlabelled(TARGET))), 40)
    await expect(page.getByText(/the 120 instances are worth/)).toBeVisible()
    await expect(page.getByRole('img', { name: 'Words that tell the domains apart' })).toContainText('発表')
    await expectAccessible(page)
  })

  await test.step('without target labels the effect is unknown', async () => {
    await visit(page, 'Did it help?')
    await expect(page.getByText('Whether anything helped is unknown')).toBeVisible()
    await page.getByRole('button', { name: 'Advanced' }).click()
    await page.getByRole('textbox', { name: 'Instances' }).fill('6')
    await page.getByRole('button', { name: 'Lock the test set' }).click()
    await page
      .getByRole('dialog', { name: 'Lock 6 instances for good?' })
      .getByRole('button', { name: 'Lock' })
      .click()
    await visit(page, 'Label the test set')
  })

  await test.step('label the test set blind, then a useful instance', async () => {
    for (let done = 0; done < 6; done++) {
      await expect(page.getByText(`${done} of 6 answered`)).toBeVisible()
      await expect(card(page)).not.toContainText('guess')
      await pressWhenReady(page, KEYS[(await rowOnShow(page, TARGET)).truth])
    }
    await expect(page.getByText('Nothing is left in this queue')).toBeVisible()
    await page.getByRole('tab', { name: /Most useful first/ }).click()
    await expect(card(page)).toContainText('The model’s guess')
    await expectAccessible(page)
    const { truth } = await rowOnShow(page, TARGET)
    await pressWhenReady(page, 'n')
    await page.keyboard.type(`${truth}\n`)
    await expect(page.getByRole('tab', { name: /1 of 34 labelled/ })).toBeVisible()
  })

  await visit(page, 'Fix wrong labels')
  const wrong = await rowOnShow(page, SOURCE)
  await test.step('decide by key, undo, and find it all after a kill', async () => {
    expect(wrong.label).not.toBe(wrong.truth)
    await expect(card(page)).toContainText(`The text suggests ${wrong.truth}`)
    await expect(card(page).getByRole('group', { name: 'Similar texts in the source' })).toContainText(
      wrong.truth,
    )
    await expectAccessible(page)
    await pressWhenReady(page, KEYS[wrong.truth])
    await expect(page.getByRole('group', { name: 'Effect of the answers so far' })).toContainText(
      'of 34 target predictions',
    )
    await pressWhenReady(page, 'm')
    await expect(page.getByText('2 of 120 answered')).toBeVisible()
    await pressWhenReady(page, 'z')
    await expect(page.getByText('1 of 120 answered')).toBeVisible()
    await server.stop('SIGKILL')
    await open(project, 'review')
    await expect(page.getByText('1 of 120 answered')).toBeVisible()
  })

  await test.step('evaluate', async () => {
    await visit(page, 'Did it help?')
    await page.getByRole('button', { name: 'Advanced' }).click()
    await page.getByRole('checkbox', { name: 'without the misleading instances' }).check()
    await page.getByRole('button', { name: 'Run', exact: true }).click()
    const cleaned = page.getByRole('row', { name: /The source after 1 decision/ })
    await expect(cleaned).toContainText('No detectable gain')
    await expect(page.getByRole('row', { name: /the scored labels themselves/ })).toContainText(
      'Oracle, not a result',
    )
    await expectAccessible(page)
    await cleaned.getByRole('button').click()
    await expect(page.getByRole('dialog').getByRole('row')).toHaveCount(7)
    await page.keyboard.press('Escape')
    await page.evaluate(() => (location.hash = 'methods'))
    await page.getByRole('button', { name: 'Compare' }).click()
    await expect(page.getByRole('row', { name: /Ours-L-S/ })).toBeVisible()
  })

  await test.step('fault: the lowest suspicion that is shown is the one applied, after Back too', async () => {
    await visit(page, 'Fix wrong labels')
    await page.getByRole('tab', { name: 'By filter' }).click()
    const box = page.getByRole('textbox', { name: 'Suspicion from' })
    const whole = page.getByRole('button', { name: 'Decide on 119 instances' })
    await box.pressSequentially('10')
    await expect(box).toHaveValue('10%')
    await expect(whole).toBeHidden()
    await page.goBack()
    await expect(box).toHaveValue('1%')
    await page.goBack()
    await expect(box).toHaveValue('')
    await expect(whole).toBeVisible()
  })

  await test.step('a decision by filter makes the run stale, and is undone at once', async () => {
    await visit(page, 'Fix wrong labels')
    await page.getByRole('tab', { name: 'By filter' }).click()
    await page.getByRole('searchbox').fill('野球')
    const count = SOURCE.filter((row) => row !== wrong && row.text.includes('野球')).length
    await page.getByRole('button', { name: `Decide on ${count} instances` }).click()
    await page.getByRole('radio', { name: 'Misleading' }).check()
    await page.getByRole('button', { name: 'Save' }).click()
    await expect(page.getByRole('cell', { name: 'Misleading' })).toHaveCount(count)
    await expectAccessible(page)
    await page.getByRole('button', { name: 'Undo' }).click()
    await expect(page.getByRole('cell', { name: 'Misleading' })).toHaveCount(0)
    await visit(page, 'Did it help?')
    await expect(page.getByText('have changed since this run')).toBeVisible()
  })

  await test.step('fault: an export first counts what is in and what is out', async () => {
    await page.getByRole('button', { name: 'Export', exact: true }).click()
    await page.getByRole('radio', { name: 'Rows to train on' }).check()
    await expect(page.getByRole('dialog')).toContainText('1 relabelled, 0 down-weighted. Left out: 39 rows.')
    await page.getByRole('button', { name: 'Export 121 rows' }).click()
    await choosePath(page, scratch.path('clean.csv'))
    await expect.poll(() => existsSync(scratch.path('clean.csv'))).toBe(true)
    const decided = mekikiJson(['instances', 'export', project]).filter(({ decision }) => decision)
    expect(decided).toMatchObject([
      { id: wrong.id, 分類: wrong.label, label: wrong.truth, decision: 'relabel' },
    ])
  })

  await test.step('fault: copies of test texts are counted, and can be listed', async () => {
    const copies = TARGET.map((row) => ({ ...row, text: ` ${row.text}`, domain: 'chat' }))
    mekikiJson(['instances', 'add', project, '-'], toJsonLines(copies))
    await visit(page, 'Data')
    await page.reload()
    await page.getByRole('link', { name: 'Copies of test texts, set aside: 6.' }).click()
    await expect(page.getByRole('table', { name: 'Instances' }).getByRole('row')).toHaveCount(7)
    await expectAccessible(page)
  })
})

test.describe('a newcomer', () => {
  test.use({ isNamed: false })

  test('keeps the notice of rejected rows, gives a name first, and changes answers from a table', async ({
    page,
    open,
    scratch,
  }) => {
    const project = scratch.path('a.mekiki')
    await open(project, 'instances')
    await addFile(
      page,
      scratch.write('chat.jsonl', toJsonLines([...SOURCE, { text: '', label: 'food' }])),
      120,
    )
    await addFile(page, scratch.write('news.jsonl', toJsonLines(unlabelled(TARGET))), 40)
    await page.getByRole('link', { name: 'Review the suspects' }).click()
    await visit(page, 'Data')
    await expect(page.getByText('chat.jsonl: 1 row left out')).toBeVisible()
    await page.getByRole('button', { name: 'Dismiss' }).click()
    await expect(page.getByText('chat.jsonl: 1 row left out')).toBeHidden()

    await visit(page, 'Fix wrong labels')
    await page.getByRole('tab', { name: 'By filter' }).click()
    await page.getByRole('button', { name: 'Decide on 120 instances' }).click()
    await page.getByRole('combobox', { name: 'Your name' }).fill('A')
    await page.getByRole('button', { name: 'Start' }).click()
    await expect(page.getByRole('radio', { name: 'Keep' })).toBeVisible()
    await page.keyboard.press('Escape')

    // In the order added, as an answer moves the suspicions.
    await page.getByRole('columnheader', { name: 'Text' }).getByRole('button').click()
    const first = page.getByRole('table', { name: 'Instances' }).getByRole('row').nth(1)
    async function answerFirst(key: string, shown: string) {
      await first.click()
      await pressWhenReady(page, key)
      await expect(page.getByRole('group', { name: 'Your answer' })).toContainText(shown)
      await page.keyboard.press('Escape')
      await expect(first.getByRole('cell').last()).toHaveText(shown)
    }
    await answerFirst('u', 'Unsure')
    expect(mekikiJson(['instances', 'list', project, '--decision', 'unsure'])).toHaveLength(1)
    await expectAccessible(page)
    await answerFirst('m', 'Misleading')

    await page.getByRole('combobox', { name: 'Role' }).click()
    await page.getByRole('option', { name: 'Target' }).click()
    await expect(first).not.toContainText('Misleading')
    await answerFirst(KEYS.food, 'food')
    await answerFirst(KEYS.sport, 'sport')
    expect(mekikiJson(['annotators', 'list', project])).toMatchObject([{ annotator: 'A' }])
  })
})
