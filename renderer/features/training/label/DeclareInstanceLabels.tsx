import { DeclareLabels } from '../../../core/questions/DeclareLabels'
import { useLabels } from '../review/decision-dialogs'

/** The editor starts from the labels in use. */
export const DeclareInstanceLabels = () => <DeclareLabels known={useLabels(undefined)} />
