import type { MouseEvent } from 'react'

let firstClicked: EventTarget | undefined

/**
 * A click on Remove moves the next row under the pointer. So the second click of a double click counts only on what
 * got the first, and never on a button that removes something.
 */
export function ignoreStrayClick(event: MouseEvent<HTMLElement>): void {
  if (event.detail < 2) {
    firstClicked = event.target
  } else if (event.target !== firstClicked || (event.target as HTMLElement).dataset.kind === 'danger') {
    event.preventDefault()
    event.stopPropagation()
  }
}
