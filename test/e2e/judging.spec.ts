import { readFileSync } from 'node:fs'
import { mekikiJson } from '../support/cli'
import { choosePath, expect, expectAccessible, pressWhenReady, test } from './workbench'

// Model-written. The engine proposes the plain verb for each, and nothing for 仕事を与える.
const TEXT = [
  '𠮷田の発言が市場に影響を与えた。',
  '<img src=x onerror=alert(1)>警察は調査を行った。',
  '担当者が説明をした。',
  '社長は新人に仕事を与えた。',
].join('\n')

const card = (page) => page.getByRole('region', { name: 'Item to judge' })
const answersIn = (project: string, ...options: string[]) =>
  mekikiJson(['judgments', 'list', project, ...options])

function projectWithText(scratch) {
  const project = scratch.path('p.mekiki')
  mekikiJson(['corpus', 'add', project, scratch.write('text.txt', TEXT)])
  return project
}

async function shownItem(page) {
  await expect(page.locator('[aria-busy=false]')).toBeVisible()
  const [c, v, n, form] = (await card(page).getAttribute('data-item')).split('\t')
  return { n, c, v, form }
}

/** Skips through the queue until the item shows. */
async function reach(page, noun: string, form = 'する') {
  for (;;) {
    await expect(page.locator('[aria-busy=false]')).toBeVisible()
    if (await card(page).isVisible()) {
      const item = await shownItem(page)
      if (item.n === noun && item.form === form) return
      await page.keyboard.press('s')
    } else {
      await page.getByRole('button', { name: /Return to \d+ skipped/ }).click()
    }
  }
}

async function addForm(page, phrase: string) {
  await pressWhenReady(page, 'f')
  await page.keyboard.insertText(phrase)
  await page.keyboard.press('Enter')
  await expect(page.getByRole('group', { name: 'Your answers on other forms' })).toContainText(phrase)
}

test('fault: import, judge, change an answer, kill the backend, reopen: every answer and the right metrics', async ({
  page,
  open,
  scratch,
}) => {
  const project = scratch.path('p.mekiki')
  const server = await open(project, 'corpus')
  await page.getByRole('button', { name: 'Add files' }).first().click()
  await choosePath(page, scratch.write('text.txt', TEXT))
  await page.getByRole('dialog').getByRole('button', { name: /^Add/ }).click()
  await expect(page.getByRole('cell', { name: '影響', exact: true })).toBeVisible()
  await page.getByRole('link', { name: 'Judge paraphrases', exact: true }).click()

  await reach(page, '影響')
  await expect(card(page).locator('mark')).toHaveText(
    ['影響を与えた', '影響した'].map((text) => new RegExp(text.slice(0, 3))),
  )
  await expectAccessible(page)
  await pressWhenReady(page, 'y') // The engine said yes: found.
  await reach(page, '調査')
  await expect(card(page)).toContainText('<img src=x onerror=alert(1)>')
  await addForm(page, '調査してみる') // The engine said no: missed.
  await pressWhenReady(page, 'y') // Found.
  await reach(page, '仕事')
  await pressWhenReady(page, 'x') // The engine said no: rightly rejected.
  await reach(page, '説明')
  await addForm(page, '説明しておく') // Missed.
  await pressWhenReady(page, 'y')
  await pressWhenReady(page, 'b')
  await expect(page.getByRole('group', { name: 'Your answer', exact: true })).toContainText('Yes')
  await pressWhenReady(page, 'n') // The engine said yes: a false alarm.
  await expect(page.locator('[aria-busy=false]')).toBeVisible()
  await server.stop('SIGKILL')

  // Two found, one false alarm, two missed, one rightly rejected.
  await open(project, 'evaluate')
  for (const [name, figure] of Object.entries({
    Precision: '0.667',
    Recall: '0.500',
    F: '0.571',
    Accuracy: '0.500',
  })) {
    await expect(page.getByRole('group', { name, exact: true })).toContainText(figure)
  }
  await expect(page.getByRole('table', { name: 'People against the engine' }).getByRole('button')).toHaveText(
    ['2', '2', '1', '1'],
  )
  await expect(page.getByRole('row', { name: /^を与える/ })).toContainText('1.000')
  await expectAccessible(page)
  await page.getByRole('button', { name: 'People No, Engine Yes' }).click()
  await expect(page.getByRole('dialog')).toContainText('担当者が説明した。')
  await page.keyboard.press('Escape')

  await page.getByRole('button', { name: 'Export' }).click()
  await page.getByText('JSONL').click()
  await page.getByRole('button', { name: 'Export 7 rows' }).click()
  await choosePath(page, scratch.path('out.jsonl'))
  await expect(page.getByText(/^Saved /)).toBeVisible()
  const rows = readFileSync(scratch.path('out.jsonl'), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
  expect(rows.map(({ n, form = '', verdict }) => `${n}${form} ${verdict}`)).toEqual([
    '影響する yes',
    '調査してみる yes',
    '調査する yes',
    '仕事する no',
    '説明しておく yes',
    '説明する no',
    '仕事 no-form',
  ])
  expect(
    Array.from(rows[0].shown.sentence)
      .slice(rows[0].shown.start, rows[0].shown.start + 2)
      .join(''),
  ).toBe('影響')

  await page.getByRole('link', { name: 'Judge paraphrases', exact: true }).click()
  await pressWhenReady(page, 'z')
  await expect(card(page)).toContainText('説明をする')
  await expect(page.getByRole('group', { name: 'Your answer', exact: true })).toContainText('Yes')
})

test('fault: a key held down, or two pressed quickly, judge only the item that was seen', async ({
  page,
  open,
  scratch,
}) => {
  const project = projectWithText(scratch)
  await open(project, 'judge')
  const first = await shownItem(page)
  await page.keyboard.down('y')
  await expect(page.getByText('1 answered')).toBeVisible()
  const second = await shownItem(page)
  for (let repeat = 0; repeat < 5; repeat++) await page.keyboard.down('y')
  await page.keyboard.up('y')
  await page.evaluate(() => ['n', 'y'].forEach((key) => dispatchEvent(new KeyboardEvent('keydown', { key }))))
  await expect(page.getByText('2 answered')).toBeVisible()
  await shownItem(page)
  expect(answersIn(project)).toMatchObject([
    { ...first, verdict: 'yes' },
    { ...second, verdict: 'no' },
  ])
})

test('fault: with the IME on, Enter only ends a conversion, and a judging key still judges', async ({
  page,
  open,
  scratch,
}) => {
  const project = projectWithText(scratch)
  await open(project, 'judge')
  const ime = await page.context().newCDPSession(page)
  const pressInIme = (code: string) =>
    ime.send('Input.dispatchKeyEvent', {
      type: 'rawKeyDown',
      key: code === 'Enter' ? code : 'Process',
      code,
      windowsVirtualKeyCode: 229,
    })
  await pressWhenReady(page, 'c')
  await ime.send('Input.imeSetComposition', { text: 'えいきょう', selectionStart: 5, selectionEnd: 5 })
  await pressInIme('Space')
  await pressInIme('Enter')
  await ime.send('Input.insertText', { text: '影響' })
  await expect(page.getByRole('textbox', { name: 'Comment' })).toHaveValue('影響')
  await page.keyboard.type(' yes')
  await page.keyboard.press('Enter')
  await pressInIme('KeyN')
  await expect(page.getByText('1 answered')).toBeVisible()
  expect(answersIn(project)).toMatchObject([{ verdict: 'no', comment: '影響 yes' }])
})

test('fault: a typed paraphrase is saved without the mouse, and a bad rewrite is not held against the form', async ({
  page,
  open,
  scratch,
}) => {
  const project = projectWithText(scratch)
  await open(project, 'judge')
  await reach(page, '調査')
  await pressWhenReady(page, 'f')
  await page.keyboard.insertText('調べる')
  await page.keyboard.press('Enter')
  await expect(page.getByText(/is not a form/)).toBeVisible()
  await expectAccessible(page)
  await page.keyboard.press('Escape')
  await addForm(page, 'すぐに調査する')
  await pressWhenReady(page, 'r')
  await expect(page.getByText('Marked as badly rewritten')).toBeVisible()
  await pressWhenReady(page, 'u')
  await expect(card(page)).not.toContainText('調査する', { useInnerText: true })
  expect(answersIn(project).map(({ form, verdict }) => [form, verdict])).toEqual([
    ['すぐに+する', 'yes'],
    ['する', 'unsure'],
  ])
  expect(answersIn(project, '--kind', 'rewrite')).toMatchObject([
    { verdict: 'bad', rewritten: expect.stringContaining('調査した') },
  ])
})

test('fault: a copy on another computer opens at the same place, and an export says what it leaves out', async ({
  page,
  open,
  scratch,
}) => {
  await open(projectWithText(scratch), 'judge')
  await pressWhenReady(page, 'y')
  await pressWhenReady(page, 's')
  const place = await shownItem(page)
  await page.keyboard.press('Control+k')
  await page.keyboard.type('save a copy')
  await page.keyboard.press('Enter')
  await choosePath(page, scratch.path('copy.mekiki'))
  await expect(page.getByText(/^Saved /)).toBeVisible()

  await open(scratch.path('copy.mekiki'), 'judge')
  expect(await shownItem(page)).toEqual(place)
  await page.getByRole('link', { name: 'All answers' }).click()
  await expect(page.getByRole('row')).toHaveCount(2)
  await expectAccessible(page)
  await page.getByRole('button', { name: 'Export' }).click()
  await expect(page.getByRole('dialog')).toContainText('Paraphrases: 1 answer')
  await expect(page.getByRole('dialog')).toContainText('Left out: 3 candidates that no one has judged')
})

test('fault: with no network, the demo leads to judging, and a second window follows along', async ({
  page,
  open,
}) => {
  await open()
  await page.getByRole('button', { name: 'Try the demo' }).click()
  await expect(page.getByText('Model-written sample data')).toBeVisible()
  await page.getByRole('main').getByRole('link', { name: 'Judge paraphrases' }).click()
  await expect(card(page)).toBeVisible()
  await page.getByRole('link', { name: 'Engine’s scores' }).first().click()
  const [second] = await Promise.all([
    page.waitForEvent('popup'),
    page.getByRole('button', { name: 'Open in a new window' }).click(),
  ])
  await expect(second.getByText('Nothing to score yet')).toBeVisible()
  await page.getByRole('link', { name: 'Judge paraphrases', exact: true }).click()
  await pressWhenReady(page, 'y')
  await expect(second.getByRole('group', { name: 'Accuracy' })).toContainText(/agree on \d+ of \d+/)
})

const lines = (page) => card(page).getByRole('checkbox')

test('a card’s forms are ticked by digit, saved and undone as one, and those never shown stay unjudged', async ({
  page,
  open,
  scratch,
}) => {
  const project = scratch.path('p.mekiki')
  mekikiJson(['corpus', 'add', project, scratch.write('text.txt', '市長は市民から批判を受けた。\n')])
  const [{ queue, items }] = mekikiJson(['sample', 'draw', project, 'test', '--all-forms'])
  await open(project, `judge?queue=${queue}`)
  await expect(lines(page)).toHaveCount(9)
  await expect(lines(page).nth(1)).toContainText('市民から批判された。')
  for (const key of ['1', '2', '1', 'u', '3']) await pressWhenReady(page, key)
  await expect(lines(page).nth(2)).toHaveAttribute('aria-checked', 'mixed')
  await expectAccessible(page)
  await pressWhenReady(page, 'Enter')
  await expect(page.getByText(`9 of ${items} answered`)).toBeVisible()
  const said = () => answersIn(project).filter(({ verdict }) => verdict !== 'no')
  expect(answersIn(project)).toHaveLength(9)
  expect(said()).toMatchObject([
    { form: 'される', verdict: 'yes' },
    { form: 'させる', verdict: 'unsure' },
  ])

  await pressWhenReady(page, 'b')
  await expect(lines(page).nth(1)).toBeChecked()
  await pressWhenReady(page, 'z')
  await expect(page.getByText(`0 of ${items} answered`)).toBeVisible()
  await pressWhenReady(page, 'm')
  await expect(lines(page).first()).not.toContainText('批判する')
  for (const key of ['1', 'Enter']) await pressWhenReady(page, key)
  await expect(page.getByText(`18 of ${items} answered`)).toBeVisible()
  expect(said()).toHaveLength(1)
})

test('what only drops a particle is confirmed in bulk', async ({ page, open, scratch }) => {
  const project = scratch.path('p.mekiki')
  const text = ['旅行', '説明', '散歩'].map((noun) => `私は${noun}をした。\n`).join('')
  mekikiJson(['corpus', 'add', project, scratch.write('text.txt', text)])
  await open(project, 'judge')
  await expect(card(page).getByRole('checkbox', { checked: true })).toHaveCount(3)
  await shownItem(page)
  await lines(page).filter({ hasText: '散歩' }).click()
  await pressWhenReady(page, 'y')
  await expect(page.getByText('3 answered')).toBeVisible()
  const verdicts = Object.fromEntries(answersIn(project).map(({ n, verdict }) => [n, verdict]))
  expect(verdicts).toEqual({ 旅行: 'yes', 説明: 'yes', 散歩: 'no' })
})

const pressed = (page) => card(page).getByRole('button', { pressed: true })
const verdictsIn = (project: string, kind: string) =>
  answersIn(project, '--kind', kind).map(({ verdict }) => verdict)

test('X and R show on Back, N replaces X, and Z undoes R, F and S on their own card', async ({
  page,
  open,
  scratch,
}) => {
  const project = projectWithText(scratch)
  await open(project, 'judge')
  const first = await shownItem(page)
  for (const key of ['r', 'x', 'b']) await pressWhenReady(page, key)
  await expect(pressed(page)).toHaveText([/Marked as badly rewritten/, /No form fits/])
  await expect(page.getByText('1 answered')).toBeVisible()
  await expectAccessible(page)
  await pressWhenReady(page, 'n')
  const second = await shownItem(page)
  expect(verdictsIn(project, 'candidate')).toEqual([])

  await pressWhenReady(page, 'r')
  await addForm(page, `${second.n}してみる`)
  await pressWhenReady(page, 's')
  await shownItem(page)
  await page.reload()
  for (const _undone of ['skip', 'form', 'rewrite']) {
    await pressWhenReady(page, 'z')
    expect(await shownItem(page)).toEqual(second)
  }
  expect(answersIn(project)).toMatchObject([{ ...first, verdict: 'no' }])
  expect(verdictsIn(project, 'rewrite')).toEqual(['bad'])
})

test('a comment waits with its item through Skip, Back and a reload', async ({ page, open, scratch }) => {
  const project = projectWithText(scratch)
  await open(project, 'judge')
  await pressWhenReady(page, 'c')
  await page.keyboard.insertText('要確認')
  await page.keyboard.press('Enter')
  await pressWhenReady(page, 's')
  await expect(card(page)).not.toContainText('要確認')
  await pressWhenReady(page, 'b')
  await expect(card(page)).toContainText('要確認')
  await page.reload()
  await shownItem(page)
  await page.getByRole('button', { name: 'Return to 1 skipped' }).click()
  await expect(card(page)).toContainText('要確認')
  await pressWhenReady(page, 'y')
  await expect(page.getByText('1 answered')).toBeVisible()
  expect(answersIn(project)).toMatchObject([{ comment: '要確認' }])
})

test('a second window moves on from an item that the first has answered', async ({ page, open, scratch }) => {
  await open(projectWithText(scratch), 'judge')
  const second = await page.context().newPage()
  await second.goto(page.url())
  expect(await shownItem(second)).toEqual(await shownItem(page))
  await pressWhenReady(page, 'y')
  await expect(second.getByText('1 answered')).toBeVisible()
  expect(await shownItem(second)).toEqual(await shownItem(page))
})

test('a digit gives its own label, a correction shows and can be taken back, and one with no card can be ruled on', async ({
  page,
  open,
  scratch,
}) => {
  const project = scratch.path('p.mekiki')
  const rows = ['良い', '悪い', '普通'].flatMap((word, label) =>
    [1, 2, 3, 4].map((n) => `${label}${n},${word}映画 ${n},${label}`),
  )
  mekikiJson(['instances', 'add', project, scratch.write('a.csv', ['id,text,label', ...rows].join('\n'))])
  mekikiJson(['instances', 'analyse', project])
  await open(project, 'review')
  await expect(card(page)).toContainText(/Label: \d/)
  const given = /Label: (\d)/.exec(await card(page).innerText())[1]
  const [other, third] = ['0', '1', '2'].filter((label) => label !== given)
  for (const key of [other, 'b', 'w', 'b']) await pressWhenReady(page, key)
  await expect(card(page)).toContainText(`Label: ${other}Corrected from ${given}.`)
  await expectAccessible(page)
  for (const key of [given, 'b']) await pressWhenReady(page, key)
  await expect(card(page)).toContainText(`Label: ${given}`)
  await pressWhenReady(page, other)
  await expect(page.locator('[aria-busy=false]')).toBeVisible()

  const [{ id }] = answersIn(project, '--kind', 'correction')
  mekikiJson([
    'judgments',
    'add',
    project,
    scratch.write('b.csv', `kind,id,label,annotator\ncorrection,${id},${third},B\n`),
  ])
  await page.goto(`${page.url().split('#')[0]}#gold?kind=correction`)
  await expect(card(page)).toContainText('Which label does this have?')
  await expect(card(page)).toContainText('映画')
  await expectAccessible(page)
  await pressWhenReady(page, third)
  await expect(page.getByText('1 of 1 answered')).toBeVisible()
})

test('a row of Judgments opens its item, where the usual keys change the answer', async ({
  page,
  open,
  scratch,
}) => {
  const project = projectWithText(scratch)
  await open(project, 'judge')
  await pressWhenReady(page, 'y')
  await expect(page.getByText('1 answered')).toBeVisible()
  await page.getByRole('link', { name: 'All answers' }).click()
  await page.getByRole('row').last().click()
  const undo = page.getByRole('dialog').getByRole('button', { name: 'Undo' })
  await expect(undo).toBeDisabled()
  await pressWhenReady(page, 'n')
  await expect(pressed(page)).toHaveText(/No$/)
  await expect(undo).toBeEnabled()
  await expectAccessible(page)
  await page.keyboard.press('Escape')
  await expect(page.getByRole('cell', { name: 'No', exact: true })).toBeVisible()
})

test.describe('a newcomer', () => {
  test.use({ isNamed: false })

  test('goes from the welcome screen and a text file to a published result', async ({
    page,
    open,
    scratch,
  }) => {
    await open()
    await page.getByRole('button', { name: 'Paraphrase light-verb constructions' }).click()
    await choosePath(page, scratch.write('text.txt', TEXT), { isLast: false })
    await choosePath(page, scratch.path('p.mekiki'))
    await page.getByRole('button', { name: 'Add to the corpus' }).click()
    await page.getByRole('link', { name: 'Start judging' }).click()
    await expect(page.getByRole('combobox', { name: 'Your name' })).toBeFocused()
    await page.keyboard.type('A\n')
    await pressWhenReady(page, 'y')
    await expect(page.getByText('1 answered')).toBeVisible()

    await page.getByRole('button', { name: 'Draw a test sample' }).click()
    await expect(page.getByText(/^0 of \d+ answered/)).toBeVisible()
    await pressWhenReady(page, 'y')
    await expect(page.getByText(/^9 of \d+ answered/)).toBeVisible()
    await page.getByRole('link', { name: 'Publish' }).click()
    await page.getByRole('button', { name: 'Write the report' }).click()
    await choosePath(page, scratch.path('report'))
    await expect(page.getByText(/^Done/)).toBeVisible()
    expect(readFileSync(scratch.path('report/report.html'), 'utf8')).toMatch(/people agree on \d of 9/)
  })
})

test('erasing your name keeps the old one', async ({ page, open, scratch }) => {
  await open(projectWithText(scratch), 'judge')
  const name = page.getByRole('textbox', { name: 'Your name' })
  await page.getByRole('button', { name: 'Change name' }).click()
  await name.fill('Hana')
  await name.press('Enter')
  await expect(page.getByText('Answering as Hana')).toBeVisible()
  await name.press('End')
  for (const _letter of 'Hana') await name.press('Backspace')
  await name.press('Escape')
  await page.reload()
  await expect(page.getByText('Answering as Hana')).toBeVisible()
})

test('a key can be moved, but not onto one that is in use', async ({ page, open, scratch }) => {
  const project = projectWithText(scratch)
  await open(project, 'judge')
  await page.getByRole('button', { name: 'Change name' }).click()
  const yes = page.getByRole('textbox', { name: 'Yes', exact: true })
  await yes.press('s')
  await expect(page.getByText('S is the key for “Skip”')).toBeVisible()
  await expectAccessible(page)
  await yes.press('j')
  await expect(yes).toHaveValue('J')
  await page.getByRole('textbox', { name: 'Your name' }).fill('B')
  await page.keyboard.press('Escape')
  await expect(page.getByText('Answering as B')).toBeVisible()
  await pressWhenReady(page, 'j')
  await expect(page.getByText('1 answered')).toBeVisible()
  expect(answersIn(project)).toMatchObject([{ verdict: 'yes', annotator: 'B' }])
})

test('text dropped on the welcome screen starts a project', async ({ page, open, scratch }) => {
  await open()
  await expect(page.getByRole('heading', { name: 'Mekiki' })).toBeVisible()
  await page.evaluate((text) => {
    const dataTransfer = new DataTransfer()
    dataTransfer.items.add(new File([text], '記事.txt'))
    dispatchEvent(new DragEvent('drop', { dataTransfer }))
  }, TEXT)
  await choosePath(page, scratch.path('dropped.mekiki'))
  await page.getByRole('dialog').getByRole('button', { name: /^Add/ }).click()
  await expect(page.getByRole('cell', { name: '影響', exact: true })).toBeVisible()
})
