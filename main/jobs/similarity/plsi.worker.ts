import { workerData } from 'node:worker_threads'
import { stepRunner, type Workspace } from '../../engine/similarity/plsi'
import { serveTasks } from '../worker-pool'

serveTasks(stepRunner(workerData as Workspace))
