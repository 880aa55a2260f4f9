// Imports a spreadsheet: previews it after each choice, then stores it and shows the progress.

import { api, persist, Problem, problemOf } from "../web/js/api.js";
import { draw, find, h } from "../web/js/dom.js";
import { redraw } from "../web/js/live.js";
import { gettext } from "../web/js/words.js";
import { choicesMade, refusal, report, worksheets } from "./preview.js";

/** @import {Child} from "../web/js/dom.js" */
/** @import {Choices, Job} from "./preview.js" */

const PAUSE_MS = 700;

const picker = find("#file", HTMLInputElement);
const host = find("#preview", HTMLFormElement);
const path = `/seasons/${host.dataset.season}/imports`;

/** @returns {Choices} */
const noChoices = () => ({ ignore_columns: [], ignore_rows: [], matches: {}, replace_rows: [] });
let choices = noChoices();
let file = new Blob();
/** The file's worksheets, kept so that a refused one can be left for another. @type {string[]} */
let sheets = [];
let latest = 0;

/** @param {...Child} children */
function show(...children) {
  draw(host, ...children);
  // The fields are to show what was drawn, not what was last picked in their place.
  host.reset();
  host.ariaBusy = "false";
}

/** @param {Job} [job] */
function showProgress(job) {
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

/** @param {unknown} error */
function showRefusal(error) {
  const { body } = problemOf(error);
  if (Array.isArray(body.sheets) && typeof body.sheet === "string")
    [sheets, choices.sheet] = [body.sheets, body.sheet];
  show(
    worksheets(sheets, choices.sheet, preview),
    refusal(problemOf(error), choices, preview),
    choicesMade(choices, preview),
  );
  find("[role=alert]", HTMLElement, host).scrollIntoView({ block: "nearest" });
}

/** @param {Partial<Choices>} change */
async function preview(change) {
  const turn = ++latest;
  choices = { ...choices, ...change };
  host.ariaBusy = "true";
  try {
    const job = await upload(true);
    if (turn !== latest) return;
    sheets = job.sheets;
    choices.sheet = job.sheet ?? undefined;
    show(report(job, choices, preview, store));
  } catch (error) {
    if (turn === latest) showRefusal(error);
  }
}

async function store() {
  // What is stored is always what the preview shows.
  if (host.ariaBusy === "true") return;
  picker.disabled = true;
  showProgress();
  try {
    const { added, replaced } = await upload(false, showProgress);
    show(
      h(
        "p",
        { class: "notice", role: "status" },
        gettext("Imported. Games added: {added}. Replaced: {replaced}.", { added, replaced }),
      ),
      h(
        "a",
        { class: "button primary large", href: host.dataset.standings },
        gettext("See the standings"),
      ),
    );
    picker.value = "";
    redraw("#live").catch(problemOf);
  } catch (error) {
    showRefusal(error);
  }
  picker.disabled = false;
}

picker.onchange = () => {
  const chosen = picker.files?.[0];
  if (!chosen) return;
  [file, choices, sheets] = [chosen, noChoices(), []];
  showProgress();
  preview({});
};
// So that choosing the same file again, once it has been mended, counts as a change.
picker.onclick = () => (picker.value = "");
