// Random sequences of operations, beside a model of what the user meant: each person's answer on an item is the
// last one that they gave and did not take back. MEKIKI_SEQUENCES=500 makes a long run.
import { utimesSync } from 'node:fs'
import fc from 'fast-check'
import { expect, onTestFinished, test, vi } from 'vitest'
import answering from '../../main/core/answers/operations'
import { answersOfKind } from '../../main/core/log/answers'
import files from '../../main/core/operations'
import { changePreferences } from '../../main/core/preferences'
import reviewing from '../../main/core/review/operations'
import { range } from '../../main/engine/collections'
import { UserError } from '../../main/engine/user-error'
import assigning from '../../main/features/team/assign/operations'
import merging from '../../main/features/team/merge/merge'
import { allInstances } from '../../main/features/training/data/instances'
import training from '../../main/features/training/data/operations'
import { readProject, run } from '../support/project'
import { toJsonLines } from '../support/scratch'
import { scratch } from '../support/vitest'

const RUNS = Number(process.env.MEKIKI_SEQUENCES ?? 8)
const LABELS = ['sport', 'food', 'rain']
const textOf = (i: number) => `第${i}報は NHK が伝えた。`
const plain = (text: string) => text.normalize('NFKC').replace(/\s/g, '')
const rowsOf = (name: string, numbers: number[], make: (i: number) => object) =>
  toJsonLines(numbers.map((i) => ({ id: `${name}${i}`, ...make(i) })))

/** The target, a source, and a source that holds the target's texts in other spellings. */
const TABLES = [
  rowsOf('t', range(6), (i) => ({ text: textOf(i), domain: 'news' })),
  rowsOf('s', range(6), (i) => ({ text: textOf(100 + i), domain: 'chat', label: LABELS[i % 3] })),
  rowsOf('c', range(6), (i) => ({
    text: textOf(i).replace(' NHK ', i % 2 ? 'ＮＨＫ' : '　NHK'),
    domain: 'chat',
    label: LABELS[i % 3],
  })),
]

interface Given {
  person: string
  key: string
  label: string
  at: number
}

/** One thing that someone did. */
interface Act {
  gives?: Given[]
  undoes?: Act
  locks?: string[]
  importId?: number
}

/** A project file, with the acts that it should know of, and those that its undo key should take back. */
interface Copy {
  path: string
  person: string
  acts: Act[]
  undoable: Act[]
  queue: string
  keys: string[]
}

const standing = ({ acts }: Copy) => acts.filter((act) => !acts.some(({ undoes }) => undoes === act))

function meant(copy: Copy): Map<string, Given> {
  const given = standing(copy).flatMap(({ gives = [] }) => gives)
  return new Map(given.sort((a, b) => a.at - b.at).map((each) => [`${each.person} ${each.key}`, each]))
}

/** There may be nothing to lock or to hand out, but any other failure is a fault. */
const unlessRefused = <Result>(work: Promise<Result>) =>
  work.catch((error: unknown) => {
    if (!(error instanceof UserError)) throw error
  })

class Study {
  private readonly folder = scratch()
  private made = 0
  private readonly tables = TABLES.map((rows, at) => this.folder.write(`table${at}.jsonl`, rows))
  main: Copy = {
    path: this.newPath(),
    person: 'me',
    acts: [],
    undoable: [],
    queue: 'labelling:useful',
    keys: [],
  }
  readonly assigned: Copy[] = []
  private readonly backups: Copy[] = []
  private readonly sheets: { file: string; rows: Given[] }[] = []

  private newPath(ending = 'mekiki') {
    return this.folder.path(`${this.made++}.${ending}`)
  }

  async begin() {
    await this.add(0)
    this.main.keys = (await readProject(this.main.path, allInstances)).map(({ key }) => key)
    await this.add(1)
    await run(training.data.chooseDomains, this.main.path, { target: 'news' })
  }

  async add(pick: number) {
    await run(training.data.add, this.main.path, { file: this.tables[pick % 3] })
  }

  async remove(pick: number) {
    const { files: held } = await run(training.data.overview, this.main.path)
    if (held.length > 0)
      await run(training.data.remove, this.main.path, { file: held[pick % held.length].id })
  }

  async lock(seed: number) {
    if (!(await unlessRefused(run(training.data.lock, this.main.path, { size: 2, seed })))) return
    const rows = (await run(training.data.export, this.main.path)) as { test: unknown; text: string }[]
    this.main.acts.push({ locks: rows.filter((row) => row.test).map(({ text }) => plain(text)) })
  }

  /** The project, or someone's latest assignment. */
  private desk(pick: number): Copy {
    return this.assigned.findLast(({ person }) => person === 'AB'[pick % 4]) ?? this.main
  }

  private async hasTarget() {
    return (await readProject(this.main.path, allInstances)).some(({ id }) => id === 't0')
  }

  async answer(desk: number, item: number, choice: number) {
    const copy = this.desk(desk)
    if (copy === this.main && !(await this.hasTarget())) return
    const { path, queue, person, keys } = copy
    const [key, label] = [keys[(item % 3) % keys.length], LABELS[choice % 3]]
    await run(reviewing.review.answer, path, {
      queue,
      answers: [{ kind: 'label', key, verdict: 'label', value: label }],
    })
    if (meant(copy).get(`${person} ${key}`)?.label === label) return
    copy.acts.push({ gives: [{ person, key, label, at: Date.now() }] })
    copy.undoable.push(copy.acts.at(-1))
  }

  async undo(desk: number) {
    const copy = this.desk(desk)
    if (copy.undoable.length === 0 || (copy === this.main && !(await this.hasTarget()))) return
    await run(reviewing.review.undo, copy.path, { queue: copy.queue })
    copy.acts.push({ undoes: copy.undoable.pop() })
  }

  async importNew(who: number, item: number, choice: number) {
    const rows = [`guest${this.made}`, who % 3 ? 'me' : 'C', 'me'].map((person, at) => ({
      person,
      key: this.main.keys[(item + at) % 3],
      label: LABELS[(choice + at) % 3],
      at: Date.now(),
    }))
    const lines = rows.map(({ person, key, label }) => ({
      kind: 'label',
      key,
      verdict: 'label',
      value: label,
      annotator: person,
    }))
    const file = this.folder.write(`${this.made++}.jsonl`, toJsonLines(lines))
    utimesSync(file, new Date(), new Date())
    await this.importAgain(this.sheets.push({ file, rows }) - 1)
  }

  async importAgain(pick: number) {
    if (this.sheets.length === 0 || !(await this.hasTarget())) return
    const { file, rows } = this.sheets[pick % this.sheets.length]
    const now = meant(this.main)
    const gives = rows.filter(({ person, key, label, at }) => {
      const held = now.get(`${person} ${key}`)
      return !held || (held.label !== label && held.at < at)
    })
    const { import: importId } = await run(answering.answers.add, this.main.path, { file })
    this.main.acts.push({ gives, importId })
  }

  async undoImport(pick: number) {
    const imports = standing(this.main).filter(({ importId }) => importId)
    const undoes = imports[pick % imports.length]
    if (!undoes) return
    await run(answering.answers.undoImport, this.main.path, { import: undoes.importId })
    this.main.acts.push({ undoes })
  }

  async assign(who: number, queuePick: number) {
    const person = 'AB'[who % 2]
    const earlier = this.assigned.filter((copy) => copy.person === person)
    // Work that is still out would rightly conflict with the new file's.
    for (const copy of earlier) await this.mergeIn(copy)
    const plan = {
      annotators: [person],
      queue: queuePick % 2 ? 'labelling:test' : 'labelling:useful',
      size: 3,
    }
    const hands = await unlessRefused(
      run(assigning.assignments.write, this.main.path, { ...plan, folder: this.newPath('d') }),
    )
    if (!hands) return
    const path = hands[0].file
    const { lists } = await run(files.projects.summary, path)
    const list = lists.find(({ purpose }) => purpose === 'assignment').id
    const keys = await readProject(path, (file) =>
      file
        .all('SELECT key FROM list_items JOIN items ON id = item WHERE list = ?', list)
        .map(({ key }) => key),
    )
    const acts = earlier
      .flatMap((copy) => copy.acts)
      .filter((act) => keys.includes((act.undoes ?? act).gives[0].key))
    this.assigned.push({ path, person, acts, undoable: [], queue: `list:${list}`, keys })
  }

  private async mergeIn({ path, acts }: Copy) {
    await run(merging.merge, this.main.path, { files: [path] })
    this.main.acts = [...new Set([...this.main.acts, ...acts])]
  }

  async merge(pick: number) {
    if (this.assigned.length > 0) await this.mergeIn(this.assigned[pick % this.assigned.length])
  }

  async backUp() {
    const { path } = await run(files.projects.copy, this.main.path)
    this.backups.push({ ...this.main, path, acts: [...this.main.acts], undoable: [...this.main.undoable] })
  }

  /** Work goes on in the restored file. Every other time, what was done since the backup is merged back in. */
  async restore(recovers: number) {
    const [backup, before] = [this.backups.pop(), this.main]
    if (!backup) return
    const { path } = await run(files.projects.restore, undefined, {
      backup: backup.path,
      path: this.newPath(),
    })
    this.main = { ...backup, path }
    if (recovers % 2) return
    await this.mergeIn(before)
    this.main.undoable = []
    // The list of imports belongs to one file, and no merge carries it.
    for (const act of before.acts) if (!backup.acts.includes(act)) delete act.importId
  }
}

async function expectAnswersAsMeant(copy: Copy) {
  const held = await readProject(copy.path, (project) => [...answersOfKind(project, 'label')])
  expect(held.map(({ annotator, key, value }) => `${annotator} ${key} ${value}`).sort()).toEqual(
    Array.from(meant(copy), ([whose, { label }]) => `${whose} ${label}`).sort(),
  )
}

async function testTextsLearned({ path, acts }: Copy) {
  const locked = acts.flatMap(({ locks = [] }) => locks)
  if (locked.length === 0) return []
  const learned = (await run(training.data.export, path, { training: true })) as { text: string }[]
  return learned.filter(({ text }) => locked.includes(plain(text)))
}

const WEIGHTS = {
  add: 3,
  remove: 1,
  lock: 2,
  answer: 6,
  undo: 3,
  importNew: 3,
  importAgain: 2,
  undoImport: 3,
  assign: 2,
  merge: 2,
  backUp: 1,
  restore: 1,
}
const names = Object.entries(WEIGHTS).flatMap(([name, weight]) =>
  Array<keyof typeof WEIGHTS>(weight).fill(name as never),
)
const steps = fc.array(fc.tuple(fc.constantFrom(...names), fc.nat(11), fc.nat(11), fc.nat(11)), {
  maxLength: 30,
  size: 'max',
})

/** What longer runs have found. */
const FOUND = [
  [
    ['importNew', 0, 0, 0],
    ['importNew', 4, 4, 0],
    ['undoImport', 0],
    ['undoImport', 0],
  ],
  [
    ['add', 2],
    ['lock', 0],
    ['remove', 0],
    ['add', 0],
  ],
]

test(
  'no answer is lost or changes hands, and no test text is learned from',
  { timeout: 20_000 * RUNS },
  async () => {
    changePreferences({ annotator: 'me' })
    onTestFinished(() => void vi.useRealTimers())
    const property = fc.asyncProperty(steps, async (sequence) => {
      const study = new Study()
      await study.begin()
      for (const [name, ...picks] of sequence) {
        vi.setSystemTime(Date.now() + 60_000)
        await study[name](...picks)
        await expectAnswersAsMeant(study.main)
        expect(await testTextsLearned(study.main)).toEqual([])
      }
      for (const copy of study.assigned) await expectAnswersAsMeant(copy)
    })
    await fc.assert(property, {
      seed: 1,
      numRuns: RUNS,
      examples: FOUND.map((sequence) => [sequence]) as never,
      unbiased: true,
    })
  },
)
