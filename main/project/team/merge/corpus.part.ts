import { mergeCorpus, previewCorpusMerge } from '../../corpus/merge'
import type { ProjectPart } from './contract'

export default {
  title: { en: 'corpus sources', ja: 'コーパスの資料' },
  runKinds: ['corpus'],
  preview: (project, other) => ({ added: previewCorpusMerge(project, other).sources }),
  merge: mergeCorpus,
} satisfies ProjectPart
