import { useState } from 'react'
import type { Status } from '../../src/admin/types.ts'
import { usePage } from '../page.ts'
import { CopyButton } from '../ui/CopyButton.tsx'
import { Field } from '../ui/Field.tsx'
import { Fold } from '../ui/Fold.tsx'
import { Select } from '../ui/inputs.tsx'
import { Notice } from '../ui/Notice.tsx'

const SHOWN_TOKEN = '***'
const LOOPBACK = /^ws:\/\/(127\.|localhost|\[::1])/

function httpConfig(url: string, token: string, extra?: object): string {
  const dsh = { url: url.replace(/^ws/, 'http'), ...extra, headers: { Authorization: `Bearer ${token}` } }
  return JSON.stringify({ mcpServers: { dsh } }, null, 2)
}

const SNIPPETS = {
  socket: (url: string, token: string) => `mcp_endpoint: ${url}?token=${encodeURIComponent(token)}`,
  http: (url: string, token: string) => httpConfig(url, token, { transport: 'streamable-http' }),
  cursor: (url: string, token: string) => httpConfig(`${url}?voice=0`, token),
}

function Snippet({ kind, urls }: { kind: keyof typeof SNIPPETS; urls: readonly string[] }) {
  const { t, api } = usePage()
  const [chosen, setChosen] = useState<string>()
  // An editor runs on this machine; a Xiaozhi server is mostly on another, or in a container.
  const editor = kind === 'cursor'
  const likely = urls.find(url => LOOPBACK.test(url) === editor)
  const url = urls.find(other => other === chosen) ?? likely ?? urls[0] ?? ''
  const title = t(`snippet.${kind}`)
  const copy = (
    <CopyButton
      label={`${t('copy')} ${title}`}
      text={async () => SNIPPETS[kind](url, (await api.reveal('serverToken')).value)}
    />
  )
  return (
    <li>
      <Fold title={<span className="xz-strong">{title}</span>} actions={copy}>
        <p className="xz-hint">{t(`snippet.${kind}Hint`)}</p>
        {urls.length > 1 && (
          <Field label={t('snippet.address')}>
            {control => (
              <Select
                {...control}
                options={urls.map(value => ({ value, label: value }))}
                value={url}
                onChange={setChosen}
              />
            )}
          </Field>
        )}
        <pre className="xz-code">{SNIPPETS[kind](url, SHOWN_TOKEN)}</pre>
        <Notice tone="warn">{!editor && !likely && t('snippet.loopback')}</Notice>
      </Fold>
    </li>
  )
}

/** Ready-made config. The token is fetched only at the moment of copying. */
export function Snippets({ transport: { listenUrls } }: Pick<Status, 'transport'>) {
  const { t } = usePage()
  if (listenUrls.length === 0) return <li className="xz-hint">{t('snippet.closed')}</li>
  return (['socket', 'http', 'cursor'] as const).map(kind => <Snippet key={kind} kind={kind} urls={listenUrls} />)
}
