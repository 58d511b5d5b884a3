/** Conjugation from a word's dictionary form alone, so that typed and unlisted words conjugate too. */

export type Inflection =
  | 'dictionary'
  /** Before ない. */
  | 'negativeStem'
  /** Before ず, ぬ and ねば. */
  | 'classicalNegativeStem'
  | 'continuative'
  /** Before ます. */
  | 'politeStem'
  | 'te'
  | 'past'
  /** Before ば. */
  | 'conditionalStem'
  | 'volitional'
  | 'imperative'
  // These three are verbs in their own right, and conjugate further.
  | 'passive'
  | 'causative'
  | 'potential'

/** The word's last `replaces` characters give way to an ending. */
interface Paradigm {
  replaces: number
  endings: Record<Inflection, string>
}

/** `row` is the ending in its a, i, u, e and o grades. */
function godan(row: string, te: string, changes: Partial<Paradigm['endings']> = {}): Paradigm {
  const [a, i, u, e, o] = row.split('') as [string, string, string, string, string]
  const endings = {
    dictionary: u,
    negativeStem: a,
    classicalNegativeStem: a,
    continuative: i,
    politeStem: i,
    te,
    past: te.replace('て', 'た').replace('で', 'だ'),
    conditionalStem: e,
    volitional: `${o}う`,
    imperative: e,
    passive: `${a}れる`,
    causative: `${a}せる`,
    potential: `${e}る`,
  }
  return { replaces: 1, endings: { ...endings, ...changes } }
}

/** Verbs whose endings follow one stem: 食べ-る, and with `changes` the irregular ones. */
function ichidan(dictionary: string, stem: string, changes: Partial<Paradigm['endings']> = {}): Paradigm {
  const endings = {
    dictionary,
    negativeStem: stem,
    classicalNegativeStem: stem,
    continuative: stem,
    politeStem: stem,
    te: `${stem}て`,
    past: `${stem}た`,
    conditionalStem: `${dictionary.slice(0, -1)}れ`,
    volitional: `${stem}よう`,
    imperative: `${stem}ろ`,
    passive: `${stem}られる`,
    causative: `${stem}させる`,
    potential: `${stem}られる`,
  }
  return { replaces: dictionary.length, endings: { ...endings, ...changes } }
}

const SURU_CHANGES = { classicalNegativeStem: 'せ', passive: 'される', causative: 'させる' }
const SURU = ichidan('する', 'し', { ...SURU_CHANGES, potential: 'できる' })
const ICHIDAN = ichidan('る', '')
const GODAN: Record<string, Paradigm> = {
  う: godan('わいうえお', 'って'),
  く: godan('かきくけこ', 'いて'),
  ぐ: godan('がぎぐげご', 'いで'),
  す: godan('さしすせそ', 'して'),
  つ: godan('たちつてと', 'って'),
  ぬ: godan('なにぬねの', 'んで'),
  ぶ: godan('ばびぶべぼ', 'んで'),
  む: godan('まみむめも', 'んで'),
  る: godan('らりるれろ', 'って'),
}

/** 愛する: like 話す except before nothing and before ば. */
const SURU_LIKE_GODAN = {
  ...godan('さしすせそ', 'して', { dictionary: 'する', conditionalStem: 'すれ' }),
  replaces: 2,
}

/** Verbs that end like 食べる or する and conjugate like 走る. */
const GODAN_IN_DISGUISE = [
  /[かやいなねこほそもくにま交混雑捩捻]じる$/,
  /(?<![でおつ起生活尽飽厭出あ]|^い)きる$/,
  /(?<![す過])ぎる$/,
  /(?<![こ落堕墜朽満充おみく])ちる$/,
  /(?<![用率強老報酬悔てでく]|もち|ひき)いる$/,
  /(し|[くびいせ]び|(しゃ|す|そ|だ|駄|は|滑)べ|[うくつもひ]ね|のめ|あざけ)る$/,
  /(よみが|ひるが|くつが|(寝|裏|若|うら|わか)が|(っくり|ふり|振り|[持も]ち|[生い]き)か)える$/,
  /^(け|へ|あせ|しげ|ほて|ふけ)る$/,
  /^(こす|さす|かす|ゆす|揺す|なす|すす)る$/,
  /([くゆけはひきじまみ引えめこぐわ]|這い)ずる$/,
]

/** The first that matches decides; what is left goes by its last kana. */
const PARADIGMS: [RegExp, Paradigm][] = [
  ...GODAN_IN_DISGUISE.map((pattern): [RegExp, Paradigm] => [pattern, GODAN['る']!]),
  [/^[愛訳略託属辞介解害適課科化資付供博廃排配処]する$/, SURU_LIKE_GODAN],
  [
    /^[達発接察決脱律罰屈失徹滅逸喫圧制対反要有称評表面]する$/,
    ichidan('する', 'し', { ...SURU_CHANGES, potential: 'せられる' }),
  ],
  [/する$/, SURU],
  [/ずる$/, ichidan('ずる', 'じ', { classicalNegativeStem: 'ぜ' })],
  [
    /(^|[てで])くる$/,
    ichidan('くる', 'こ', {
      continuative: 'き',
      politeStem: 'き',
      te: 'きて',
      past: 'きた',
      imperative: 'こい',
    }),
  ],
  [/(?<!出)来る$/, ichidan('る', '', { imperative: 'い' })],
  [/(行|逝|往|(^|[てで])[いゆ])く$/, godan('かきくけこ', 'って')],
  [/(問|請|乞|恋|訪|^と|^こ)う$/, godan('わいうえお', 'うて')],
  [
    /(くださ|下さ|なさ|いらっしゃ|おっしゃ|ござ)る$/,
    godan('らりるれろ', 'って', { politeStem: 'い', imperative: 'い' }),
  ],
  [/(^|[てで])くれる$/, ichidan('る', '', { imperative: '' })],
  [
    /[いきぎじちぢにひびみりえけげせぜてでねへべめれケテメレ見観視診看居着似煮寝出得獲経射鋳干来]る$/,
    ICHIDAN,
  ],
]

const paradigmOf = (verb: string) =>
  PARADIGMS.find(([pattern]) => pattern.test(verb))?.[1] ?? GODAN[verb.slice(-1)]

export const isVerb = (word: string) => word.length > 1 && paradigmOf(word) !== undefined

/** 誘う, 'passive' → 誘われる. A phrase conjugates by its last word. What is not a verb is returned as it is. */
export function conjugate(verb: string, inflection: Inflection): string {
  const paradigm = paradigmOf(verb)
  if (!paradigm) return verb
  return verb.slice(0, -paradigm.replaces) + paradigm.endings[inflection]
}
