import type { ReportProgress } from '../../../core/job'
import { withProject } from '../../../core/open'
import { packageFile } from '../../../formats/package-files'
import { lockTestSet } from '../data/roles'
import { analyse } from '../models/analyse'
import addJob from './instances-add.job'

const TEST_SIZE = 30

/** Adds the model-written instances, with a test set locked and the suspects ready for review. */
export async function addDemoInstances(path: string, report: ReportProgress): Promise<void> {
  await addJob.run({ project: path, file: packageFile('resources/demo/instances.csv'), options: {} }, report)
  await withProject(path, (project) => {
    lockTestSet(project, { size: TEST_SIZE, seed: 0 })
    return analyse(project, 0, report)
  })
}
