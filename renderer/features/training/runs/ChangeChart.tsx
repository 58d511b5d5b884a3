import type { Interval } from '../../../../main/hosts/api/types'
import { EstimateChart } from '../../../components/estimates'

interface Change {
  label: string
  difference: number
  interval: Interval | null
}

/** Differences of accuracy, in points. Leave an oracle out: it is no estimate of anything that can be had. */
export function ChangeChart({ title, changes }: { title: string; changes: Change[] }) {
  const rows = changes.map(({ label, difference, interval }) => ({
    label,
    value: 100 * difference,
    interval: interval && { low: 100 * interval.low, high: 100 * interval.high },
  }))
  return <EstimateChart title={title} axis={title} rows={rows} isCentred />
}
