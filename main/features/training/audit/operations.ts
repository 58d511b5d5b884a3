import { z } from 'zod'
import { flag, seed } from '../../../core/inputs'
import { job, query } from '../../../core/operation'
import { share } from '../../../engine/metrics/scores'
import { onlyLikeliest, printedChanges } from '../classify/classify'
import { MEANINGS } from '../meanings'
import { analyse } from '../models/analyse'
import { evaluationSettings } from '../models/evaluations'
import { overviewOf } from '../overview'
import { selectInstances, sortInstances } from '../review/listing'
import { audit as runAudit } from './audit'
import { seekMisleading } from './misleading'
import { CHECKS, describeRemark, MISLEADING, remarksOn } from './remarks'
import { auditSummary } from './summary'
import { auditLines } from './tables'

const audit = {
  run: job({
    title: { en: 'Audit the instances', ja: '事例の監査' },
    input: { seed },
    async run({ project, report }, input) {
      if (overviewOf(project).analysis?.isBehind !== false) await analyse(project, input.seed, report)
      await runAudit(project, input.seed, report)
      return auditSummary(project)
    },
    command: {
      name: 'instances audit',
      hasTable: true,
      description: 'count copies, leaks, outliers, garbled texts, rare classes and where the model fails',
      async print(summary, out) {
        const lines = auditLines(summary, 'en')
        await out.rows(lines.map((line) => ({ ...line, share: share(line.instances, line.among) })))
        const meanings = Object.entries(summary.meanings)
          .filter(([name]) => lines.some(({ figure, instances }) => figure === name && instances > 0))
          .map(([name, { en, ja }]) => ({ en: `${name}: ${en}`, ja: `${name}: ${ja}` }))
        out.explain([
          ...meanings,
          {
            en: '`mekiki instances list PROJECT --audit FIGURE` lists the instances of a line.',
            ja: '各行の事例は `mekiki instances list PROJECT --audit FIGURE` で一覧できます。',
          },
        ])
      },
    },
  }),

  summary: query({ run: ({ project }) => auditSummary(project) }),

  seekMisleading: job({
    title: { en: 'Find misleading instances', ja: '誤誘導する事例の検出' },
    input: {
      classifier: evaluationSettings.shape.classifier,
      all: flag('try every instance, where only the likeliest would be'),
    },
    async run({ project, report }, settings) {
      await seekMisleading(project, settings, report)
      const listed = sortInstances(selectInstances(project, { audit: MISLEADING }), 'audit', false)
      const rows = listed.map(({ instance: { id, word, text }, state, remark }) => {
        const { gain, changes } = describeRemark(project, remark!)
        const changed = changes.map(({ id, with: before, without, isWon }) => ({
          id,
          with: before,
          without,
          isWon,
        }))
        return { id, word: word || null, label: state.label, gain, changes: changed, text }
      })
      return { ...auditSummary(project).misleading!, rows }
    },
    command: {
      name: 'instances misleading',
      description:
        'list the source instances whose removal wins answers on target labels outside the test set',
      async print({ rows, size, refitted, scored }, out) {
        const brief = ({ changes, text, ...row }: (typeof rows)[number]) => ({
          ...row,
          changes: printedChanges(changes),
          text,
        })
        await out.rows(out.json ? rows : rows.map(brief))
        if (refitted < size) out.note(onlyLikeliest(refitted, size))
        out.explain([
          {
            en: `${rows.length} of ${size} mislead, judged by ${scored} target labels outside the test set.`,
            ja: `テストセット以外のターゲットのラベル ${scored} 件で調べたところ、${size} 件中 ${rows.length} 件が誤誘導します。`,
          },
          MEANINGS.gain,
        ])
      },
    },
  }),

  /** What the audit found in the instance itself, as against its groups. Its card has the model's answer already. */
  remarks: query({
    input: { key: z.string() },
    run: ({ project }, { key }) =>
      remarksOn(project, key)
        .filter(({ figure }) => figure !== 'missed' && [...CHECKS, MISLEADING].includes(figure))
        .map((remark) => describeRemark(project, remark)),
  }),
}

export default { audit }
