import { MODEL_REPORTS } from './models/report'

export default [...MODEL_REPORTS]
