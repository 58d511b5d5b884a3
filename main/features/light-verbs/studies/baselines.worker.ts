import { serveTasks } from '../../../core/threads'
import { type ContextPairs, scorePairs } from '../../../engine/paraphrase/baselines'
import { loadDictionary, loadParser } from '../../../formats/dictionary'

export default serveTasks((dictionary: ArrayBufferLike) => {
  loadDictionary(dictionary)
  return (pairs: ContextPairs) => scorePairs(loadParser(), pairs)
})
