import { workerData } from 'node:worker_threads'
import { serveTasks } from '../../../core/threads'
import { stepRunner, type Workspace } from '../../../engine/similarity/plsi'

serveTasks(stepRunner(workerData as Workspace))
