import {
  duckDbDayCount,
  duckDbFullJoin,
  duckDbNullCount,
  duckDbRepair,
  duckDbRules,
  duckDbSearch,
  duckDbSort,
  duckDbSummarize,
} from "./duckdb.js";
import { papaNullCount } from "./papa.js";

// A job does its start-up, then gives the function to time on the file.
const JOBS = {
  duckDbDayCount,
  duckDbFullJoin,
  duckDbNullCount,
  duckDbRepair,
  duckDbRules,
  duckDbSearch,
  duckDbSort,
  duckDbSummarize,
  papaNullCount,
};

const input = document.querySelector("input");

window.prepareJob = async (job) => {
  const [name, ...args] = job.split(" ");
  const run = await JOBS[name](...args);
  const chosen = new Promise((resolve) => input.addEventListener("change", resolve));
  window.outcome = chosen.then(async (event) => {
    const answer = await run(...input.files);
    return { ms: performance.now() - event.timeStamp, answer };
  });
};
