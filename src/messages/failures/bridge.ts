export const bridge = {}
