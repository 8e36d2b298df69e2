/** The missing count that the page shows for each column. The list is virtual, so it is scrolled to its end. */
export function readMissingCounts(page) {
  return page.getByTestId("column-list").evaluate(async (list) => {
    const counts = {};
    let previousTop;
    do {
      // One frame delivers the scroll event, and the items may come only in the next.
      for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
      for (const { dataset } of list.querySelectorAll("[data-column]"))
        counts[dataset.column] = Number(dataset.missing);
      previousTop = list.scrollTop;
      list.scrollBy({ top: list.clientHeight / 2, behavior: "instant" });
    } while (list.scrollTop > previousTop);
    list.scrollTo({ top: 0, behavior: "instant" });
    return counts;
  });
}
