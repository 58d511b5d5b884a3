import type { ProjectPart } from '../../team/merge/contract'
import { mergeCorpus, previewCorpusMerge } from '../merge'

export const corpusPart = {
  title: { en: 'corpus sources', ja: 'コーパスの資料' },
  runKinds: ['corpus'],
  preview: (project, other) => ({ added: previewCorpusMerge(project, other).sources }),
  merge: mergeCorpus,
} satisfies ProjectPart
