export const git = {}
