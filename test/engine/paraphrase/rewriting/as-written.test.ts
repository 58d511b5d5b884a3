import { expect, test } from 'vitest'
import { applyEdits } from '../../../../main/engine/paraphrase/rewriting/edits'
import { findInPassage } from '../../../../main/engine/paraphrase/rewriting/paraphraser'
import { shippedParaphraser } from '../../../../main/formats/paraphraser'
import { mekiki } from '../../../support/cli'
import { DOCUMENT_WRITERS } from '../../../support/documents'
import { scratch } from '../../../support/vitest'

const WRAPPED =
  '昨年の秋から進んだ円安が国内の物価に影響を\n与えた。担当者は届いた書類の内容の確認を\n行った。\n'

function rewritten(passage: string): string {
  const edits = findInPassage(shippedParaphraser(), passage).flatMap(({ rewrites, offset }) =>
    rewrites[0].edits.map(({ start, end, text }) => ({ start: start + offset, end: end + offset, text })),
  )
  return applyEdits(passage, edits).text
}

test.each([
  [WRAPPED, '昨年の秋から進んだ円安が国内の物価に影響\nした。担当者は届いた書類の内容を確認\nした。\n'],
  ['𠮷田が来た。\r\n\r\n市が調 査を行った。', '𠮷田が来た。\r\n\r\n市が調 査した。'],
  ['市が<b>調査</b>を行った。', '市が<b>調査</b>した。'],
  ['書類の**確認**を行う。', '書類を**確認**する。'],
  ['市が**調査を**行った。', '市が**調査した**。'],
])('%j is rewritten in place', (passage, expected) => {
  expect(rewritten(passage)).toBe(expected)
})

test('paraphrase prints a line for each line, or for each sentence of running text', () => {
  const sentences = '昨年の秋から進んだ円安が国内の物価に影響した。\n担当者は届いた書類の内容を確認した。\n'
  expect(mekiki(['paraphrase', '-'], WRAPPED).stdout).toBe(WRAPPED)
  expect(mekiki(['paraphrase', '-', '--running-text'], WRAPPED).stdout).toBe(sentences)
  const file = scratch().write('a.docx', DOCUMENT_WRITERS['a.docx']([WRAPPED.replaceAll('\n', '')]))
  expect(mekiki(['paraphrase', file, '--running-text']).stdout).toBe(sentences)
})
