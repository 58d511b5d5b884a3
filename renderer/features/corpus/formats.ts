import type { SourceFormat } from '../../../main/hosts/api/types'
import { defineMessages } from '../../app/language'

export const formatNames = defineMessages<Record<SourceFormat, string>>({
  en: {
    text: 'Running text',
    lines: 'One sentence a line',
    aozora: 'Aozora Bunko',
    conllu: 'CoNLL-U',
    knp: 'KNP',
    json: 'JSON',
    table: 'Table',
    html: 'HTML',
    markdown: 'Markdown',
    docx: 'Word',
    pdf: 'PDF',
    subtitles: 'Subtitles',
    mecab: 'MeCab’s output',
  },
  ja: {
    text: '文章',
    lines: '1 行 1 文',
    aozora: '青空文庫',
    conllu: 'CoNLL-U',
    knp: 'KNP',
    json: 'JSON',
    table: '表',
    html: 'HTML',
    markdown: 'Markdown',
    docx: 'Word',
    pdf: 'PDF',
    subtitles: '字幕',
    mecab: 'MeCab の出力',
  },
})
