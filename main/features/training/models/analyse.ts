import type { ReportProgress } from '../../../core/operation'
import type { Project } from '../../../core/project'
import { addRun, retireEarlierRuns, writeInSlices } from '../../../core/runs'
import { tellingWords } from '../../../engine/classify/evidence'
import { range, sum } from '../../../engine/collections'
import { seededRandom, shuffled } from '../../../engine/random'
import { runWords } from '../classify/run-words'
import { DECISION_KIND, type Passage } from '../data/instances'
import { chosenDomains } from '../data/roles'
import { thesaurusOf } from '../data/thesaurus'
import { isLive } from '../review/live'
import { pastsIn } from '../review/rankings'
import { basisRevision, currentAnswers, dataRevision, placedInstances, type Role } from '../state'
import { ANALYSIS_RUN, type AnalysisResult, type NewFinding, saveFinding, type WordSummary } from './findings'
import { problemOf, projectWords } from './problems'
import { ANALYSIS_STEPS } from './word-steps'

const TELLING_WORDS = 24
/** From each side. More would barely change which words stand out. */
const TEXTS_COMPARED = 3000

const spanOf = ({ text, start, end }: Passage) =>
  start === null || end === null ? '' : Array.from(text).slice(start, end).join('').toLowerCase()

async function compareVocabulary(project: Project, seed: number): Promise<AnalysisResult['telling']> {
  const sample = (role: Role) => {
    const side = placedInstances(project).filter((instance) => instance.role === role)
    return shuffled(side, seededRandom(seed)).slice(0, TEXTS_COMPARED)
  }
  const [source, target] = [sample('source'), sample('target')]
  const texts = { sourceTexts: source.length, targetTexts: target.length }
  if (source.length === 0 || target.length === 0) return { ...texts, words: [] }
  const rows = range(source.length + target.length)
  const problem = await problemOf(project, [...source, ...target])
  // Each text was chosen for its own word, so those show only how many texts each word has.
  const own = new Set(source.flatMap((instance) => [instance.word, spanOf(instance)]))
  const words = tellingWords(
    problem,
    rows.slice(0, source.length),
    rows.slice(source.length),
    TELLING_WORDS,
  ).filter(({ word }) => !own.has(word))
  return { ...texts, words }
}

export async function analyse(project: Project, seed: number, report: ReportProgress) {
  const plan = {
    kind: ANALYSIS_RUN,
    settings: { ...chosenDomains(project), basis: basisRevision(project) },
    seed,
    dataVersion: dataRevision(project),
  }
  const decisions = currentAnswers(project).itemsOf(DECISION_KIND)
  const words = projectWords(project)
  const pastOf = pastsIn(project, 'source')
  const jobSize = sum(words.map(({ split }) => split.cleaned.length))
  const work = words.map(({ instances, keys, split }) => {
    const rows = isLive(instances.length) ? [] : range(keys.length)
    const undecidedRows = new Set(rows.filter((row) => !decisions.get(keys[row]!)?.verdict))
    return {
      instances,
      plan: { keys, split, seed, jobSize, undecidedRows, ...pastOf(keys, instances) },
      steps: ANALYSIS_STEPS,
    }
  })
  const analyses = await runWords('analyse', work, thesaurusOf(project), report)
  const findings = new Map<string, NewFinding>()
  for (const found of analyses.flat().flatMap((step) => step.findings))
    findings.set(found.key, Object.assign(findings.get(found.key) ?? {}, found))
  const summaries = words.map(
    ({ word }, at) => Object.assign({ word }, ...analyses[at]!.map(({ summary }) => summary)) as WordSummary,
  )
  const result = { words: summaries, telling: await compareVocabulary(project, seed) }
  await addRun(project, plan, async (run) => {
    await writeInSlices(project, findings.values(), (finding) => saveFinding(project, run, finding))
    return { result, onPublish: () => retireEarlierRuns(project, ANALYSIS_RUN, run) }
  })
  return { words: words.length }
}
