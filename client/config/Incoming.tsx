import type { Status } from '../../src/admin/types.ts'
import type { GeneratedKey } from '../../src/config/index.ts'
import { useAction } from '../hooks.ts'
import { usePage } from '../page.ts'
import { Block } from '../ui/Block.tsx'
import { Confirm } from '../ui/Confirm.tsx'
import { CopyButton } from '../ui/CopyButton.tsx'
import { Notice } from '../ui/Notice.tsx'
import { Snippets } from './Snippets.tsx'

function SecretRow({ name }: { name: GeneratedKey }) {
  const { t, api, applied } = usePage()
  const regenerate = useAction(async () => {
    applied(await api.regenerate(name))
    return t('regenerated')
  })
  return (
    <li className="xz-list" aria-label={name}>
      <div className="xz-wrap">
        <p className="xz-wrap xz-grow xz-words">
          <span className="xz-strong">{t(`secret.${name}`)}</span>
          <span className="xz-key">{name}</span>
        </p>
        <CopyButton text={async () => (await api.reveal(name)).value} />
        <Confirm label={t('regenerate')} question={t('regenerateQuestion')} onConfirm={regenerate.run} />
      </div>
      <Notice tone={regenerate.error ? 'bad' : 'good'}>{regenerate.error?.message ?? regenerate.result}</Notice>
    </li>
  )
}

/** What another program needs in order to connect to DSH. */
export function Incoming({ status }: { status: Status }) {
  const { t } = usePage()
  return (
    <Block title={t('incoming')} hint={t('incomingHint')}>
      <ul className="xz-rows">
        <SecretRow name="serverToken" />
        <SecretRow name="apiKey" />
        <Snippets transport={status.transport} />
      </ul>
    </Block>
  )
}
