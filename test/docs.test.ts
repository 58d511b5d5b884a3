import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'

const inDocs = readdirSync('docs', { recursive: true, encoding: 'utf8' }).map((file) => join('docs', file))
const pages = ['README.md', 'CHANGELOG.md', ...inDocs.filter((file) => file.endsWith('.md'))]

const proseOf = (page: string) => readFileSync(page, 'utf8').replace(/^```[^]*?^```/gm, '')

const linksIn = (page: string) =>
  Array.from(
    proseOf(page)
      .replace(/`.*?`/g, '')
      .matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g),
    ([, file, anchor]) => ({
      file: file ? join(dirname(page), file) : page,
      anchor,
    }),
  )

/** As GitHub names them. */
const anchorsIn = (page: string) =>
  Array.from(proseOf(page).matchAll(/^#+ (.+)/gm), ([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  )

test.each(pages)('every link in %s leads somewhere', (page) => {
  const broken = linksIn(page).filter(
    ({ file, anchor }) => !existsSync(file) || (anchor && !anchorsIn(file).includes(anchor)),
  )
  expect(broken).toEqual([])
})

test('every page and picture is linked', () => {
  const linked = pages.flatMap((page) => linksIn(page).map(({ file }) => file))
  expect(inDocs.filter((file) => /\.(md|png)$/.test(file) && !linked.includes(file))).toEqual([])
})
