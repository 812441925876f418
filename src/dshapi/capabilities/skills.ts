import { homedir } from 'node:os'
import { join } from 'node:path'
import { fields, summaries } from '../../messages/capabilities/sessions.ts'
import { capability } from '../capability.ts'
import { array, boolean, number, object, oneOf, string } from '../schema.ts'
import { sessionId } from '../shapes.ts'

const ROOTS = ['user-dsh', 'user-agents', 'project', 'bundled'] as const

export const listSkills = capability({
  id: 'sessions.skills',
  route: 'GET /sessions/:id/skills',
  summary: summaries.skills,
  input: object({ id: sessionId }, { search: string(fields.skillSearch), root: oneOf(ROOTS, fields.skillRoot) }),
  restOnly: ['root'],
  output: object(
    {
      sessionId: string(),
      root: object({ kind: string(), path: string() }),
      count: number(),
      skills: array(
        object(
          { name: string(), description: string(), modelInvocable: boolean(), userInvocable: boolean() },
          { whenToUse: string(), root: oneOf(ROOTS) },
        ),
      ),
    },
    { cwd: string() },
  ),
  async handler({ id, search, root }, { scope, host }) {
    const { cwd } = await scope.session(id)
    const words = search?.trim().toLowerCase() ?? ''
    const skills = (await host.sessions.skills(id)).filter(
      skill =>
        (root ?? skill.root) === skill.root && `${skill.name} ${skill.description}`.toLowerCase().includes(words),
    )
    const paths = {
      'user-dsh': join(host.home, 'skills'),
      'user-agents': join(homedir(), '.agents', 'skills'),
      project: cwd ?? '',
      bundled: '',
    }
    const source = root ? { kind: root, path: paths[root] } : { kind: 'all', path: '' }
    return { sessionId: id, cwd, root: source, count: skills.length, skills }
  },
})
