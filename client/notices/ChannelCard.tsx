import { useCallback } from 'react'
import { same } from '../../src/config/edits.ts'
import type { ChannelConfig, Field as Metadata } from '../../src/config/index.ts'
import type { ChannelView, CheckView, TestView } from '../../src/notify/types.ts'
import { EntryCard } from '../config/EntryCard.tsx'
import { settingsOf } from '../config/Setting.tsx'
import { useAction } from '../hooks.ts'
import { usePage } from '../page.ts'
import { Button } from '../ui/Button.tsx'
import { Field } from '../ui/Field.tsx'
import { Fold } from '../ui/Fold.tsx'
import { TextArea, TextInput } from '../ui/inputs.tsx'
import { Notice } from '../ui/Notice.tsx'
import { useCheck } from '../useCheck.ts'
import { ChannelTag } from './ChannelRows.tsx'
import { WORDS } from './words.ts'

interface Props {
  fields: readonly Metadata[]
  channel: ChannelConfig
  saved?: ChannelConfig
  state?: ChannelView
  onChange(channel: ChannelConfig): void
  onRemove(): void
}

export function ChannelCard({ fields, channel, saved, state, onChange, onRemove }: Props) {
  const { api, language } = usePage()
  const words = WORDS[language]
  const edited = !same(saved, channel)
  const ask = useCallback((draft: ChannelConfig) => api.post<CheckView>('/notices/check', { channel: draft }), [api])
  const { last } = useCheck(edited && channel.url ? channel : undefined, ask)
  const check: Partial<CheckView> = last?.result ?? { mistake: last?.error?.message }
  const test = useAction(() => api.post<TestView>('/notices/test', { channel }))
  function edit(next: ChannelConfig) {
    test.clear()
    onChange(next)
  }
  const settings = settingsOf(fields, channel, edit)
  const labelOf = (key: string) => fields.find(field => field.key === key)?.label[language] ?? key
  const name = check.name ?? state?.name ?? words.newChannel
  const failure = test.error?.message ?? test.result?.error

  const sendTest = (
    <Button label={`${words.test} ${name}`} disabled={!channel.url} busy={test.busy} onClick={test.run}>
      {words.test}
    </Button>
  )
  const answer = failure ?? (test.result && words.accepted(test.result.answer ?? ''))
  return (
    <EntryCard
      path={['notify', channel.id]}
      name={name}
      state={state && !edited && <ChannelTag channel={state} />}
      problems={<Notice tone={failure ? 'bad' : 'good'}>{answer}</Notice>}
      fresh={!saved}
      action={sendTest}
      onRemove={onRemove}
    >
      <Field
        label={labelOf('url')}
        help={check.name ? words.recognised(check.name) : words.addressHint}
        error={check.mistake}
      >
        {control => (
          <TextInput
            {...control}
            mono
            autoFocus={!channel.url}
            placeholder="https://ntfy.sh/…"
            value={channel.url}
            onChange={url => edit({ ...channel, url: url.trim() })}
          />
        )}
      </Field>
      {settings('secret', 'on')}
      <Fold title={words.more}>
        {settings('type', 'gist', 'browser', 'headers')}
        <Field label={labelOf('body')} help={words.bodyHint}>
          {control => (
            <TextArea
              {...control}
              mono
              rows={3}
              placeholder={'{"message": "{{text}}"}'}
              value={channel.body ?? ''}
              onChange={body => edit({ ...channel, body: body || undefined })}
            />
          )}
        </Field>
      </Fold>
    </EntryCard>
  )
}
