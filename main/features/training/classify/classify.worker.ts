import { workerData } from 'node:worker_threads'
import { serveTasks } from '../../../core/threads'
import { Problem } from '../../../engine/classify/problem'
import { loadDictionary } from '../../../formats/dictionary'
import { loadAnalyser } from './load-problem'
import type { Unit, WorkerSetup } from './run-words'
import { WORD_WORK, type WorkName } from './word-work'

async function serve<Name extends WorkName>({
  name,
  needsEnglish,
  thesaurus,
  dictionary,
}: WorkerSetup<Name>) {
  if (dictionary) loadDictionary(dictionary)
  const analyse = await loadAnalyser(needsEnglish)
  serveTasks(({ instances, plan }: Unit<Name>) =>
    WORD_WORK[name](new Problem(instances, analyse, thesaurus), plan),
  )
}

await serve(workerData as WorkerSetup<WorkName>)
