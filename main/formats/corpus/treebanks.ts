import { LINES_SAMPLED, type Sentence } from '../../engine/text/running-text'

/** Takes each line in turn, and gives a sentence on the line that completes one. */
export type TreebankReader = (text: string, line: number) => Sentence | undefined

const CONLLU_WORD = /^\d+(?:\t[^\t]*){9}$/
const KNP_PHRASE = /^[*+] (?:\d+ )?-?\d+[DPAI]/

export function looksLikeConllu(head: readonly string[]): boolean {
  const words = head.filter((line) => line.trim() !== '' && !line.startsWith('#'))
  const isParsed = (line: string) => CONLLU_WORD.test(line) && /^(\d+|_)$/.test(line.split('\t')[6]!)
  const hasSentenceBreaks = head.some((line) => line === '' || line.startsWith('# text'))
  return hasSentenceBreaks && words.filter(isParsed).length > words.length / 2
}

export const looksLikeKnp = (head: readonly string[]) =>
  head.includes('EOS') && head.some((line) => KNP_PHRASE.test(line))

/** A word, a tab, and a part of speech: first with IPADIC and JUMAN, later with UniDic or -Ochasen. */
const MECAB_WORD =
  /^[^\t]+\t(?:[^\t]*\t){0,3}(?:[名動助副代]|助動|形容|形状|連体|接続|接頭|接尾|感動|判定|指示|補助|記|特|空|フィラ)[詞辞号記殊白ー]/

export function looksLikeMecab(head: readonly string[]): boolean {
  const words = head.filter((line) => line !== '' && line !== 'EOS')
  const hasEnds = head.includes('EOS') || head.length === LINES_SAMPLED
  return hasEnds && words.filter((line) => MECAB_WORD.test(line)).length > words.length * 0.8
}

/** Gives back each line that MeCab was given, which may hold several sentences or a part of one. */
export function mecabReader(): TreebankReader {
  let given: Sentence | undefined
  return (text, line) => {
    if (text === 'EOS' || (text === '' && given)) {
      const finished = given ?? { text: '', line }
      given = undefined
      return finished
    }
    if (text === '') return undefined
    const word = text.split('\t', 1)[0]!
    given ??= { text: '', line }
    // MeCab drops spaces, and splits no run of Latin letters by itself.
    given.text += /^[a-z]/i.test(word) && /[a-z]/i.test(given.text.slice(-1)) ? ` ${word}` : word
    return undefined
  }
}

/** A sentence is its `# text` comment or, without one, its words. */
export function conlluReader(): TreebankReader {
  let stated: Sentence | undefined
  let joined: Sentence | undefined
  let isSpaced = false
  return (text, line) => {
    if (text.trim() === '') {
      const sentence = stated ?? joined
      stated = joined = undefined
      return sentence
    }
    const comment = /^#\s*text\s*=(.*)/.exec(text)
    if (comment) stated = { text: comment[1]!, line }
    else if (!stated && /^\d+\t/.test(text)) {
      const form = text.split('\t')[1]!
      joined ??= { text: '', line }
      // Without SpaceAfter=No a space follows, but Japanese files often leave the mark out.
      joined.text += isSpaced && /^\w/.test(form) ? ` ${form}` : form
      isSpaced = /\w$/.test(form) && !text.includes('SpaceAfter=No')
    }
    return undefined
  }
}

/** A sentence is the first field of each morpheme line up to EOS. CaboCha's lattice has the same shape. */
export function knpReader(): TreebankReader {
  let sentence: Sentence | undefined
  return (text, line) => {
    if (text === 'EOS' || text === '') {
      const finished = sentence
      sentence = undefined
      return finished
    }
    sentence ??= { text: '', line }
    const isComment = text.startsWith('# ') && !text.startsWith('# # ')
    const isAlternative = text.startsWith('@ ') && !text.startsWith('@ @ ')
    if (isComment || isAlternative || KNP_PHRASE.test(text)) return undefined
    sentence.text += text.startsWith('\\ ') ? ' ' : text.split(/[ \t]/, 1)[0]
    return undefined
  }
}
