import { defineJob } from '../../../core/job'
import type { StudyDesign } from '../../../engine/ratio/study/design'
import { runStudy } from '../../../engine/ratio/study/study'

const title = { en: 'Running the study', ja: '実験を再現しています' }

export default defineJob({
  name: 'ratio-study',
  title,
  run: (design: StudyDesign, report) => runStudy(design, (fraction) => report({ stage: title, fraction })),
})
