import type { Status } from '../../src/admin/types.ts'
import { usePage } from '../page.ts'
import { Block } from '../ui/Block.tsx'
import { CopyButton } from '../ui/CopyButton.tsx'

export function Addresses({ status: { transport, paths, config, settingsFile } }: { status: Status }) {
  const { t } = usePage()
  // DSH Desktop shows the page at dsh-app://app, which no other program can open.
  const origin = location.protocol.startsWith('http') ? location.origin : paths.origin
  const rest = [
    { name: 'REST', value: origin + paths.apiBase },
    { name: t('status.docs'), value: origin + paths.docsUrl },
    { name: 'OpenAPI', value: origin + paths.openApiUrl },
  ]
  const rows = [
    ...transport.listenUrls.map(value => ({ name: 'MCP', value })),
    ...(config.exposeDshApi ? rest : []),
    { name: t('status.file'), value: settingsFile },
  ]
  return (
    <Block title={t('status.addresses')} hint={t('status.addressesHint')}>
      <ul className="xz-rows">
        {rows.map(({ name, value }) => (
          <li key={value} className="xz-wrap">
            <span className="xz-hint xz-address-name">{name}</span>
            <span className="xz-mono xz-grow xz-words">{value}</span>
            <CopyButton label={`${t('copy')} ${value}`} text={() => value} />
          </li>
        ))}
      </ul>
    </Block>
  )
}
