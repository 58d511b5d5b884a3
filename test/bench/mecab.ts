import { spawnSync } from 'node:child_process'
import { timeCommand } from './measure'

/** MeCab is given the text already unpacked, and its output is thrown away. Undefined where it is missing. */
export function timeMecab(file: string) {
  if (spawnSync('mecab', ['--version']).status !== 0) return undefined
  return { name: 'mecab, tokenizing alone', ...timeCommand(['mecab', '-b', '100000', file]) }
}
