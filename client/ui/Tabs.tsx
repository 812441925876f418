import { type KeyboardEvent, type ReactNode, useId } from 'react'

interface Props<Id extends string> {
  label: string
  tabs: readonly { id: Id; label: string }[]
  selected: Id
  onSelect(id: Id): void
  children: ReactNode
}

export function Tabs<Id extends string>({ label, tabs, selected, onSelect, children }: Props<Id>) {
  const prefix = useId()

  function move(event: KeyboardEvent, from: number) {
    const to = { ArrowLeft: from - 1, ArrowRight: (from + 1) % tabs.length, Home: 0, End: -1 }[event.key]
    const tab = to === undefined ? undefined : tabs.at(to)
    if (!tab) return
    event.preventDefault()
    onSelect(tab.id)
    document.getElementById(prefix + tab.id)?.focus()
  }

  return (
    <>
      <div className="xz-tabs" role="tablist" aria-label={label}>
        {tabs.map((tab, index) => (
          <button
            key={tab.id}
            id={prefix + tab.id}
            type="button"
            role="tab"
            className="xz-tab"
            aria-selected={tab.id === selected}
            aria-controls={`${prefix}panel`}
            tabIndex={tab.id === selected ? 0 : -1}
            onClick={() => onSelect(tab.id)}
            onKeyDown={event => move(event, index)}
          >
            {tab.label}
          </button>
        ))}
      </div>
      <div id={`${prefix}panel`} className="xz-page" role="tabpanel" aria-labelledby={prefix + selected}>
        {children}
      </div>
    </>
  )
}
