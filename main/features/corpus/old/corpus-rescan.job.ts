import { statSync } from 'node:fs'
import { defineJob } from '../../../core/job'
import { withProject } from '../../../core/open'
import type { Localized } from '../../../engine/user-error'
import { listedFile } from '../../../formats/corpus/list-files'
import { importFiles } from '../import/importer'
import { listSources, type Source, staleSources } from '../sources'

const isOnDisk = ({ path, stamp }: Source) =>
  stamp !== '' && statSync(path, { throwIfNoEntry: false })?.isFile()

const notFound = ({ path }: Source): Localized => ({
  en: `${path}: it is no longer there, so its counts are kept; add it from where it is now and rescan`,
  ja: `${path}: ファイルが見つからないため、以前の集計を残しました。現在の場所から追加し直してから再解析してください`,
})

/** Reads sources again: those scanned with another lexicon or, with `all`, every one. */
export default defineJob({
  name: 'corpus-rescan',
  title: { en: 'Rescanning the corpus', ja: 'コーパスの再解析' },
  run: ({ project, all = false }: { project: string; all?: boolean }, report) =>
    withProject(project, async (open) => {
      const sources = all ? listSources(open) : staleSources(open)
      const files = sources.filter(isOnDisk).map((expected) => ({
        ...listedFile(expected.path),
        name: expected.path,
        options: expected.options,
        expected,
      }))
      const result = await importFiles(open, files, report)
      return {
        ...result,
        failed: [...sources.filter((source) => !isOnDisk(source)).map(notFound), ...result.failed],
      }
    }),
})
