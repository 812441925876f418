import type { Caller } from '../core/caller.ts'
import type { ToolListing } from '../core/tool.ts'
import type { Toolbox } from '../toolbox/index.ts'

/** A caller's tools, each as JSON. */
export type Listing = readonly string[]

// Every connection that listed a tool shares its one string, which also makes comparing two listings cheap.
const encoded = new WeakMap<ToolListing, string>()

export function listingOf(toolbox: Pick<Toolbox, 'list'>, caller: Caller): Listing {
  return toolbox.list(caller).map(({ listing }) => {
    const json = encoded.get(listing) ?? JSON.stringify(listing)
    encoded.set(listing, json)
    return json
  })
}

/** Whether a client that was given `given` would now be given something else. */
export function isOutdated(given: Listing | undefined, now: Listing): boolean {
  return given !== undefined && (given.length !== now.length || given.some((json, index) => json !== now[index]))
}
