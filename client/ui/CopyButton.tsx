import { useEffect, useState } from 'react'
import { useAction } from '../hooks.ts'
import { usePage } from '../page.ts'
import { Button } from './Button.tsx'
import { TextArea } from './inputs.tsx'

const SHOWN_MS = 2000

interface Props {
  label?: string
  /** Runs at the click, so that a secret is fetched only when it is asked for. */
  text(): string | Promise<string>
  children?: string
}

/** Belongs in a wrapping row. Where the browser gives no clipboard, it shows the text to copy by hand. */
export function CopyButton({ label, text, children }: Props) {
  const { t } = usePage()
  const [copied, setCopied] = useState(false)
  const [byHand, setByHand] = useState<string>()
  const copy = useAction(async () => {
    const value = await text()
    try {
      await navigator.clipboard.writeText(value)
      setCopied(true)
    } catch {
      // The clipboard is missing over plain HTTP, and a browser may refuse it.
      setByHand(value)
    }
  })
  useEffect(() => {
    if (!copied) return
    const timer = setTimeout(setCopied, SHOWN_MS, false)
    return () => clearTimeout(timer)
  }, [copied])

  return (
    <>
      <Button label={label} busy={copy.busy} onClick={copy.run}>
        <span aria-live="polite">{copied ? t('copied') : (children ?? t('copy'))}</span>
      </Button>
      {copy.error && (
        <p className="xz-error xz-below" role="alert">
          {copy.error.message}
        </p>
      )}
      {byHand !== undefined && (
        <div className="xz-tight xz-below">
          <p className="xz-hint">{t('copyByHand')}</p>
          <TextArea
            mono
            readOnly
            autoFocus
            aria-label={t('copyByHand')}
            value={byHand}
            onChange={setByHand}
            onFocus={event => event.target.select()}
            onBlur={() => setByHand(undefined)}
          />
        </div>
      )}
    </>
  )
}
