import { resolve } from 'node:path'
import type { CDPSession, Locator, Page } from '@playwright/test'
import { mekikiJson } from '../support/cli'
import { choosePath, expect, pressWhenReady, test } from './workbench'

type Step = (page: Page) => Promise<unknown>

const click =
  (name: string | RegExp): Step =>
  (page) =>
    page.getByRole('button', { name }).first().click()
const key =
  (name: string): Step =>
  (page) =>
    pressWhenReady(page, name)
const choose =
  (path: () => string): Step =>
  (page) =>
    choosePath(page, path())
const pick =
  (name: string): Step =>
  (page) =>
    page.getByRole('dialog').getByText(name, { exact: true }).first().click()

const files = {
  answers: '',
  instances: '',
  table: resolve('resources/demo/transcripts.csv'),
}

/** Each place that has text fields: its address, one of the fields, and what brings them up. */
const PLACES: [address: string, field: string | RegExp, ...steps: Step[]][] = [
  ['corpus', /^Search/],
  ['corpus', 'Name or path', click('Add files')],
  ['corpus', 'Find a command', click('Find a command')],
  ['corpus', 'Your name', click('Preferences and keys')],
  ['judge', 'Comment', key('c')],
  ['judge', 'A phrase that means the same', key('f')],
  ['judge', 'Seed', click('Draw a sample'), click('Advanced')],
  ['rules', 'New pattern'],
  ['rules?pattern=を放つ', 'Nouns', click('Add a rule')],
  ['rules?tab=nouns', /^Search/],
  ['rules?tab=nouns', 'Verb', click('Add a noun')],
  ['rules?tab=forms', 'New form'],
  ['similarity', 'Groups of verbs', click('Advanced')],
  ['similarity', 'Verb'],
  ['try', 'Text'],
  ['instances', 'Domain of these rows', click('Add instances'), choose(() => files.instances)],
  ['review', 'Label', key('n')],
  ['review?tab=table', 'Suspicion from'],
  ['review?tab=table', 'New label', click(/^Decide on/), pick('Relabel')],
  ['review?tab=table', 'Weight', click(/^Decide on/), pick('Down-weight')],
  ['runs', /Instances|Seed/, click('Advanced')],
  ['rank', /^Search/],
  [
    'rank',
    'Leave out',
    click('Open a table'),
    choose(() => files.table),
    (page) => page.getByRole('dialog').getByRole('button', { name: 'Advanced' }).click(),
  ],
  ['study', 'Seed', click('Advanced')],
  ['assign', 'Annotators'],
  ['assign?tab=rounds', 'Hand to', click(/^Hand on/)],
  ['assign?tab=guidelines', 'Guidelines'],
  ['annotators', 'New name', click(/^Rename/)],
  ['gold?tab=versions', 'Name of the version'],
  ['gold?tab=systems', 'Name of the system', click(/^Rename/)],
  ['publish?tab=tools', 'Annotator'],
  ['judgments', /^Search/],
  ['judgments', /A/, click(/^Import/), choose(() => files.answers)],
]

const FIELDS = ':is(input:not([type=hidden], [type=checkbox], [type=radio]), textarea):read-write:visible'

const compose = (ime: CDPSession, text: string) =>
  ime.send('Input.imeSetComposition', { text, selectionStart: text.length, selectionEnd: text.length })

/** As macOS reports a key that the input method takes: by its name, with the code 229. */
const pressInIme = (ime: CDPSession, code: string) =>
  ime.send('Input.dispatchKeyEvent', {
    type: 'rawKeyDown',
    key: code === 'Space' ? ' ' : code,
    code,
    windowsVirtualKeyCode: 229,
  })

async function expectToTakeComposition(ime: CDPSession, field: Locator) {
  const isNumber = /numeric|decimal/.test((await field.getAttribute('inputmode')) ?? '')
  const [reading, converted, value] = isNumber ? ['３', '３', /^3%?$/] : ['えいきょう', '影響', '影響']
  // In one step, because a number field places its caret on a timer after it takes the focus.
  await field.selectText()
  for (let length = 1; length <= reading.length; length++) await compose(ime, reading.slice(0, length))
  for (const code of ['Space', 'ArrowDown', 'Escape']) await pressInIme(ime, code)
  await compose(ime, converted)
  await pressInIme(ime, 'Enter')
  await ime.send('Input.insertText', { text: converted })
  // Esc then abandons a second word, and nothing else.
  await compose(ime, 'あ')
  await pressInIme(ime, 'Escape')
  await compose(ime, '')
  await expect.soft(field).toHaveValue(value, { timeout: 5000 })
  await expect.soft(field).toBeFocused({ timeout: 5000 })
  await field.fill('')
}

test('every text field takes a conversion whole, and Enter and Esc do nothing else meanwhile', async ({
  page,
  open,
  scratch,
}) => {
  test.slow()
  const project = scratch.path('demo.mekiki')
  mekikiJson(['demo', project])
  files.answers = scratch.write('answers.csv', 'n,c,v,form,verdict,annotator\n影響,を,与える,する,yes,A\n')
  files.instances = scratch.write('no-domain.csv', 'text,label\n雨だ,天気\n')
  for (const [command, ...rest] of [
    ['judgments add', files.answers],
    ['lexicon set-pattern', 'を放つ'],
    ['gold freeze', 'v1', '--all'],
    ['score add', files.answers],
    ['assign', 'B', '--queue', 'learn', '--size', '1', '--out', scratch.root],
    ['learn'],
  ])
    mekikiJson([...command.split(' '), project, ...rest])

  await open(project)
  const ime = await page.context().newCDPSession(page)
  for (const [address, name, ...steps] of PLACES) {
    await test.step(`${address}: ${name}`, async () => {
      await page.goto(`${page.url().split('#')[0]}#${address}`)
      await page.reload()
      for (const step of steps) await step(page)
      await expect(page.getByLabel(name).and(page.locator(FIELDS)).first()).toBeVisible()
      const dialogs = page.getByRole('dialog')
      const open = await dialogs.count()
      const fields = (open > 0 ? dialogs.last() : page).locator(FIELDS)
      for (const field of await fields.all()) await expectToTakeComposition(ime, field)
      await expect.soft(dialogs).toHaveCount(open)
      expect.soft(decodeURI(page.url())).toContain(`#${address}`)
    })
  }
})
