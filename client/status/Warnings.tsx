import type { Status } from '../../src/admin/types.ts'
import { Notice } from '../ui/Notice.tsx'

export function Warnings({ status: { warnings, transport } }: { status: Status }) {
  const messages = transport.notice ? [...warnings, transport.notice] : warnings
  if (messages.length === 0) return null
  return (
    <div className="xz-list">
      {messages.map(message => (
        <Notice key={message} tone="warn">
          {message}
        </Notice>
      ))}
    </div>
  )
}
