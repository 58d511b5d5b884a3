/** Model-written. The verbs of a group take its nouns, and no others. */
const GROUPS = [
  { verbs: ['食べる', '焼く', '煮る'], particle: 'を', nouns: ['魚', '肉', '野菜', '卵', '豆'] },
  { verbs: ['読む', '書く', '出版する'], particle: 'を', nouns: ['本', '小説', '記事', '論文', '詩'] },
  { verbs: ['向かう', '到着する', '住む'], particle: 'に', nouns: ['町', '村', '島', '都市', '港'] },
]

export const VERB_CORPUS = GROUPS.flatMap(({ verbs, particle, nouns }) =>
  verbs.flatMap((verb) => nouns.map((noun) => `${noun}${particle}${verb}。\n`)),
).join('')
