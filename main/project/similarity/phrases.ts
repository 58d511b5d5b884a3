import { PhraseSimilarity } from '../../engine/similarity/phrases'
import { UserError } from '../../engine/user-error'
import { loadParser } from '../../formats/dictionary'
import type { Project } from '../project'
import { projectVerbModel } from './model'

export const MAX_PHRASE_LENGTH = 200

export function phraseSimilarity(project: Project): PhraseSimilarity {
  const model = projectVerbModel(project)
  if (model) return new PhraseSimilarity(model, loadParser())
  throw new UserError(
    'verb similarity has not been learnt yet; run `mekiki learn` on this project first',
    '動詞の類似度をまだ学習していません。先にこのプロジェクトで学習してください',
  ).at(project.path)
}
