// The child process that runs one job for the windows.
import { core } from '../../core'
import { type Feature, loadOperations, type OperationTree } from '../../core/feature'
import type { AnyOperation, Progress } from '../../core/operation'
import { perform } from '../../core/perform'
import { FEATURES, loadCatalog } from '../../features'
import { describeError } from '../../formats/describe-error'
import { onTemporaryPath } from '../../formats/temporary-files'
import type { JobMessage, JobOrder } from './jobs'

const REPORT_EVERY_MS = 100

const send = (message: JobMessage, then?: () => void) => process.send!(message, undefined, {}, then)

let lastReport = { at: 0, stage: '' }
function report(progress: Progress): void {
  const at = performance.now()
  if (progress.stage.en === lastReport.stage && at - lastReport.at < REPORT_EVERY_MS) return
  lastReport = { at, stage: progress.stage.en }
  send({ progress })
}

type Order = JobOrder & { leaseHolder: string }

async function operationNamed([first = '', ...rest]: string[]): Promise<AnyOperation> {
  const feature = (FEATURES as Record<string, Feature>)[first]
  let node: AnyOperation | OperationTree = await loadOperations((feature ?? core).operations)
  for (const name of feature ? rest : [first, ...rest]) node = (node as OperationTree)[name]!
  return node as AnyOperation
}

async function outcomeOf({ name, input, ...host }: Order): Promise<JobMessage> {
  try {
    const output = await perform(await operationNamed(name), input, { ...host, loadCatalog, report })
    return { outcome: { state: 'done', output } }
  } catch (error) {
    return { outcome: { state: 'failed', error: describeError(error) } }
  }
}

onTemporaryPath((temporary) => send({ temporary }))
process.once('disconnect', () => process.exit(1))
process.once('message', (order: Order) => {
  void outcomeOf(order).then((message) => send(message, () => process.exit(0)))
})
