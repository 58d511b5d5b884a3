import { type ChildProcess, fork } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { writeFile } from 'node:fs'
import { constants, getPriority, setPriority } from 'node:os'
import { isDeepStrictEqual } from 'node:util'
import type { Progress } from '../../core/operation'
import { workerFile } from '../../core/threads'
import type { Localized } from '../../engine/user-error'
import { removePath } from '../../formats/temporary-files'

/** `name` is the operation's path in the API. */
export interface JobOrder {
  name: string[]
  input: unknown
  projectPath: string | undefined
}

export type JobOutcome<Output = unknown> =
  { state: 'done'; output: Output } | { state: 'failed'; error: Localized } | { state: 'cancelled' }

export type JobMessage = { progress: Progress } | { temporary: string } | { outcome: JobOutcome }

/** Names a started job. `output` is never set; it carries the type to whoever waits. */
export interface Ticket<Output> {
  job: string
  output?: Output
}

export interface JobStatus extends Partial<Progress> {
  id: string
  /** The operation's path in the API, with dots. */
  name: string
  title: Localized
  secondsLeft: number | null
}

interface Running {
  status: JobStatus
  project: string | undefined
  order: JobOrder
  child: ChildProcess
  outcome: Promise<JobOutcome>
  /** The project has been changed since it began, so it may be working on what is no longer there. */
  isBehind?: boolean
  /** Set while it gives way to keys. */
  resuming?: NodeJS.Timeout
}

const CLEARING_UP = { en: 'Clearing up', ja: '後片付け' }
const WAITING = { en: 'Waiting for the one before it to end', ja: '先に始めた同じ処理の終了を待っています' }
const KEEP_OUTCOME_MS = 60_000
const STOPPED: JobOutcome = {
  state: 'failed',
  error: {
    en: 'the job stopped unexpectedly, perhaps for lack of memory; nothing was left half done',
    ja: '処理が異常終了しました。メモリ不足の可能性があります。途中の結果は残っていません',
  },
}

/** Estimates the time left in a stage from its pace so far. */
function paceKeeper() {
  let start = { stage: '', at: 0, fraction: 0 }
  return ({ stage, fraction = 0 }: Progress): number | null => {
    const now = performance.now()
    if (stage.en !== start.stage || fraction < start.fraction) start = { stage: stage.en, at: now, fraction }
    const seconds = (now - start.at) / 1000
    const gained = fraction - start.fraction
    return seconds < 1 || gained <= 0 ? null : Math.ceil((seconds / gained) * (1 - fraction))
  }
}

/**
 * A job gets half the time that another busy program does, which leaves keys ahead of it. At the lowest priority
 * it would get a seventieth. Windows, where any lower class starves, rounds this to normal.
 */
const JOB_NICENESS = 3
/** While someone judges it gets a tenth, until they have paused for this long. */
const JUDGING = { niceness: 10, lastsMs: 3000 }

/** Linux shares time among sessions first, and lets anyone raise a session's priority again, unlike a process's. */
const setSessionNiceness = ({ pid }: ChildProcess, niceness: number) =>
  writeFile(`/proc/${pid}/autogroup`, String(niceness), () => {})

function forkJob(): ChildProcess {
  // For a session of its own.
  const detached = process.platform === 'linux'
  const child = fork(workerFile('job'), {
    execArgv: [],
    env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' },
    stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    detached,
  })
  if (child.pid)
    setPriority(child.pid, Math.min(getPriority() + JOB_NICENESS, constants.priority.PRIORITY_LOW))
  if (detached) setSessionNiceness(child, JOB_NICENESS)
  return child
}

/** Runs each job in a process of its own, where running out of memory cannot take the windows with it. */
export class JobRunner {
  private readonly running = new Map<string, Running>()
  private readonly outcomes = new Map<string, Promise<JobOutcome>>()

  /**
   * No job runs beside itself in one project, whichever window asks. The same order joins the one that is running,
   * unless the project has changed since that began. Any other waits its turn.
   */
  start(title: Localized, order: JobOrder): Ticket<unknown> {
    // As the child will get it: a field that is undefined is one that is absent.
    const [plain, project] = [JSON.parse(JSON.stringify(order)) as JobOrder, order.projectPath]
    const name = order.name.join('.')
    const earlier = [...this.running.values()].filter(
      (job) => job.project === project && job.status.name === name,
    )
    const twin = earlier.find(
      (job) => isDeepStrictEqual(job.order, plain) && !job.child.killed && !job.isBehind,
    )
    if (twin) return { job: twin.status.id }
    const id = randomUUID()
    const child = forkJob()
    const status: JobStatus = {
      id,
      name,
      title,
      secondsLeft: null,
      ...(earlier.length > 0 && { stage: WAITING }),
    }
    const outcome = this.follow(child, status).then((ended) => {
      this.running.delete(id)
      if (ended.state === 'done') this.noteChange(project)
      setTimeout(() => this.outcomes.delete(id), KEEP_OUTCOME_MS).unref()
      const wasKilled = ended.state === 'cancelled' || ended === STOPPED
      if (wasKilled && project && title !== CLEARING_UP)
        this.start(CLEARING_UP, {
          name: ['projects', 'sweep'],
          input: { deadHolder: id },
          projectPath: project,
        })
      return ended
    })
    this.running.set(id, { status, project, order: plain, child, outcome })
    this.outcomes.set(id, outcome)
    void Promise.all(earlier.map((job) => job.outcome)).then(() => {
      status.stage = undefined
      child.send({ ...order, leaseHolder: id })
    })
    return { job: id }
  }

  noteChange(project: string | undefined): void {
    for (const job of this.running.values())
      if (job.project === project && job.status.stage !== WAITING) job.isBehind = true
  }

  /** For work that was done without a process of its own. */
  ticketFor(output: unknown): Ticket<unknown> {
    const job = randomUUID()
    this.outcomes.set(job, Promise.resolve({ state: 'done', output }))
    return { job }
  }

  /** Lets keys go ahead of every job for a while. */
  giveWay(): void {
    if (process.platform !== 'linux') return
    for (const job of this.running.values()) {
      if (!job.resuming) setSessionNiceness(job.child, JUDGING.niceness)
      clearTimeout(job.resuming)
      job.resuming = setTimeout(() => {
        job.resuming = undefined
        if (this.running.has(job.status.id)) setSessionNiceness(job.child, JOB_NICENESS)
      }, JUDGING.lastsMs).unref()
    }
  }

  statuses(project: string | undefined): JobStatus[] {
    return [...this.running.values()].filter((job) => job.project === project).map((job) => job.status)
  }

  /** In every project. */
  titles(): Localized[] {
    return [...this.running.values()].map((job) => job.status.title)
  }

  outcome(id: string): Promise<JobOutcome> {
    return this.outcomes.get(id) ?? Promise.resolve(STOPPED)
  }

  cancel(id: string): void {
    const job = this.running.get(id)
    if (!job?.status.isCommitted) job?.child.kill('SIGKILL')
  }

  /** Ends every job, as the app is closing. The next run added to a project sweeps what they staged. */
  async stop(): Promise<void> {
    while (this.running.size > 0) {
      const jobs = [...this.running.values()]
      for (const { child } of jobs) child.kill('SIGKILL')
      await Promise.all(jobs.map((job) => job.outcome))
    }
  }

  private follow(child: ChildProcess, status: JobStatus): Promise<JobOutcome> {
    const secondsLeft = paceKeeper()
    const temporaries: string[] = []
    let outcome: JobOutcome | undefined
    child.on('message', (message: JobMessage) => {
      if ('outcome' in message) outcome = message.outcome
      else if ('temporary' in message) temporaries.push(message.temporary)
      else
        Object.assign(
          status,
          { fraction: undefined, secondsLeft: secondsLeft(message.progress) },
          message.progress,
        )
    })
    return new Promise((resolve) => {
      // A failure to start or to send is followed by 'close', which settles the job.
      child.on('error', () => {})
      child.on('close', () => {
        temporaries.forEach(removePath)
        resolve(outcome ?? (child.killed ? { state: 'cancelled' } : STOPPED))
      })
    })
  }
}
