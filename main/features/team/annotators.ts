// Renaming, joining and setting aside the people who answer.
import { randomUUID } from 'node:crypto'
import { personName } from '../../core/inputs'
import { changeRoster } from '../../core/log/events'
import { activePerson } from '../../core/log/record'
import { personNamed, type RosterChange, rosterOf } from '../../core/log/roster'
import { summaryOfLog } from '../../core/log/summary'
import { job, query } from '../../core/operation'
import type { Project } from '../../core/project'
import { kindsOf } from '../../core/review/kinds'
import { compareText, sum } from '../../engine/collections'
import { UserError } from '../../engine/user-error'
import { checkReportOf, flatCheckRows } from './checks/report'
import { conflictsOf } from './disputes'

const ASSIGNEES = "SELECT settings ->> 'annotator' AS name FROM lists WHERE purpose = 'assignment'"

/** Rulings and conflicts are few, so only their items are checked for having been counted twice. */
const ITEMS_ANSWERED = `SELECT (SELECT count(*) FROM answers WHERE kind = @kind AND annotator = @annotator)
  - (SELECT count(*) - count(DISTINCT item) FROM answers WHERE +kind = @kind AND annotator = @annotator AND item IN (
      SELECT item FROM answers WHERE kind = @kind AND annotator = @annotator AND adjudicates = 1
      UNION SELECT item FROM answers INDEXED BY answers_in_conflict WHERE conflict))`

export function peopleOf(project: Project): string[] {
  const names = [
    ...summaryOfLog(project).names,
    ...project.all<{ name: string }>(ASSIGNEES).map(({ name }) => name),
  ]
  return [...new Set(names.map((name) => personNamed(project, name)))].sort(compareText)
}

function listPeople(project: Project) {
  const roster = rosterOf(project)
  const counted = kindsOf(project).filter(({ isEntailed }) => !isEntailed)
  return peopleOf(project).map((annotator) => ({
    annotator,
    answers: sum(counted.map(({ name }) => project.count(ITEMS_ANSWERED, { kind: name, annotator }))),
    setAside: !roster.counts(annotator),
    formerNames: roster.namesOf(annotator).slice(1),
  }))
}

export function recordChange(
  project: Project,
  action: RosterChange['action'],
  subject: string,
  target: string | null = null,
): void {
  if (project.setting('assignee') !== undefined) {
    throw new UserError(
      "this is an annotator's file; do that in the whole project",
      'これは判定者用のファイルです。元のプロジェクトで操作してください',
    )
  }
  const number = project.count('SELECT max(number) FROM roster_changes') + 1
  changeRoster(project, [{ id: randomUUID(), number, action, subject, target }])
}

/** A former name is refused, so that a stale window or script never acts on the wrong person. */
function checkPresent(project: Project, name: string): void {
  const people = peopleOf(project)
  if (people.includes(name)) return
  throw new UserError(
    `no annotator is now called ${name} (${people.join(', ')})`,
    `現在 ${name} という名前の判定者はいません (${people.join(', ')})`,
  )
}

const CHECKS = {
  rename(project, name, to) {
    checkPresent(project, name)
    const owner = personNamed(project, to)
    if (owner === name || !peopleOf(project).includes(owner)) return
    throw new UserError(
      `the name ${to} belongs to ${owner === to ? 'someone else' : owner}; join the two if they are one person`,
      `${to} は${owner === to ? '別の判定者' : ` ${owner} の以前`}の名前です。同じ人なら統合してください`,
    )
  },
  join(project, name, to) {
    // Joining a former name to its own person confirms that they are one, as a merge may ask.
    if (personNamed(project, name) !== to) checkPresent(project, name)
    checkPresent(project, to)
    for (const person of [name, to]) activePerson(project, person)
  },
  separate(project, name) {
    if (!rosterOf(project).formerNames.has(name))
      throw new UserError(`${name} is no one's former name`, `${name} は誰の以前の名前でもありません`)
  },
  'set-aside': checkPresent,
  'bring-back': checkPresent,
} satisfies Record<string, (project: Project, name: string, to: string) => void>

const changing = (
  action: keyof typeof CHECKS,
  description: string,
  fields: { to?: typeof personName } = {},
) =>
  job({
    title: { en: 'Changing the annotators', ja: '判定者の変更' },
    input: { name: personName, ...fields },
    run: ({ project }, { name, to }) =>
      project.transaction(() => {
        CHECKS[action](project, name, to as string)
        recordChange(project, action, name, to as string | undefined)
        return { people: listPeople(project), conflicts: conflictsOf(project).length }
      }),
    command: {
      name: `annotators ${action}`,
      description,
      arguments: fields.to ? ['name', 'to'] : ['name'],
      print({ people, conflicts }, out) {
        if (conflicts > 0) out.note(`answers in conflict: ${conflicts}; see "mekiki adjudicate conflicts"`)
        return out.rows(people)
      },
    },
  })

export default {
  annotators: {
    list: query({
      run: ({ project }) => listPeople(project),
      command: {
        name: 'annotators list',
        description: 'list everyone who has answers or an assignment',
        isDefault: true,
      },
    }),
    checks: query({
      run: ({ project }) => checkReportOf(project),
      command: {
        name: 'annotators checks',
        description: 'show how each annotator did on the check items, and on a scale how far off they were',
        print: (rows, out) => out.rows(flatCheckRows(rows)),
      },
    }),
    rename: changing('rename', 'give someone a new name; files with the old one still merge', {
      to: personName,
    }),
    join: changing('join', 'make two names one person; where they differ is a conflict', { to: personName }),
    separate: changing('separate', 'make a former name a person of its own again'),
    setAside: changing('set-aside', "keep someone's answers, but count them nowhere"),
    bringBack: changing('bring-back', "count someone's answers again"),
  },
}
