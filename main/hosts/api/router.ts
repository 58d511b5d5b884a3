import { corpus } from './routers/corpus'
import { evaluation } from './routers/evaluation'
import { files } from './routers/files'
import { instances } from './routers/instances'
import { jobs } from './routers/jobs'
import { judging } from './routers/judging'
import { judgments } from './routers/judgments'
import { preferences } from './routers/preferences'
import { projects } from './routers/projects'
import { ratio } from './routers/ratio'
import { review } from './routers/review'
import { rewriting } from './routers/rewriting'
import { similarity } from './routers/similarity'
import { tables } from './routers/tables'
import { team } from './routers/team'
import { router } from './trpc'

export const appRouter = router({
  corpus,
  evaluation,
  files,
  instances,
  jobs,
  judging,
  judgments,
  preferences,
  projects,
  ratio,
  review,
  rewriting,
  similarity,
  tables,
  team,
})

export type AppRouter = typeof appRouter
