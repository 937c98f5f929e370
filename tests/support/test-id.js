/** The selector of a `data-testid`. */
export const id = (/** @type {string} */ name) => `[data-testid="${name}"]`;
