import { useState } from 'react'
import { usePage } from '../page.ts'
import { Button } from './Button.tsx'

interface Props {
  label: string
  question: string
  onConfirm(): void
}

/** A button that asks first. */
export function Confirm({ label, question, onConfirm }: Props) {
  const { t } = usePage()
  const [stage, setStage] = useState<'fresh' | 'asking' | 'asked'>('fresh')
  if (stage !== 'asking') {
    return (
      <Button autoFocus={stage === 'asked'} onClick={() => setStage('asking')}>
        {label}
      </Button>
    )
  }
  function confirm() {
    setStage('asked')
    onConfirm()
  }
  return (
    <div className="xz-notice xz-wrap xz-below" data-tone="warn" role="alertdialog" aria-label={question}>
      <p className="xz-grow xz-words">{question}</p>
      <Button autoFocus kind="quiet" onClick={() => setStage('asked')}>
        {t('cancel')}
      </Button>
      <Button kind="danger" onClick={confirm}>
        {t('confirm')}
      </Button>
    </div>
  )
}
