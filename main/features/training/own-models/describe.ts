import type { Printer } from '../../../core/operation'
import { cached, type Project } from '../../../core/project'
import { type OutputKind, predictedLabel } from '../../../engine/classify/model-output'
import { basisRevision, placedInstances } from '../state'
import { IN_SAMPLE_NOTE, isInSample } from './check'
import { chosenModel, listModels, modelsRevision, outputsOf, type OwnModel } from './store'

/** What a model has, for how many instances of each role, and how it stands to the labels that they came with. */
export function describeModel(project: Project, model: OwnModel) {
  const { dimensions, ...counts } = project.get<Record<OutputKind, number> & { dimensions: number | null }>(
    `SELECT count(probabilities) AS probabilities, count(length(embedding)) AS embedding, count(prediction) AS prediction,
       count(score) AS score, max(length(embedding)) / 4 AS dimensions FROM model_outputs WHERE run = ?`,
    model.id,
  )!
  const outputs = outputsOf(project, model, { embeddings: false })
  const covered = placedInstances(project).filter(({ key }) => outputs.has(key))
  const countOf = (wanted: string) => covered.filter(({ role }) => role === wanted).length
  const covers = { source: countOf('source'), target: countOf('target'), test: countOf('test') }
  // The test set's labels are for the evaluation alone.
  const source = covered.flatMap(({ key, role, given }) =>
    role === 'source' && given !== null ? { label: given, output: outputs.get(key)! } : [],
  )
  const answers = source.flatMap(({ label, output }) => {
    const predicted = predictedLabel(output)
    return predicted === undefined ? [] : predicted === label
  })
  return {
    name: model.settings.name,
    files: model.settings.files.map(({ name }) => name),
    ...counts,
    dimensions,
    labels: model.result.labels,
    covers,
    /** The share of the source's labels that it agrees with. */
    agreement: answers.length > 0 ? answers.filter(Boolean).length / answers.length : null,
    looksInSample: isInSample(source),
    canGuide: covers.source + covers.target > 0,
  }
}

const descriptions = cached(
  (project) => listModels(project).map((model) => describeModel(project, model)),
  modelsRevision,
  basisRevision,
)

export const describeModels = (project: Project) =>
  descriptions(project).map((model) => ({
    ...model,
    isChosen: model.name === chosenModel(project)?.settings.name,
  }))

export type ModelDescription = ReturnType<typeof describeModels>[number]

export function noteOnModel({ name, looksInSample, isChosen }: ModelDescription, out: Printer): void {
  if (looksInSample) out.note(`${name}: ${IN_SAMPLE_NOTE}`)
  if (isChosen) out.note(`\`mekiki instances analyse\` now goes by ${name}.`)
}
