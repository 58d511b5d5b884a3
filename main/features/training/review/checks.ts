// How far a review has come, and the check of the target's and the test set's labels.
import { z } from 'zod'
import { seed } from '../../../core/inputs'
import { job, type Printer, query, type ReportProgress } from '../../../core/operation'
import type { Project } from '../../../core/project'
import { addRun, retireEarlierRuns, writeInSlices } from '../../../core/runs'
import { sum } from '../../../engine/collections'
import { UserError } from '../../../engine/user-error'
import { runWords } from '../classify/run-words'
import { CHECK_KIND, instanceWithKey } from '../data/instances'
import { MEANINGS } from '../meanings'
import { thesaurusOf } from '../data/thesaurus'
import { CHECK_RUNS, saveFinding } from '../models/findings'
import { projectWords } from '../models/problems'
import { everyExample } from '../models/word-steps'
import { basisRevision, currentAnswers, dataRevision, statesIn } from '../state'
import {
  CHECKED_ROLES,
  type CheckedRole,
  checkOn,
  type CheckResult,
  pastsIn,
  type RankedRole,
  rankingOf,
  rankingRun,
} from './rankings'
import { describeOutlook, describeWeakModels, TEST_CORRECTION_NOTE } from './wording'

/**
 * Ranks one set's labels by a model that learns from the cleaned source and from the rest of that set. It is kept
 * apart from the analysis, so nothing that a test label shows can reach the training data.
 */
async function checkLabels(project: Project, role: CheckedRole, seed: number, report: ReportProgress) {
  const settings = { basis: basisRevision(project) }
  const plan = { kind: CHECK_RUNS[role], settings, seed, dataVersion: dataRevision(project) }
  const [all, pastOf] = [projectWords(project), pastsIn(project, role)]
  const jobSize = sum(all.map(({ keys }) => keys.length))
  const words = all.flatMap(({ word, keys, instances, split }) => {
    const examples = role === 'test' ? split.tests : split.labelledTarget
    const others = role === 'test' ? everyExample(split) : split.cleaned
    const doubting = { keys, examples, others, seed, jobSize, ...pastOf(keys, instances) }
    return examples.length > 0 ? { word, instances, plan: doubting, steps: [undefined] } : []
  })
  if (words.length === 0)
    throw new UserError(
      `no ${role} instance has a label to check`,
      `${role === 'test' ? 'テストセット' : 'ターゲット'}には、点検できるラベルがありません`,
    )
  const found = (await runWords('check', words, thesaurusOf(project), report)).flat()
  const result: CheckResult = {
    words: words.map(({ word }, at) => ({ word, reliability: found[at]!.reliability })),
  }
  await addRun(project, plan, async (run) => {
    const findings = found.flatMap((each) => each.findings)
    await writeInSlices(project, findings, (finding) => saveFinding(project, run, finding))
    return { result, onPublish: () => retireEarlierRuns(project, CHECK_RUNS[role], run) }
  })
}

const FEWEST_ANSWERS = 20

/** How many errors are probably left, and what is to be said of that. Null before the labels are ranked. */
export function remainingIn(project: Project, role: RankedRole, word?: string) {
  const run = rankingRun(project, role)
  if (!run) return null
  const outlook = rankingOf(project, role).outlook(word)
  const models = run.result.words.flatMap(({ reliability, word: own }) =>
    reliability && (word ?? own) === own ? { word: own, ...reliability } : [],
  )
  // A weak model's count is only the prior's, until people's answers have had their say.
  const isGuess =
    models.length > 0 && models.every(({ isWeak }) => isWeak) && outlook.checked < FEWEST_ANSWERS
  return {
    run: run.id,
    isBehind: run.dataVersion !== dataRevision(project),
    outlook,
    models,
    summary: isGuess ? null : describeOutlook(outlook),
    weakness: describeWeakModels(models),
    caution: role === 'test' ? TEST_CORRECTION_NOTE : null,
  }
}

type Remaining = NonNullable<ReturnType<typeof remainingIn>>

export function noteRemaining({ summary, weakness, caution }: Remaining, out: Printer): void {
  for (const note of [out.json ? null : summary, weakness, caution]) if (note) out.note(note.en)
}

const checks = {
  remaining: query({
    input: {
      role: z
        .enum(['source', ...CHECKED_ROLES])
        .default('source')
        .describe('whose labels'),
      word: z.string().optional().describe('only this word'),
    },
    run: ({ project }, { role, word }) => remainingIn(project, role, word),
    command: {
      name: 'instances remaining',
      description: 'estimate how many wrong labels are left, and whether going on pays',
      async print(remaining, out) {
        if (!remaining)
          throw new UserError(
            'these labels have not been ranked; run `mekiki instances analyse`, or `instances check` for the target or the test set',
            '先にラベルの順位付けを実行してください',
          )
        await out.object(remaining.outlook)
        noteRemaining(remaining, out)
      },
    },
  }),

  rank: job({
    title: { en: 'Check the labels', ja: 'ラベルの点検' },
    input: {
      role: z.enum(CHECKED_ROLES).describe('whose labels to check'),
      limit: z.int().min(0).default(50).describe('how many to list'),
      seed,
    },
    async run({ project, report }, { role, limit, ...input }) {
      await checkLabels(project, role, input.seed, report)
      return { rows: mostSuspect(project, role, limit), remaining: remainingIn(project, role)! }
    },
    command: {
      name: 'instances check',
      description: "rank the target's or the test set's labels as suspects, apart from training",
      arguments: ['role'],
      async print({ rows, remaining }, out) {
        await out.rows(rows)
        if (rows.length > 0) out.explain([MEANINGS.suspicion])
        noteRemaining(remaining, out)
      },
    },
  }),
}

/** The first of those that no one has answered on. */
function mostSuspect(project: Project, role: CheckedRole, limit: number) {
  const [answered, stateOf] = [currentAnswers(project).itemsOf(CHECK_KIND), statesIn(project)]
  const keys = [...rankingOf(project, role).keys()].filter((key) => !answered.get(key)?.verdict)
  return keys.slice(0, limit).map((key) => {
    const instance = instanceWithKey(project, key)
    const { suspicion, suggested } = checkOn(project, key)!
    const { id, word, text, text2 } = instance
    return {
      id,
      ...(word && { word }),
      label: stateOf(instance).label,
      suspicion,
      suggested,
      text,
      ...(text2 && { text2 }),
    }
  })
}

export default { checks }
