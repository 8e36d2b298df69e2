/** Goes to standard error, so that standard output is only the Markdown report. */
export function progress(message) {
  console.error(message);
}
