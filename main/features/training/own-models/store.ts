// A user's model is one run, with a row for each instance that it says anything of.
import { createHash } from 'node:crypto'
import { cached, type Project } from '../../../core/project'
import { addRun, listRuns, retireRun, type Run, runsRevision, writeInSlices } from '../../../core/runs'
import type { Instance } from '../../../engine/classify/instance'
import { type ModelOutput, predictedLabel } from '../../../engine/classify/model-output'
import { compareText } from '../../../engine/collections'
import { UserError } from '../../../engine/user-error'
import { listSome } from '../../../formats/table/columns'
import { FILE_RUN, filesRevision, type StoredInstance, toInstance } from '../data/instances'

export const MODEL_RUN = 'own-model'

const CHOSEN = 'own-model'

export interface ModelSettings {
  name: string
  /** That it was read from. A path is where the file was on this computer. */
  files: { name: string; path?: string }[]
}

interface ModelShape {
  /** The classes of its probabilities, in their order. */
  labels: readonly string[]
  isLowFirst: boolean
  /** A digest of the outputs as they were after each file, the latest last. They are the same in every copy. */
  versions: string[]
}

export type OwnModel = Run<ModelSettings, ModelShape>

export type Outputs = ReadonlyMap<string, ModelOutput>

export const modelsRevision = (project: Project) => runsRevision(project, MODEL_RUN)

/** By name. */
export const listModels = cached(
  (project): OwnModel[] =>
    listRuns<ModelSettings, ModelShape>(project, MODEL_RUN).sort((a, b) =>
      compareText(a.settings.name, b.settings.name),
    ),
  modelsRevision,
)

export const findModel = (project: Project, name: string | null | undefined) =>
  listModels(project).find(({ settings }) => settings.name === name)

export function modelNamed(project: Project, name: string): OwnModel {
  const model = findModel(project, name)
  if (model) return model
  const names = listSome(listModels(project).map(({ settings }) => settings.name))
  throw new UserError(
    `there is no model "${name}"${names && `; the models are ${names}`}`,
    `モデル「${name}」はありません${names && `。あるモデル: ${names}`}`,
  )
}

/** The one that the analysis goes by. Without one it goes by Mekiki's own. */
export const chosenModel = (project: Project) => findModel(project, project.setting<string | null>(CHOSEN))

export const chooseModel = (project: Project, name: string | null) => project.setSetting(CHOSEN, name)

export const choiceRevision = (project: Project) => chosenModel(project)?.id ?? 0

export const chosenSummary = cached((project) => {
  const model = chosenModel(project)
  if (!model) return null
  const scored = project.get('SELECT 1 FROM model_outputs WHERE run = ? AND score NOTNULL', model.id)
  return { name: model.settings.name, hasScores: scored !== undefined }
}, choiceRevision)

interface StoredOutput {
  key: string
  probabilities: Buffer | null
  prediction: string | null
  score: number | null
  embedding: Buffer | null
}

const vectorOf = (bytes: Buffer | null) =>
  bytes ? new Float32Array(new Uint8Array(bytes).buffer) : undefined

const bytesOf = (vector?: Float32Array) =>
  vector && Buffer.from(vector.buffer, vector.byteOffset, vector.byteLength)

const toOutput = ({ result: { labels, isLowFirst } }: OwnModel, row: StoredOutput): ModelOutput => ({
  probabilities: vectorOf(row.probabilities),
  labels,
  prediction: row.prediction ?? undefined,
  score: row.score ?? undefined,
  isLowFirst,
  embedding: vectorOf(row.embedding),
})

const select = (embeddings: boolean) =>
  `SELECT key, probabilities, prediction, score, ${embeddings ? '' : 'NULL AS '}embedding FROM model_outputs WHERE run = ?`

/** By key. Embeddings are most of a model's size, so they can be left out. */
export function outputsOf(project: Project, model: OwnModel, { embeddings = true } = {}): Outputs {
  const outputs = new Map<string, ModelOutput>()
  for (const row of project.iterate<StoredOutput>(select(embeddings), model.id))
    outputs.set(row.key, toOutput(model, row))
  return outputs
}

const ofChosen = (choices: { embeddings: boolean }) =>
  cached(
    (project): Outputs => {
      const model = chosenModel(project)
      return model ? outputsOf(project, model, choices) : new Map()
    },
    choiceRevision,
    filesRevision,
  )

export const chosenOutputs = ofChosen({ embeddings: true })

/** The same without the embeddings. */
export const chosenAnswers = ofChosen({ embeddings: false })

/** What the chosen model says of one instance, without reading the rest. */
export function chosenAnswerOn(project: Project, key: string) {
  const model = chosenModel(project)
  const row = model && project.get<StoredOutput>(`${select(false)} AND key = ?`, model.id, key)
  return row && { name: model.settings.name, output: toOutput(model, row) }
}

/** As the engine takes them, with what the chosen model says of each. */
export function withOutputs(project: Project, instances: readonly StoredInstance[]): Instance[] {
  const outputs = chosenOutputs(project)
  return instances.map((each) => Object.assign(toInstance(each), { output: outputs.get(each.key) }))
}

/** Each model that gives labels, as predictions or as probabilities. */
export const ownPredictions = (project: Project) =>
  listModels(project).flatMap((model) => {
    const labels = new Map<string, string>()
    for (const [key, output] of outputsOf(project, model, { embeddings: false })) {
      const label = predictedLabel(output)
      if (label !== undefined) labels.set(key, label)
    }
    return labels.size > 0 ? { name: model.settings.name, labelOf: (key: string) => labels.get(key) } : []
  })

/** The outputs of one model must agree in their classes, their dimensions and the direction of their scores. */
function shapeOf(name: string, outputs: Outputs) {
  const all = [...outputs.values()]
  const classLists = new Set(all.flatMap(({ probabilities, labels }) => (probabilities ? [labels!] : [])))
  const sizes = new Set(all.flatMap(({ embedding }) => embedding?.length ?? []))
  const directions = new Set(
    all.flatMap(({ score, isLowFirst = false }) => (score === undefined ? [] : isLowFirst)),
  )
  const classSets = new Set(Array.from(classLists, (labels) => JSON.stringify(labels.toSorted())))
  const fault = [
    classSets.size > 1 && { en: 'probabilities of other classes', ja: 'クラスの違う確率' },
    sizes.size > 1 && {
      en: `embeddings of another size (${[...sizes].join(', ')})`,
      ja: '次元の違う埋め込み',
    },
    directions.size > 1 && { en: 'scores that run the other way', ja: '向きが逆のスコア' },
  ].find(Boolean)
  if (fault)
    throw new UserError(
      `the model "${name}" already has ${fault.en} for other instances; use another name, or remove it first`,
      `モデル「${name}」には、別の事例について${fault.ja}があります。別の名前にするか、先に削除してください`,
    )
  return { labels: [...classLists][0] ?? [], isLowFirst: directions.has(true) }
}

/** Saves a model whole, in place of any of its name. `versions` are those of a model that another copy has. */
export async function saveModel(
  project: Project,
  settings: ModelSettings,
  outputs: Outputs,
  versions?: string[],
) {
  const { name } = settings
  const shape = shapeOf(name, outputs)
  const [earlier, files] = [findModel(project, name), filesRevision(project)]
  const hash = createHash('sha256').update(JSON.stringify([name, shape]))
  return addRun(project, { kind: MODEL_RUN, settings }, async (run) => {
    await writeInSlices(
      project,
      outputs,
      ([key, { probabilities, labels, prediction, score, embedding }]) => {
        const inOrder = probabilities?.map((_, at) => probabilities[labels!.indexOf(shape.labels[at]!)]!)
        const vectors = [bytesOf(inOrder), bytesOf(embedding)]
        hash.update(JSON.stringify([key, prediction, score]))
        for (const vector of vectors) hash.update(vector ?? '')
        project.run(
          'INSERT INTO model_outputs (run, key, prediction, score, probabilities, embedding) VALUES (?, ?, ?, ?, ?, ?)',
          [run, key, prediction, score],
          vectors,
        )
      },
    )
    function onPublish() {
      const namesakes = listRuns<ModelSettings, unknown>(project, MODEL_RUN).filter(
        (other) => other.settings.name === name && other.id !== run,
      )
      if (namesakes[0]?.id !== earlier?.id || filesRevision(project) !== files)
        throw new UserError(
          'the model or the instances changed meanwhile, so nothing of this file was added; add it again',
          '同時にモデルか事例が変更されたため、このファイルは追加していません。もう一度追加してください',
        )
      if (earlier) retireRun(project, earlier.id)
    }
    const own = [...(earlier?.result.versions ?? []), hash.digest('hex')]
    return { result: { ...shape, versions: versions ?? own }, onPublish }
  })
}

/** Takes out what the models say of instances that have gone, as an embedding tells much of its text. */
export function forgetRemovedInstances(project: Project): void {
  project.run(
    `DELETE FROM model_outputs WHERE NOT EXISTS (SELECT 1 FROM instances i JOIN runs r ON r.id = i.run
       WHERE i.key = model_outputs.key AND r.kind = ? AND r.published)`,
    FILE_RUN,
  )
  for (const { id } of listModels(project))
    if (!project.get('SELECT 1 FROM model_outputs WHERE run = ?', id)) retireRun(project, id)
}
