import { setTimeout as sleep } from "node:timers/promises";

const MOVES_PER_SECOND = 60;
const MOVES_PER_LEG = 60;
// Half a thumb: the value's range ends this far inside the track.
const THUMB_INSET_PX = 8;

/** Takes a range input by its thumb and drags it through `stops`, which are shares of its range. */
export async function dragSlider(page, slider, stops) {
  await slider.scrollIntoViewIfNeeded();
  const box = await slider.boundingBox();
  const start = await slider.evaluate(({ value, min, max }) => (value - min) / (max - min));
  const moveTo = (share) =>
    page.mouse.move(box.x + THUMB_INSET_PX + share * (box.width - 2 * THUMB_INSET_PX), box.y + box.height / 2);
  const path = stops.flatMap((to, leg) => {
    const from = stops[leg - 1] ?? start;
    return Array.from({ length: MOVES_PER_LEG }, (_, step) => from + ((to - from) * (step + 1)) / MOVES_PER_LEG);
  });

  await moveTo(start);
  await page.mouse.down();
  // A hand does not wait for the page, so each move leaves on time, whether or not the last one was handled.
  await Promise.all(path.map((share, step) => sleep((step * 1000) / MOVES_PER_SECOND).then(() => moveTo(share))));
  await page.mouse.up();
}
