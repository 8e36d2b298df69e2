/** Clicks Download in the open export dialog: the milliseconds until the page has handed over the whole file, and the download. */
export async function timeExport(page) {
  await page.evaluate(() => void (window.exportMs = window.probe.timeExport()));
  const [download] = await Promise.all([
    page.waitForEvent("download", { timeout: 0 }),
    page.getByRole("button", { name: "Download", exact: true }).click(),
  ]);
  return { ms: await page.evaluate(() => window.exportMs), download };
}
