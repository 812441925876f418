export const transport = {}
