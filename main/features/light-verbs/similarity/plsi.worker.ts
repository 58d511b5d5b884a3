import { serveTasks } from '../../../core/threads'
import { stepRunner } from '../../../engine/similarity/plsi'

export default serveTasks(stepRunner)
