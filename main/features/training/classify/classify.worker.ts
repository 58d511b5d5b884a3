import { serveTasks } from '../../../core/threads'
import type { Thesaurus } from '../../../engine/classify/instance'
import { loadDictionary } from '../../../formats/dictionary'
import { type Shift, takeSteps, type WorkName } from './word-work'

export default serveTasks(
  ({ thesaurus, dictionary }: { thesaurus?: Thesaurus; dictionary?: ArrayBufferLike }) => {
    if (dictionary) loadDictionary(dictionary)
    return (shift: Shift<WorkName>) => takeSteps(shift, thesaurus)
  },
)
