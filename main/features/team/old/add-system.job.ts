import { parse } from 'node:path'
import { findGold, goldLabels } from '../../../core/gold'
import { defineJob } from '../../../core/job'
import { withProject } from '../../../core/open'
import { categoryOf } from '../../../engine/log/derive'
import { UserError } from '../../../engine/user-error'
import type { TableOptions } from '../../../formats/table/table'
import { readDecisions } from '../decisions'
import { saveSystem } from '../systems'

interface Input {
  project: string
  path: string
  /** By default, the file's. */
  name?: string
  gold?: string
  table?: TableOptions
}

export default defineJob({
  name: 'add-system',
  title: { en: "Reading a system's output", ja: 'システム出力の読み込み' },
  run: (input: Input) =>
    withProject(input.project, async (project) => {
      const gold = findGold(project, input.gold)
      const { file, decisions } = await readDecisions(project, gold.kind, input.path, input.table)
      if (!goldLabels(project, gold.id).some(({ key }) => decisions.has(key))) {
        throw new UserError(
          `none of its rows names an item of the gold version ${gold.name}`,
          `正解データ ${gold.name} の項目に当たる行がありません`,
        ).at(file)
      }
      const name = input.name?.trim() ?? parse(file).name
      const answers = new Map([...decisions].map(([key, decision]) => [key, categoryOf(decision)]))
      await saveSystem(project, gold.kind, { name, answers })
      return { name }
    }),
})
