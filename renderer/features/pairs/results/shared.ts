import type { Inputs, Outputs } from '../../../app/api'

export type Results = Outputs['pairs']['results']
export type SystemResult = Results['systems'][number]

/** Which pairs a figure stands for. */
export type Selection = Pick<
  Inputs['pairs']['behind'],
  'system' | 'against' | 'answer' | 'annotator' | 'sort'
>

export interface PanelProps {
  results: Results
  onOpen: (selection: Selection) => void
}
