import { UNSURE } from '../../engine/log/derive'
import type { Project } from '../project'
import type { Card, ItemKind } from '../review/contract'
import { MISLABELLED, parseRowKey, ROW, type RowContent, type RowHint } from './row-items'

const SUSPECTS = 'suspect_rows s JOIN runs r ON r.id = s.run AND r.published'

function card(project: Project, key: string): Card<RowContent, RowHint> {
  const stored = project.value<string>(
    `SELECT s.card FROM ${SUSPECTS} WHERE s.key = ? ORDER BY s.run DESC`,
    key,
  )
  if (stored !== undefined) return JSON.parse(stored) as Card<RowContent, RowHint>
  const [table, labelColumn, line] = parseRowKey(key)
  return { content: { table, line, labelColumn, cells: [] }, context: null, prediction: null, hint: null }
}

/** "Is this row's label right?" */
export default {
  name: ROW,
  title: { en: 'Table rows', ja: '表の行' },
  verdicts: ['correct', MISLABELLED, UNSURE],
  groupOf: (key) => parseRowKey(key)[0],
  unitOf: (key) => key,
  fields(project, key) {
    const { table, line, labelColumn, cells } = card(project, key).content
    return {
      table,
      line,
      column: labelColumn,
      label: cells.find(({ column }) => column === labelColumn)?.value ?? null,
    }
  },
  textFields: [],
  unjudged: (project) => ({
    count: project.count(
      `SELECT count(DISTINCT s.key) FROM ${SUSPECTS}
       WHERE NOT EXISTS (SELECT 1 FROM items i JOIN answers a ON a.item = i.id WHERE i.kind = ? AND i.key = s.key)`,
      ROW,
    ),
    what: { en: 'suspect table rows', ja: 'ラベルが疑わしい表の行' },
  }),
  card,
} satisfies ItemKind<RowContent, RowHint>
