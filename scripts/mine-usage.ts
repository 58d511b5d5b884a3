// npx tsx scripts/mine-usage.ts CORPUS.txt.gz…
// Rewrites resources/lexicon/usage/ from gzipped files of one sentence a line. Refit the rewrite score afterwards.
import { readFileSync, writeFileSync } from 'node:fs'
import { gunzipSync } from 'node:zlib'
import { compareText, getOrCreate } from '../main/engine/collections'
import { normalizeVerb } from '../main/engine/paraphrase/items'
import { verbOf } from '../main/engine/paraphrase/lexicon/lexicon'
import { formatUses } from '../main/engine/paraphrase/lexicon/usage'
import { countUses } from '../main/engine/paraphrase/rewriting/mining'
import { rewritingResources } from '../main/formats/paraphraser'

const MIN_VERB_COUNT = 4
const MIN_NOUN_COUNT = 25
/** A word seen once with a verb is as often a wrong parse as a fact. */
const MIN_PAIR_COUNT = 2
const MAX_PAIRS = 60
/** The ways that name no other word. */
const GENERAL = /^(する|される|させる|[@」]?(が|を|に|と|で|から|について|の)|[-+@自])$/
const IS_WORD = /^[\p{sc=Han}ぁ-ゖァ-ヺー々]+\+?$/u

const files = process.argv.slice(2)
if (files.length === 0) throw new Error('Name the corpus files; see resources/lexicon/README.md.')
const { parser, grammar, lexicon } = rewritingResources()

const counts = new Map<string, Map<string, number>>()
function count(word: string, way: string): void {
  const uses = getOrCreate(counts, word, () => new Map<string, number>())
  uses.set(way, (uses.get(way) ?? 0) + 1)
}
for (const file of files) {
  for (const line of gunzipSync(readFileSync(file)).toString().split('\n')) {
    countUses(parser.parse(line), grammar, count)
  }
}

const timesSeen = (word: string) => [...(counts.get(word)?.values() ?? [])].reduce((sum, one) => sum + one, 0)
const isVerb = (word: string) => ['する', 'される', 'させる'].some((voice) => counts.get(word)!.has(voice))
const isMadeOfNoun = (verb: string) => verb.endsWith('する') && verbOf(lexicon, verb.slice(0, -2)) === verb
const nativeVerbs = new Set(
  [...lexicon.verbs].flatMap(([noun, verb]) =>
    timesSeen(noun) >= MIN_NOUN_COUNT ? normalizeVerb(verb) : [],
  ),
)

function lineOf(word: string): string {
  const uses = [...counts.get(word)!].sort((a, b) => b[1] - a[1] || compareText(a[0], b[0]))
  const pairs = uses.filter(
    ([way, times]) => !GENERAL.test(way) && times >= MIN_PAIR_COUNT && IS_WORD.test(way),
  )
  // Compounds and adverbs are few, and decide most; of a frequent verb's arguments, the commonest are enough.
  const kept = pairs.filter(([way], rank) => rank < MAX_PAIRS || way.endsWith('+') || grammar.isAdverb(way))
  return `${word}\t${formatUses([...uses.filter(([way]) => GENERAL.test(way)), ...kept])}\n`
}

function write(name: string, isWanted: (word: string) => boolean): void {
  const words = [...counts.keys()].filter((word) => IS_WORD.test(word) && isWanted(word)).sort(compareText)
  const header = `# Written by scripts/mine-usage.ts. ../README.md describes the format and the corpus.\n`
  writeFileSync(`resources/lexicon/usage/${name}.tsv`, header + words.map(lineOf).join(''))
}

write(
  'verbs',
  (word) =>
    isVerb(word) && timesSeen(word) >= MIN_VERB_COUNT && (isMadeOfNoun(word) || nativeVerbs.has(word)),
)
write('nouns', (word) => !isVerb(word) && !word.endsWith('する') && timesSeen(word) >= MIN_NOUN_COUNT)
