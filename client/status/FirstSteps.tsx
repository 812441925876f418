import { useState } from 'react'
import { AddressField } from '../config/AddressField.tsx'
import { newDevice } from '../config/new-device.ts'
import { useAction } from '../hooks.ts'
import { usePage } from '../page.ts'
import { Block } from '../ui/Block.tsx'
import { Button } from '../ui/Button.tsx'

const NO_DEVICES = [] as const

/** The shortest way to a first device: its address is pasted and saved right here. */
export function FirstSteps() {
  const { t, api, applied } = usePage()
  const [url, setUrl] = useState('')
  const add = useAction(async () => {
    const check = await api.checkAddress(url, NO_DEVICES)
    if (!check.ok) throw new Error(check.message)
    const device = { ...newDevice([], t), url }
    applied(await api.save([{ path: ['endpoints', device.id], to: device }]))
  })
  function edit(next: string) {
    add.clear()
    setUrl(next)
  }
  return (
    <Block title={t('first.title')}>
      <ol className="xz-card xz-stack xz-steps">
        <li>
          <p className="xz-strong">{t('first.copy')}</p>
          <p className="xz-hint">{t('first.copyHint')}</p>
        </li>
        <li className="xz-list">
          <AddressField
            label={t('first.paste')}
            value={url}
            others={NO_DEVICES}
            error={add.error?.message}
            onChange={edit}
            onEnter={() => add.busy || add.run()}
          />
          <div>
            <Button kind="primary" busy={add.busy} onClick={add.run}>
              {t('addDevice')}
            </Button>
          </div>
        </li>
        <li>
          <p className="xz-strong">{t('first.talk')}</p>
          <p className="xz-hint">{t('first.talkHint')}</p>
        </li>
      </ol>
    </Block>
  )
}
