// Lists of questions to start from. Their wording is model-written.

import type { Localized } from '../../engine/user-error'
import type { Declaration } from './declaration'

type Say = (en: string, ja: string) => string

const TEMPLATES = {
  correctness: {
    title: { en: 'Paraphrase correctness', ja: '言い換えの正しさ' },
    questions: (say: Say): Declaration[] => [
      {
        name: 'correct',
        type: 'yes-no',
        prompt: say(
          'Is the candidate a correct paraphrase of the source?',
          '候補は原文の正しい言い換えですか？',
        ),
      },
      {
        name: 'errors',
        type: 'choices',
        prompt: say('Which errors does it have?', 'どの誤りがありますか？'),
        choices: [
          {
            name: say('omission', '欠落'),
            description: say('Something in the source is missing.', '原文の情報が抜けている'),
          },
          {
            name: say('addition', '付加'),
            description: say('It says something that the source does not.', '原文にない情報がある'),
          },
          {
            name: say('changed meaning', '意味の変化'),
            description: say('A word or a relation has another sense.', '語や関係の意味が変わっている'),
          },
          { name: say('grammar', '文法'), description: say('It is not grammatical.', '文法に誤りがある') },
          {
            name: say('style', '文体'),
            description: say('It is unnatural, or its register differs.', '不自然、または文体が合わない'),
          },
        ],
      },
    ],
  },
  'meaning-fluency': {
    title: { en: 'Meaning and fluency', ja: '意味と自然さ' },
    questions: (say: Say): Declaration[] => [
      {
        name: 'meaning',
        type: 'scale',
        min: 1,
        max: 4,
        prompt: say(
          "How much of the source's meaning does the candidate keep?",
          '候補は原文の意味をどの程度保っていますか？',
        ),
        points: {
          1: say('Little or none', 'ほとんど保っていない'),
          2: say('Something important is lost or changed', '重要な点が欠けたり変わったりしている'),
          3: say('Only details differ', '細部だけが違う'),
          4: say('All of it', 'すべて保っている'),
        },
      },
      {
        name: 'fluency',
        type: 'scale',
        min: 1,
        max: 4,
        prompt: say(
          'How natural is the candidate, read on its own?',
          '候補だけを読んだとき、どの程度自然ですか？',
        ),
        points: {
          1: say('Cannot be understood', '意味が取れない'),
          2: say('Has clear errors', '明らかな誤りがある'),
          3: say('A little awkward', 'ややぎこちない'),
          4: say('Fully natural', 'まったく自然'),
        },
      },
    ],
  },
  ab: {
    title: { en: 'A or B', ja: 'A/B 比較' },
    questions: (say: Say): Declaration[] => [
      {
        name: 'better',
        type: 'preference',
        prompt: say(
          'Which is the better paraphrase of the source?',
          '原文の言い換えとして、どちらが良いですか？',
        ),
      },
    ],
  },
}

export type TemplateName = keyof typeof TEMPLATES

export const TEMPLATE_NAMES = Object.keys(TEMPLATES) as [TemplateName, ...TemplateName[]]

export const templateNamed = (name: TemplateName, language: keyof Localized) => ({
  name,
  title: TEMPLATES[name].title[language],
  questions: TEMPLATES[name].questions((en, ja) => ({ en, ja })[language]),
})
