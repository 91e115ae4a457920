import { areaOf, byId, duration, el, glyph, STATES, stateOf, tally } from "./common.js";
import { detailOf } from "./detail.js";
import { Matrix, rowsOf } from "./matrix.js";

/** @type {Results} */
const run = JSON.parse(byId("results").textContent ?? "");

/** By exit code. @type {[string, State][]} */
const VERDICTS = [
  ["Passed", "pass"],
  ["Failed", "fail"],
  [run.cases.some(({ outcome }) => outcome !== "skip") ? "Incomplete" : "Nothing ran", "error"],
  ["Incomplete", "error"],
];
/** @type {Record<ProblemKind, string>} */
const PROBLEMS = {
  stale: "Stale baseline",
  missing: "Required, but did not run",
  "nothing-ran": "Nothing ran",
  "not-judged": "Named, but not judged",
  "not-undone": "Left on a target",
  "not-updated": "Baseline not updated",
  unfinished: "Unfinished run",
};

const allRows = rowsOf(run.cases);
const form = /** @type {HTMLFormElement} */ (byId("filters"));
const panel = byId("detail");
const matrix = new Matrix(byId("matrix"), byId("overview"));
/** @type {Case | undefined} */
let openCase;

function showHeader() {
  const [word, state] = VERDICTS[run.verdict["exit-code"]];
  document.title = `${word} · azconform`;
  byId("verdict").append(el("span", { class: `pill ${state}` }, glyph(state), word));
  const { suite, globs, platform } = run.selection;
  const about = [
    suite && `suite ${suite}`,
    globs?.join(" "),
    platform,
    run.strict && "strict",
    run.shard && `shard ${run.shard}`,
    `${run.started.slice(0, 16).replace("T", " ")} UTC`,
    duration(run["duration-ms"]),
    `version ${run["tool-version"]}`,
  ];
  byId("facts").append(el("span", {}, about.filter(Boolean).join(" · ")));
  for (const [kind, problems] of Map.groupBy(run.verdict.problems, (problem) => problem.kind)) {
    const items = problems.map(({ message }) => el("li", {}, message));
    byId("problems").append(el("div", { class: "problems" }, el("h2", {}, PROBLEMS[kind]), el("ul", {}, items)));
  }
  for (const section of run.verdict.sections ?? []) {
    const items = section.items.map((item) => el("li", {}, item.replaceAll("\n", ": ")));
    const list = el("ul", {}, items);
    byId("problems").append(el("div", { class: "problems section" }, el("h2", {}, section.heading), list));
  }
}

function showFilters() {
  for (const [state, count] of tally(run.cases)) {
    const box = el("input", { type: "checkbox", name: "show", value: state });
    byId("states").append(
      el("label", {}, box, glyph(state), el("b", {}, count.toLocaleString("en")), STATES[state].counted),
    );
  }
  fillSelect("areas", [...new Set(run.cases.map(areaOf))]);
  fillSelect(
    "subjects",
    run.subjects.map(({ label }) => label),
  );
}

/** @param {string} id @param {string[]} values */
function fillSelect(id, values) {
  for (const value of values) byId(id).append(el("option", { value }, value));
  byId(id).hidden = values.length < 2;
}

function filters() {
  const chosen = [...new FormData(form)].filter(([, value]) => value);
  return new URLSearchParams(chosen.map(([name, value]) => [name, String(value)]));
}

function applyFilters() {
  const chosen = filters();
  const [states, area, only] = [chosen.getAll("show"), chosen.get("area"), chosen.get("only")];
  const words = (chosen.get("q") ?? "").toLowerCase().split(/\s+/).filter(Boolean);
  /** @param {Case} result */
  const matches = (result) =>
    (!only || result.subject === only) &&
    (!area || areaOf(result) === area) &&
    (states.length === 0 || states.includes(stateOf(result))) &&
    words.every((word) => searchText(result).includes(word));
  const rows = allRows.filter(({ cells }) => cells.some(matches));
  const columns = run.subjects.filter(({ label }) => !only || label === only);
  matrix.show(rows, columns, run.cases);
  byId("shown").textContent = `${rows.length.toLocaleString("en")} of ${allRows.length.toLocaleString("en")} cases`;
}

/** @param {Case} result */
function searchText({ id, title, findings = [] }) {
  return [id, title, ...findings.map((finding) => finding.requirement?.id)].join(" ").toLowerCase();
}

/** The address holds the filters and the open cell, so that any view can be shared. */
function writeAddress() {
  const view = filters();
  if (openCase) {
    view.set("case", openCase.id);
    view.set("on", openCase.subject);
  }
  history.replaceState(null, "", `#${view}`);
}

function readAddress() {
  const view = new URLSearchParams(location.hash.slice(1));
  for (const field of form.querySelectorAll("input, select")) {
    const input = /** @type {HTMLInputElement} */ (field);
    if (input.type === "checkbox") input.checked = view.has(input.name, input.value);
    else input.value = view.get(input.name) ?? "";
  }
  applyFilters();
  openCell(view);
}

/** @param {URLSearchParams} view */
function openCell(view) {
  openCase = run.cases.find(({ id, subject }) => id === view.get("case") && subject === view.get("on"));
  panel.hidden = !openCase;
  panel.replaceChildren(...(openCase ? detailOf(openCase, run, closeCell) : []));
  panel.scrollTop = 0;
  matrix.select(openCase);
  if (openCase) panel.focus();
}

function closeCell() {
  const link = matrix.select(openCase);
  openCell(new URLSearchParams());
  writeAddress();
  link?.focus();
}

function switchTheme() {
  const { style } = document.documentElement;
  const isDark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = isDark ? "light" : "dark";
}

showHeader();
showFilters();
readAddress();
addEventListener("hashchange", readAddress);
byId("theme").addEventListener("click", switchTheme);
form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("input", () => {
  applyFilters();
  byId("overview").scrollTop = 0;
  writeAddress();
});
byId("matrix").addEventListener("click", (event) => {
  const link = event.target instanceof Element && event.target.closest("a");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  openCell(new URLSearchParams(link.hash.slice(1)));
  writeAddress();
});
addEventListener("keydown", (event) => {
  if (event.target === byId("search")) return;
  if (event.key === "Escape" && openCase) closeCell();
  if (event.key === "/") {
    event.preventDefault();
    byId("search").focus();
  }
});
