// An audit as tables, for the command line and the published report.

import type { ReportSource } from '../../../core/feature'
import { share } from '../../../engine/metrics/scores'
import type { Localized } from '../../../engine/user-error'
import { type Check, CHECKS, currentAudit, type FailingGroup, MISLEADING, SUSPECTS } from './remarks'
import { type AuditSummary, auditSummary } from './summary'

const TITLES: Record<Check | typeof SUSPECTS | typeof MISLEADING, Localized> = {
  suspects: { en: 'probably mislabelled', ja: 'ラベル誤りの疑い' },
  copy: { en: 'copies', ja: '重複' },
  'near-copy': { en: 'near copies', ja: 'ほぼ重複' },
  disagreeing: { en: 'copies with different labels', ja: 'ラベルの違う重複' },
  leak: { en: 'copies of test texts, set aside', ja: 'テスト文の重複（除外済み）' },
  shared: { en: 'source copies of target texts', ja: 'ターゲットと重複するソース' },
  outlier: { en: 'outliers', ja: '外れ値' },
  empty: { en: 'empty texts', ja: '中身のないテキスト' },
  mojibake: { en: 'texts in the wrong encoding', ja: '文字化け' },
  'lost-characters': { en: 'texts with lost characters', ja: '文字の欠け' },
  markup: { en: 'texts with markup', ja: 'マークアップの残り' },
  rare: { en: 'instances of rare classes', ja: '少数クラスの事例' },
  missed: { en: "the model's mistakes", ja: 'モデルの誤り' },
  misleading: { en: 'misleading instances', ja: '誤誘導する事例' },
}

const FACETS = {
  domain: { en: 'domain', ja: 'ドメイン' },
  word: { en: 'word', ja: '語' },
  length: { en: 'length', ja: '文字数' },
}

const WORDING = {
  en: {
    rare: (label: string) => `rare class: ${label}`,
    pair: (labels: string) => `confused: ${labels}`,
    group: (group: string) => `mistakes where ${group}`,
    hidden: '(withheld)',
    title: 'Audit of the training data',
    columns: ['Finding', 'Instances', 'Among', 'Share'],
    note: "Copies are counted apart from the first of each text. The model's answers are out of fold. Misleading instances were chosen on target labels outside the test set.",
  },
  ja: {
    rare: (label: string) => `少数クラス: ${label}`,
    pair: (labels: string) => `混同: ${labels}`,
    group: (group: string) => `${group} での誤り`,
    hidden: '（非公開）',
    title: '訓練データの監査',
    columns: ['項目', '事例数', '母数', '割合'],
    note: '重複は、各テキストの最初の 1 件を除いて数えています。モデルの予測は交差検証によるものです。誤誘導する事例は、テストセット以外のターゲットのラベルで選んでいます。',
  },
}

/** A line for each figure. `figure` is what `instances list --audit` takes. A cell of the user's may be a person's name. */
export function auditLines(
  { audit, misleading }: AuditSummary,
  language: keyof Localized,
  showsCells = true,
) {
  if (!audit) return []
  const t = WORDING[language]
  const line = (figure: string, finding: string, instances: number, among: number) => ({
    figure,
    finding,
    instances,
    among,
  })
  const ofWord = (word: string, labels: string) => (word ? `${labels} (${word})` : labels)
  const groupName = ({ by, column, value }: FailingGroup) =>
    by === 'column' ? `${column} = ${showsCells ? value : t.hidden}` : `${FACETS[by][language]} = ${value}`
  const among = (check: Check) =>
    ['disagreeing', 'rare', 'missed'].includes(check) ? audit.answered : audit.size
  return [
    line(SUSPECTS, TITLES.suspects[language], audit.suspects.count, audit.answered),
    ...(misleading ? [line(MISLEADING, TITLES.misleading[language], misleading.count, misleading.size)] : []),
    ...CHECKS.map((check) => line(check, TITLES[check][language], audit.checks[check].count, among(check))),
    ...audit.pairs.map(({ name, word, labels, mistakes, size }) =>
      line(name, t.pair(ofWord(word, labels.join(' / '))), mistakes, size),
    ),
    ...audit.groups.map((group) =>
      line(`${group.name}-missed`, t.group(groupName(group)), group.missed, group.size),
    ),
    ...audit.rareClasses.map(({ name, word, label, size }) =>
      line(name, t.rare(ofWord(word, label)), size, audit.answered),
    ),
  ]
}

export const auditReport: ReportSource = {
  title: { en: WORDING.en.title, ja: WORDING.ja.title },
  hasResults: (project) => currentAudit(project) !== undefined,
  sections(project, { language, names }) {
    const { title, columns, note } = WORDING[language]
    const rows = auditLines(auditSummary(project), language, names)
      .filter(({ figure }) => !figure.startsWith('rare-'))
      .map(({ finding, instances, among }) => [finding, instances, among, share(instances, among)])
    return [{ name: 'audit', title, tables: [{ name: 'audit', title, note, columns, rows }] }]
  },
}
