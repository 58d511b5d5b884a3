import { existsSync, writeFileSync } from 'node:fs'
import { defineJob } from '../../../core/job'
import { readProject } from '../../../core/open'
import type { Project } from '../../../core/project'
import { type AddFeature, contextOf } from '../../../engine/classify/features/context'
import { paperSpanFeatures, paperTextFeatures } from '../../../engine/classify/features/paper-features'
import { UserError } from '../../../engine/user-error'
import { type ExportFormat, loadTaskFormat } from '../../../formats/interchange/formats'
import { libsvmFiles } from '../../../formats/interchange/libsvm'
import { refuseExisting, writeAtomically } from '../../../formats/temporary-files'
import { hasEnglish, loadAnalyser } from '../../training/classify/load-problem'
import { toInstance } from '../../training/data/instances'
import { thesaurusOf } from '../../training/data/thesaurus'
import { type Offer, offeredInstances, offeredTasks, subjectOf } from '../interchange/offer'

export interface ExportInput extends Offer {
  project: string
  path: string
  format: ExportFormat
}

const STAGE = { en: 'Preparing the items', ja: '項目を準備しています' }

async function asFeatures(project: Project, offer: Offer, onProgress: (fraction: number) => void) {
  const { instances, leftOut } = offeredInstances(project, offer)
  const analyse = await loadAnalyser(hasEnglish(instances.map(toInstance)))
  const thesaurus = thesaurusOf(project)
  const rows = instances.map((instance, index) => {
    onProgress(index / instances.length)
    const { id, word, domain, label, weight } = instance
    const features: string[] = []
    const add: AddFeature = (template, name) => void features.push(`${template}=${name}`)
    if (instance.start === null) paperTextFeatures(analyse(instance.text).words, add, thesaurus)
    else paperSpanFeatures(contextOf(toInstance(instance), analyse), add, thesaurus)
    return { about: { id, word, domain }, label: offer.answers === 'none' ? null : label, weight, features }
  })
  return { files: libsvmFiles(rows), items: rows.length, leftOut }
}

async function filesOf(project: Project, input: ExportInput, onProgress: (fraction: number) => void) {
  const { format, path } = input
  if (
    (format === 'senseval' || format === 'libsvm') &&
    (subjectOf(project, input) !== 'instances' || input.answers === 'votes')
  ) {
    throw new UserError(
      `${format} holds only instances, each with one label or none`,
      `${format} 形式に書き出せるのは事例だけで、判定者ごとの回答は入りません`,
    )
  }
  if (format === 'libsvm') return asFeatures(project, input, onProgress)
  const { tasks, leftOut } = offeredTasks(project, input, onProgress)
  return { files: (await loadTaskFormat[format]()).write(tasks, path), items: tasks.length, leftOut }
}

export default defineJob({
  name: 'export-tasks',
  title: { en: 'Exporting for another tool', ja: '他のツールへの書き出し' },
  async run(input: ExportInput, report) {
    const onProgress = (fraction: number) => report({ stage: STAGE, fraction })
    const { files, items, leftOut } = await readProject(input.project, (project) =>
      filesOf(project, input, onProgress),
    )
    if (items === 0)
      throw new UserError('there is nothing to export', '書き出せる項目がありません').at(input.project)
    const contents = new Map<string, string | Uint8Array>()
    for (const [ending, content] of Object.entries(files)) {
      const beside = ending === '' ? input.path : input.path.replace(/(\.\w+)?$/, ending)
      contents.set(contents.has(beside) ? input.path + ending : beside, content)
    }
    // Replacing an export replaces its side files. Beside a new one, files of those names are someone else's.
    if (!existsSync(input.path)) for (const path of contents.keys()) refuseExisting(path)
    for (const [path, content] of contents)
      await writeAtomically(path, (draft) => writeFileSync(draft, content))
    return { items, leftOut, files: [...contents.keys()] }
  },
})
