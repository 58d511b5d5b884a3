import { z } from 'zod'
import type { ProjectPart } from '../../../core/feature'
import { damaged } from '../../../core/format'
import type { Project } from '../../../core/project'
import { erasedFrom } from '../../../core/runs'
import { MAX_LABELS } from '../../../engine/classify/instance'
import type { ModelOutput } from '../../../engine/classify/model-output'
import { sumsToOne } from '../../../formats/instances/read-outputs'
import { allInstances, offeredFiles, rowsOfFile } from '../data/instances'
import { modelName } from './fields'
import { findModel, listModels, MODEL_RUN, outputsOf, saveModel } from './store'

/** It has no paths, which would tell of another computer. */
const carriedModel = z.object({
  settings: z.object({ name: modelName, files: z.array(z.object({ name: z.string() })) }),
  result: z.object({
    labels: z.array(z.string()).max(MAX_LABELS),
    isLowFirst: z.boolean(),
    versions: z.array(z.string()).min(1),
  }),
})

const isSound = ({ probabilities, labels, embedding }: ModelOutput) =>
  (!probabilities || (probabilities.length === labels!.length && sumsToOne(probabilities))) &&
  (!embedding || embedding.every(Number.isFinite))

const begins = (whole: string[], start: string[]) => start.every((version, at) => version === whole[at])

/** The other copy's models that are new to this one, less any that was removed here, by itself or with all its instances. */
function offeredModels(project: Project, other: Project) {
  const erased = erasedFrom(project)
  const models = listModels(other).flatMap((model) => {
    const { data: carried } = carriedModel.safeParse(model)
    if (!carried) throw damaged()
    const [own, { versions }] = [
      findModel(project, carried.settings.name)?.result.versions ?? [],
      carried.result,
    ]
    const isKnown = begins(own, versions) || erased.includes(versions.at(-1)!)
    return isKnown ? [] : { model, carried, isNewer: begins(versions, own) }
  })
  if (models.length === 0) return []
  const coming = offeredFiles(project, other).flatMap(({ id }) => rowsOfFile(other, id))
  const keys = new Set([...allInstances(project), ...coming].map(({ key }) => key))
  return models.flatMap(({ model, carried, isNewer }) => {
    const hasPartOfAFloat = 'length(probabilities) % 4 OR length(embedding) % 4'
    if (other.get(`SELECT 1 FROM model_outputs WHERE run = ? AND (${hasPartOfAFloat})`, model.id))
      throw damaged()
    const held = other.all<{ key: string }>('SELECT key FROM model_outputs WHERE run = ?', model.id)
    const read = () => new Map([...outputsOf(other, model)].filter(([key]) => keys.has(key)))
    return held.some(({ key }) => keys.has(key)) ? { ...carried, isNewer, read } : []
  })
}

/** It comes after the instances that it is of. */
export const modelsPart = {
  title: { en: 'models', ja: 'モデル' },
  runKinds: [MODEL_RUN],
  sourcePaths: (project) =>
    listModels(project).flatMap(({ settings }) => settings.files.flatMap(({ path }) => path ?? [])),
  preview(project, other) {
    const offered = offeredModels(project, other)
    return {
      added: offered.filter(({ isNewer }) => isNewer).length,
      kept: offered.filter(({ isNewer }) => !isNewer).length,
    }
  },
  async merge(project, other) {
    const models = offeredModels(project, other).flatMap((model) =>
      model.isNewer ? { ...model, outputs: model.read() } : [],
    )
    if (!models.every(({ outputs }) => [...outputs.values()].every(isSound))) throw damaged()
    for (const { settings, result, outputs } of models)
      await saveModel(project, settings, outputs, result.versions)
  },
} satisfies ProjectPart
