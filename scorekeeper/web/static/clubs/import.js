// Imports a spreadsheet: previews it after each choice, then stores it and shows the progress.

import { api, persist, Problem, problemOf } from "../web/js/api.js";
import { draw, find, h } from "../web/js/dom.js";
import { send } from "../web/js/forms.js";
import { onWake, redraw } from "../web/js/live.js";
import { gettext } from "../web/js/words.js";
import { revealFault } from "./cells.js";
import { draft, noChoices } from "./preview.js";

/** @import {Child} from "../web/js/dom.js" */
/** @import {Choices, Job, Report} from "./preview.js" */

const PAUSE_MS = 700;
/** @type {Report} */
const NO_SHEET = {
  columns: [],
  lines: [],
  warnings: [],
  last_row: 0,
  encoding: null,
  titles: [],
  sheet: null,
  sheets: [],
};

const picker = find("#file", HTMLInputElement);
const host = find("#import");
const path = `/seasons/${host.dataset.season}/imports`;

let file = new Blob();
let choices = noChoices();
/** The sheet as last seen. It stays on the page when a request fails for another reason. */
let report = NO_SHEET;
let latest = 0;

/** @param {...Child} children */
function show(...children) {
  draw(host, ...children);
  host.setAttribute("aria-busy", "false");
}

/** @param {{job?: Job, problem?: Problem}} outcome */
function showDraft({ job, problem }) {
  const isFirst = !host.querySelector(".sheet-outcome");
  if (job) report = job;
  else if (problem?.code === "unreadable") report = { ...NO_SHEET, ...problem.body };
  choices.sheet = report.sheet ?? choices.sheet;
  const dates = host.dataset.dates ?? "";
  show(draft({ report, job, problem, choices, choose, store, dates }));
  if (isFirst) host.scrollIntoView();
  revealFault();
}

/** @param {Job} [job] */
function showProgress(job) {
  if (job?.stalled) {
    const cause = gettext(
      "The file is saved, but nothing is working on it. Ask whoever runs the server to start its worker.",
    );
    show(h("p", { class: "notice error", role: "status" }, cause));
    return;
  }
  const words = job?.total
    ? gettext("Stored {stored} of {total} games. You can leave this page: the import carries on.", {
        stored: job.stored,
        total: job.total,
      })
    : gettext("Reading the file…");
  const bar = h("progress", job?.total ? { max: job.total, value: job.stored } : {});
  show(h("label", { class: "card", role: "status" }, words, bar));
}

/**
 * @param {boolean} dryRun
 * @param {(job: Job) => void} [onProgress]
 * @returns {Promise<Job>}
 */
async function upload(dryRun, onProgress) {
  const form = new FormData();
  form.set("file", file);
  form.set("dry_run", String(dryRun));
  form.set("background", "true");
  form.set("choices", JSON.stringify(choices));
  let job = await api("POST", path, form);
  while (!["done", "failed"].includes(job.status)) {
    onProgress?.(job);
    await new Promise((resume) => setTimeout(resume, PAUSE_MS));
    job = await persist(() => api("GET", `${path}/${job.id}`));
  }
  if (job.error) throw new Problem(job.error);
  return job;
}

/** @param {(choices: Choices) => unknown} change */
async function choose(change) {
  const turn = ++latest;
  change(choices);
  host.setAttribute("aria-busy", "true");
  const outcome = await upload(
    true,
    (job) => turn === latest && job.stalled && showProgress(job),
  ).then(
    (job) => ({ job }),
    (error) => ({ problem: problemOf(error) }),
  );
  if (turn === latest) showDraft(outcome);
}

/** @param {Event} tap */
function store({ target }) {
  // What is stored is always what the preview shows.
  if (host.getAttribute("aria-busy") === "true") return;
  send(/** @type {HTMLElement} */ (target), async () => {
    picker.disabled = true;
    showProgress();
    try {
      showDone(await upload(false, showProgress));
    } catch (error) {
      const problem = problemOf(error);
      // The club has changed since the preview, and only a preview's refusal has the sheet.
      if (problem.code === "unreadable") await choose(() => {});
      else showDraft({ problem });
    }
    picker.disabled = false;
    await redraw("#live").catch(problemOf);
  });
}

/** @param {Job} job */
function showDone({ added, replaced }) {
  [report, picker.value] = [NO_SHEET, ""];
  const words = gettext("Imported. Games added: {added}. Replaced: {replaced}.", {
    added,
    replaced,
  });
  const link = { class: "button primary large", href: host.dataset.standings };
  show(
    h("p", { class: "notice", role: "status" }, words),
    h("a", link, gettext("See the standings")),
  );
  host.scrollIntoView({ block: "nearest" });
}

picker.onchange = () => {
  const chosen = picker.files?.[0];
  if (!chosen) return;
  [file, choices, report] = [chosen, noChoices(), NO_SHEET];
  showProgress();
  choose(() => {});
};
// So that choosing the same file again, once it has been mended, counts as a change.
picker.onclick = () => (picker.value = "");
// The season's dates may have been changed in another tab.
onWake(() => {
  const isOutside = report.warnings.some((each) => each.rule === "outside_season");
  if (isOutside && !picker.disabled) choose(() => {});
});
