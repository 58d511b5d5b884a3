// The jobs that a user can come to do, as the window names them.

import {
  type Icon,
  IconBook2,
  IconChecklist,
  IconLanguageHiragana,
  IconScale,
  IconSortDescending,
  IconUsers,
} from '@tabler/icons-react'
import type { Localized, WorkflowName } from '../../main/hosts/api/types'
import { keysOf } from './records'

import type { Screen } from './feature'

interface WorkflowView {
  /** Its heading in the navigation. */
  title: Localized
  /** As something that a person wants to do. */
  wish: Localized
  /** What it starts from, and what comes of it. */
  help: Localized
  icon: Icon
  /** The screen that takes the user's files, for a job that starts from any. */
  filesTo?: string
}

export const WORKFLOWS: Record<WorkflowName, WorkflowView> = {
  pairs: {
    title: { en: 'Sentence pairs', ja: '文ペア' },
    wish: { en: 'Rate paraphrases and compare systems', ja: '言い換えを評価し、システムを比べる' },
    help: {
      en: 'From the outputs of any model, or a mined corpus, to a blind comparison.',
      ja: 'モデルの出力や収集した文ペアを、システム名を伏せて評価します。',
    },
    icon: IconScale,
    filesTo: 'pairs',
  },
  training: {
    title: { en: 'Labelled data', ja: 'ラベル付きデータ' },
    wish: { en: 'Find mistakes in labelled data', ja: 'ラベル付きデータの誤りを見つける' },
    help: {
      en: 'From a table of texts and labels to a cleaned set, and whether that helped.',
      ja: 'テキストとラベルの表を点検し、その効果を測ります。',
    },
    icon: IconChecklist,
    filesTo: 'instances',
  },
  'light-verbs': {
    title: { en: 'Light verbs', ja: '機能動詞' },
    wish: { en: 'Paraphrase light-verb constructions', ja: '機能動詞構文を言い換える' },
    help: {
      en: 'From Japanese text to judged paraphrases, such as 影響を与える → 影響する.',
      ja: '日本語のテキストから「影響を与える → 影響する」などの言い換えを集めて判定します。',
    },
    icon: IconLanguageHiragana,
    filesTo: 'corpus',
  },
  ranking: {
    title: { en: 'Tables', ja: '表' },
    wish: { en: 'Rank the rows of a table', ja: '表の行を順位付けする' },
    help: {
      en: 'From a table with a class column to the rows that most likely belong to a class.',
      ja: 'クラスの列がある表から、注目するクラスらしい行を選び出します。',
    },
    icon: IconSortDescending,
    filesTo: 'rank',
  },
  team: {
    title: { en: 'Team', ja: 'チーム' },
    wish: { en: 'Share the work with a team', ja: 'チームで分担する' },
    help: {
      en: 'Hand out files, merge the answers, and measure agreement.',
      ja: 'ファイルを配り、回答をマージして、一致度を測ります。',
    },
    icon: IconUsers,
  },
  papers: {
    title: { en: 'Papers', ja: '論文の再現' },
    wish: { en: 'Reproduce the three papers', ja: '3 本の論文を再現する' },
    help: {
      en: "Run the experiments on which Mekiki's methods rest.",
      ja: 'Mekiki の手法のもとになった実験を実行します。',
    },
    icon: IconBook2,
  },
}

export const sectionTitle = (section: Screen['section']): Localized =>
  section === 'project' ? { en: 'Project', ja: 'プロジェクト' } : WORKFLOWS[section].title

export const STARTING_WORKFLOWS = keysOf(WORKFLOWS).filter((name) => WORKFLOWS[name].filesTo)
