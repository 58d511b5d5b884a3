// A project of model-written pairs, and the operations that fill it.
import questionOperations from '../../main/core/questions/operations'
import pairOperations from '../../main/features/pairs/operations'
import { run } from './project'
import { toJsonLines } from './scratch'
import { scratch } from './vitest'

export const PAIRS = [
  { id: '1-alpha', system: 'alpha', source: '会議は延期された。', candidate: '会議は延びた。' },
  { id: '1-beta', system: 'beta', source: '会議は延期された。', candidate: '会議は中止された。' },
  { id: '2-alpha', system: 'alpha', source: '薬を服用する。', candidate: '薬を飲む。' },
  { id: '2-beta', system: 'beta', source: '薬を服用する。', candidate: '薬を飲む。' },
]

export const MEANING = { name: 'meaning', prompt: 'How much is kept?', type: 'scale', min: 1, max: 4 }

/** Each helper takes a file's text, or its rows. */
export function pairProject() {
  const folder = scratch()
  const path = folder.path('study.mekiki')
  let files = 0
  const fileOf = (content, extension = typeof content === 'string' ? 'csv' : 'jsonl') =>
    folder.write(`file-${++files}.${extension}`, typeof content === 'string' ? content : toJsonLines(content))
  return {
    ...folder,
    project: path,
    add: (content, options = {}) => run(pairOperations.add, path, { files: [fileOf(content)], ...options }),
    answer: (content, options = {}) =>
      run(pairOperations.answer, path, { file: fileOf(content), ...options }),
    declare: (questions, options = {}) =>
      run(questionOperations.questions.set, path, {
        file: fileOf(typeof questions === 'string' ? questions : JSON.stringify(questions), 'yaml'),
        ...options,
      }),
    questions: async () => (await run(questionOperations.questions.list, path)).questions,
  }
}
