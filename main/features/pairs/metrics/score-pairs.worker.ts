import { serveTasks } from '../../../core/threads'
import { loadDictionary } from '../../../formats/dictionary'
import { scoreBatch } from './batches'

export default serveTasks((dictionary: ArrayBufferLike) => {
  loadDictionary(dictionary)
  return scoreBatch
})
