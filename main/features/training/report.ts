import { auditReport } from './audit/tables'
import { MODEL_REPORTS } from './models/report'

export default [auditReport, ...MODEL_REPORTS]
