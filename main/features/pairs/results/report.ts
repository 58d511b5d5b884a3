// The comparison of systems in a published report: a section for each question that has answers.
import type { ReportSource } from '../../../core/feature'
import type { Project } from '../../../core/project'
import { answeredQuestions, type DeclaredQuestion } from '../../../core/questions/history'
import type { Localized } from '../../../engine/user-error'
import type { ReportSection, ReportTable } from '../../../formats/report/report'
import { systemsOf } from '../pairs'
import { judgedPairs } from './judged'
import { measuredChoices } from './measures'
import { methodOf } from './method'
import { type Results, resultsOf } from './results'

const en = {
  title: (question: string) => `Comparison of systems: ${question}`,
  source: (question: string) => `question ${question}`,
  system: 'System',
  sources: 'Sources',
  items: { pairs: 'Pairs', comparisons: 'Comparisons' },
  adjusted: 'Adjusted',
  intervals: 'Brackets are 95% intervals over sources.',
  adjustedFor: {
    pairs: 'The adjusted figure allows for how strict each annotator is.',
    comparisons: 'The adjusted figure allows for the opponents that each system met.',
  },
  distribution: {
    title: 'Share of each answer',
    note: 'Each item counts once, however many people answered it.',
  },
  ranking: {
    title: 'Bradley-Terry ranking',
    note: 'Log odds of being preferred to the average system. Only systems of one group can be compared.',
    columns: ['Strength', 'Group'],
  },
  meetings: {
    title: 'Win rate against each system',
    note: 'Of the system in the row. A tie counts as half.',
  },
  tests: {
    title: 'Differences',
    note: 'The first system less the second. A system is called higher where the corrected p is under 0.05.',
    columns: ['Systems', 'Difference', 'Adjusted', 'Shared sources', 'p', 'Corrected p', 'Higher'],
  },
}

const ja: typeof en = {
  title: (question) => `システムの比較: ${question}`,
  source: (question) => `質問 ${question}`,
  system: 'システム',
  sources: '原文',
  items: { pairs: 'ペア', comparisons: '比較' },
  adjusted: '補正後',
  intervals: '括弧内は原文を単位とする 95% 区間です。',
  adjustedFor: {
    pairs: '補正後の値は、判定者ごとの厳しさを考慮しています。',
    comparisons: '補正後の値は、比較相手の違いを考慮しています。',
  },
  distribution: { title: '回答の分布', note: '回答者の人数によらず、各項目を 1 件と数えます。' },
  ranking: {
    title: 'Bradley-Terry モデルによる順位',
    note: '平均的なシステムより好まれる対数オッズです。比較できるのは同じグループのシステムだけです。',
    columns: ['強さ', 'グループ'],
  },
  meetings: { title: '相手別の勝率', note: '行のシステムの勝率です。引き分けは 0.5 勝とします。' },
  tests: {
    title: 'システム間の差',
    note: '差は「前者 − 後者」です。多重比較補正後の p 値が 0.05 未満のとき、高いほうを示します。',
    columns: ['システム', '差', '補正後の差', '共通の原文', 'p', '多重比較補正後の p', '高いほう'],
  },
}

const WORDS = { en, ja }

/** Of a question with more choices than this, only the shares are reported. */
const MOST_TESTED_CHOICES = 20

function measureTables(
  { question, measure, systems, comparisons }: Results,
  language: keyof Localized,
  suffix = '',
): ReportTable[] {
  const words = WORDS[language]
  const unit = question.type === 'preference' ? 'comparisons' : 'pairs'
  const title = measure.title[language]
  return [
    {
      name: `means${suffix}`,
      title,
      note: `${words.intervals} ${words.adjustedFor[unit]}`,
      columns: [words.system, words.items[unit], words.sources, title, words.adjusted],
      rows: systems.map(({ system, items, sources, mean, adjusted }) => [
        system,
        items,
        sources,
        mean,
        adjusted,
      ]),
      charted: 3,
      axis: [measure.scale.min, measure.scale.max],
    },
    {
      ...words.tests,
      name: `differences${suffix}`,
      title: measure.choice === null ? words.tests.title : `${words.tests.title}: ${title}`,
      rows: comparisons.map(
        ({ first, second, value, interval, adjusted, sharedSources, p, correctedP, higher }) => [
          `${first} − ${second}`,
          { value, interval },
          { value: adjusted?.value ?? null, interval: adjusted?.interval ?? null },
          sharedSources,
          p,
          correctedP,
          higher ?? '–',
        ],
      ),
      charted: 1,
      axis: [0, 0],
    },
  ]
}

function answerTables({ systems, categories, meetings }: Results, language: keyof Localized): ReportTable[] {
  const words = WORDS[language]
  const ranked = systems.filter(({ strength }) => strength)
  const winRates = new Map(
    meetings.map(({ system, opponent, winRate }) => [`${system}\0${opponent}`, winRate]),
  )
  return [
    {
      ...words.distribution,
      name: 'distribution',
      columns: [words.system, ...categories.map(({ title }) => title[language])],
      rows: systems.map(({ system, distribution }) => [
        system,
        ...distribution.map(({ value, interval }) => (interval ? { value, interval } : value)),
      ]),
    },
    {
      ...words.ranking,
      name: 'ranking',
      columns: [words.system, ...words.ranking.columns],
      rows: ranked.map(({ system, strength, group }) => [system, strength, group]),
      charted: 1,
      axis: [0, 0],
    },
    {
      ...words.meetings,
      name: 'win-rates',
      columns: [words.system, ...ranked.map(({ system }) => system)],
      rows: ranked.map(({ system }) => [
        system,
        ...ranked.map((other) => winRates.get(`${system}\0${other.system}`) ?? null),
      ]),
    },
  ]
}

function sectionOf(
  project: Project,
  declared: DeclaredQuestion,
  place: number,
  language: keyof Localized,
): ReportSection {
  const results = resultsOf(project, declared)
  const choices = measuredChoices(declared.question)
  const tested = choices.length > MOST_TESTED_CHOICES ? [] : choices
  const tables = [
    ...(results.measure.choice === null ? measureTables(results, language) : []),
    ...answerTables(results, language),
    ...tested.flatMap((choice, at) =>
      measureTables(resultsOf(project, declared, choice), language, `-${at + 1}`),
    ),
  ]
  const title = declared.title[language]
  const name = `pairs-${place + 1}-${declared.name.replace(/[^\p{L}\p{N}]+/gu, '-')}`
  return {
    name,
    title: WORDS[language].title(title),
    source: WORDS[language].source(title),
    paragraphs: [methodOf(project, declared, results)[language]],
    tables: tables.map((table) => ({ ...table, name: `${name}-${table.name}` })),
  }
}

export const comparisonReport = {
  title: {
    en: 'The systems’ ratings: means, tests and a statement of method',
    ja: 'システムの評価: 平均、検定、方法の説明文',
  },
  hasResults: (project) => systemsOf(project).length > 0 && answeredQuestions(project).length > 0,
  sections: (project, { language }) =>
    answeredQuestions(project)
      .filter((declared) => judgedPairs(project, declared).length > 0)
      .map((declared, place) => sectionOf(project, declared, place, language)),
} satisfies ReportSource
