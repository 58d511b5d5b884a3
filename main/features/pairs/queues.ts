import { sampleQueue, scoreQueue } from './metrics/queues'
import { pairsQueue } from './queue'

export default [pairsQueue, sampleQueue, scoreQueue]
