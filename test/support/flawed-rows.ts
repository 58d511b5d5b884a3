import { topicRows } from './topics'

/** One labelled file with one of everything that an audit looks for. The labels of the shop `north` are mostly wrong. */
export function flawedRows() {
  const sound = topicRows({ count: 240, domain: 'chat' }).map(({ id, text, label }, at) => {
    const shop = at % 8 === 7 ? 'north' : at % 2 ? 'east' : 'west'
    return { id, text, shop, label: shop === 'north' && label !== 'food' ? 'food' : label }
  })
  const like = (at: number, id: string, edit: (text: string) => string, label = sound[at].label) => ({
    ...sound[at],
    id,
    label,
    text: edit(sound[at].text),
  })
  const fresh = (id: string, text: string, label = 'food') => ({ id, text, label, shop: 'west' })
  return [
    ...sound,
    like(0, 'copy', (text) => text.replace('。', '！')),
    like(1, 'near', (text) => `なお、${text}`),
    like(2, 'other', (text) => text, 'food'),
    fresh('english', 'Please reset my password before Monday.'),
    fresh('nan', 'nan'),
    fresh('tag', '春山と秋川で野菜や果物や豆腐の話を<br>したよ。'),
    fresh('rare', '東町と西村と北海と南空で台風の話をしたよ。', 'weather'),
  ]
}
