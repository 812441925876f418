/** What DSH puts before the agent's own reason when a command asks to leave the sandbox. It captures the mode. */
export const ESCALATION = /^escalate sandbox to ([\w-]+): ?/
