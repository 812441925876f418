import type { Resource } from '../hooks.ts'
import { usePage } from '../page.ts'
import { Button } from './Button.tsx'
import { Notice } from './Notice.tsx'

/** What stands in for a resource that is not there yet, or above one that can no longer be refreshed. */
export function Loading({ resource }: { resource: Resource<unknown> }) {
  const { t } = usePage()
  if (resource.error) {
    return (
      <Notice tone="bad" actions={<Button onClick={resource.reload}>{t('retry')}</Button>}>
        {resource.error.message}
      </Notice>
    )
  }
  if (resource.data) return null
  return (
    <p className="xz-empty" role="status" aria-busy>
      {t('loading')}
    </p>
  )
}
