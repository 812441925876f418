import assert from 'node:assert/strict'
import { cutPage } from '../../src/voice/paging.ts'

export function pagesOf(text, limits) {
  const pages = []
  for (let from = 0; from < text.length; ) {
    const end = cutPage(text, from, limits)
    assert.ok(end > from, 'a page is never empty')
    pages.push(text.slice(from, end))
    from = end
  }
  return pages
}
