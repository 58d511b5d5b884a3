import { basename } from 'node:path'
import { defineJob } from '../../../core/job'
import { withProject } from '../../../core/open'
import { UserError } from '../../../engine/user-error'
import {
  type InstanceOptions,
  instanceRecordsOf,
  readInstanceTable,
} from '../../../formats/instances/read-instances'
import { addInstances } from '../data/add'

interface Input {
  project: string
  file: string
  options: InstanceOptions
  /** For the rows that name none. */
  domain?: string
}

const READING = { en: 'Reading the file', ja: 'ファイルを読んでいます' }
const SAVING = { en: 'Saving the instances', ja: '事例を保存しています' }

export default defineJob({
  name: 'instances-add',
  title: { en: 'Add instances', ja: '事例の追加' },
  async run({ project: path, file: source, options, domain }: Input, report) {
    const onProgress = (fraction: number) => report({ stage: READING, fraction })
    const table = await readInstanceTable(source, { ...options, onProgress })
    const { file, columns, records, rejected } = instanceRecordsOf(table, options)
    if (records.length === 0 && rejected[0]) {
      const { line, cause } = rejected[0]
      throw new UserError(`no row can be added: ${cause.en}`, `追加できる行がありません: ${cause.ja}`).at(
        file,
        line,
      )
    }
    const { keys: _keys, ...counts } = await withProject(
      path,
      (project) =>
        addInstances(project, {
          name: basename(file),
          columns,
          records,
          domain: domain?.trim().normalize(),
          onProgress: (fraction) => report({ stage: SAVING, fraction }),
        }),
      { create: true },
    )
    return { ...counts, file, rejected }
  },
})
