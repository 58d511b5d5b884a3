// All that the renderer may name of the backend.

export type { Answer } from '../../engine/log/derive'
export type { Interval } from '../../engine/metrics/resampling'
export type { Localized } from '../../engine/user-error'
export type { JobStatus, Ticket } from './jobs'
export type { ItemRef } from '../../core/log/items'
export type { Preferences } from '../../core/preferences'
export type { CommentedAnswer, SentAnswer, ShownItem } from '../../core/review/review'
export type { AppRouter } from './router'
export type { SourceFormat, SourceOptions } from '../../formats/corpus/source'
export type { ImportResult } from '../../features/corpus/import/importer'
export type { CorpusCandidate, Example } from '../../features/corpus/candidates'
export type { EvaluationSettings } from '../../features/training/models/evaluations'
export type { OutcomeChoice } from '../../features/training/models/outcomes'
export type { Check } from '../../features/training/audit/remarks'
export type { Reason } from '../../features/training/models/findings'
export type {
  InstanceContent,
  LabelContent,
  LabelHint,
  SuspectContent,
  SuspectHint,
} from '../../features/training/kinds'
export type { InstanceFilter, InstanceSort } from '../../features/training/review/listing'
export type { Decision } from '../../features/training/review/operations'
export type { Passage } from '../../features/training/data/instances'
export type { Candidate, ParaphraseItem } from '../../engine/paraphrase/items'
export type { Illustration } from '../../features/light-verbs/illustration'
export type { ParaphraseHint, ParaphraseRelated, RewrittenSentence } from '../../features/light-verbs/kinds'
export type { ThresholdCounts } from '../../engine/metrics/ranking'
export type { EstimatorName } from '../../engine/ratio/estimator'
export type { Contribution } from '../../engine/ratio/explain'
export type { RowFilter } from '../../engine/ratio/ranked-rows'
export type { Setting, StudyDesign } from '../../engine/ratio/study/design'
export type { ConditionResult } from '../../engine/ratio/study/study'
export type { RowContent, RowHint } from '../../features/ranking/rows'
export type { Neighbour } from '../../engine/similarity/verb-model'
export type { RejectedRow } from '../../formats/table/table'
export type { Agreement, Coefficient } from '../../engine/metrics/agreement'
export type { Measure } from '../../engine/metrics/systems'
export type { ExportFormat, ReadFormat } from '../../formats/interchange/task'
export type { AssignmentProgress } from '../../features/team/assign/assignments'
export type { MergeSummary } from '../../features/team/merge/merge'
export type { Scope } from '../../core/review/scope'
export type { TableChoices } from '../../core/inputs'
export type { ImportSummary } from '../../core/answers/import'
export type { Choice, Question } from '../../core/review/question'
export type { Cell, ReportTable } from '../../formats/report/report'

export type { Declaration } from '../../core/questions/declaration'
export type { PairContent, PairRelated } from '../../features/pairs/kinds'

export type { HeadlineFigure, NextStep, WorkflowName } from '../../core/workflows'
