import { defineJob } from '../../../core/job'
import { withProject } from '../../../core/open'
import { learningCurve } from '../../../engine/paraphrase/study/learning-curve'
import { projectLexicon } from '../lexicon/lexicon'
import { learnerOptions } from '../rules'
import { goldFolds, saveStudy, studyDataVersion, type StudyInput } from '../studies/studies'

export default defineJob({
  name: 'learning-curve',
  title: { en: 'Learning curve', ja: '学習曲線' },
  run: ({ project: path, seed = 0, ...wanted }: StudyInput, report) =>
    withProject(path, async (project) => {
      const stage = { en: 'Replaying the judgments', ja: '判定を順に学習しています' }
      report({ stage })
      const dataVersion = studyDataVersion(project)
      const { gold, folds } = goldFolds(project, { ...wanted, seed })
      const points = learningCurve(projectLexicon(project), folds, learnerOptions(project), (fraction) =>
        report({ stage, fraction }),
      )
      await saveStudy(project, { kind: 'paraphrase-curve', seed, dataVersion }, { gold, points })
      return { gold, points }
    }),
})
