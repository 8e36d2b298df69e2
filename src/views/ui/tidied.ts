/** A form's draft without the keys that were cleared, as a recipe holds it. */
export const tidied = <T>(draft: object): T => JSON.parse(JSON.stringify(draft));
