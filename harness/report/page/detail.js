import { duration, el, facts, glyph, linkTo, STATES, stateOf } from "./common.js";
import { traceList } from "./trace.js";

/**
 * Everything that is known of one cell.
 * @param {Case} result @param {Results} run @param {() => void} close
 */
export function detailOf(result, run, close) {
  const state = stateOf(result);
  const subject = run.subjects.find(({ label }) => label === result.subject);
  const packages = Object.entries(subject?.packages ?? {}).map((named) => named.join(" "));
  const address = location.href.split("#")[0] + linkTo(result);
  const notes = [result.reason, result.flaky && "It passed only on a retry.", standingText(result.standing)];
  const control = result["blocked-by"];
  const head = el(
    "div",
    { class: "head" },
    el(
      "span",
      { class: `pill ${state}` },
      glyph(state),
      state === "warning" ? "Passed, with a warning" : STATES[state].word,
    ),
    el("span", { class: "muted" }, `on ${result.subject} in ${duration(result["duration-ms"])}`),
    copyButton("Copy link", address),
    button("Close", close),
  );
  return [
    head,
    el("h2", {}, result.id),
    el("p", { class: "title" }, result.title),
    ...notes.flatMap((note) => (note ? [el("p", { class: `note ${state}` }, note)] : [])),
    ...(control ? [el("p", {}, el("a", { href: linkTo({ ...result, id: control }) }, `Open ${control}`))] : []),
    ...(result.findings ?? []).map((finding) => findingCard(finding, run.strict)),
    ...section("Cause and remedy", result.remedies?.map(remedyCard)),
    ...section("Observed, where the requirement is assumed", result.observations?.map(observationCard)),
    ...section("Requests", result.trace && [traceList(result.trace)]),
    ...section("Client output", result.output && [el("pre", { class: "output", tabindex: "0" }, result.output)]),
    ...section(
      "Run it again",
      result.rerun && [el("div", { class: "rerun" }, el("pre", {}, result.rerun), copyButton("Copy", result.rerun))],
    ),
    ...section("About", [
      facts([
        ["Scenario", result.file],
        ["Platform", result.platform],
        ["Version", subject?.version],
        ["Packages", packages.join(", ")],
        ["Note", subject?.note],
      ]),
    ]),
  ];
}

/** @param {string} heading @param {HTMLElement[] | "" | undefined} content */
function section(heading, content) {
  return content ? [el("section", {}, el("h3", {}, heading), content)] : [];
}

/** @param {string} label @param {(pressed: HTMLButtonElement) => void} act */
function button(label, act) {
  const element = el("button", { type: "button" }, label);
  element.addEventListener("click", () => act(element));
  return element;
}

/** @param {string} label @param {string} text */
function copyButton(label, text) {
  return button(label, async (pressed) => {
    try {
      await navigator.clipboard.writeText(text);
      pressed.textContent = "Copied";
    } catch {
      // Browsers withhold the clipboard from pages served over plain HTTP.
      prompt(label, text);
    }
  });
}

/** @param {string} check @param {string} [symptom] */
function listing(check, symptom) {
  return symptom ? `${check} with another symptom: ${symptom}` : `this case, but not for ${check}`;
}

/** @param {Standing} [standing] */
function standingText(standing) {
  switch (standing?.kind) {
    case "known":
      return `The baseline lists this failure${standing.reason ? `: ${standing.reason}` : "."}`;
    case "different":
      return `The baseline lists ${standing.checks.map((check) => listing(check, standing.listed?.[check])).join("; ")}.`;
    case "cut-short":
      return "The baseline lists this failure, but excuses no error.";
    case "regression":
      return "The baseline does not list this failure.";
    case "new-case":
      return "The baseline was written before this case.";
    default:
      return undefined;
  }
}

/** @param {Finding} finding @param {boolean} strict */
function findingCard({ check, level, requirement, location, what, expected, actual }, strict) {
  const state = strict || level === "must" ? "fail" : "warning";
  const place = location && `${location.file}:${location.line}`;
  return el(
    "article",
    { class: `card ${state}` },
    el("h3", {}, el("span", { class: `tag ${state}` }, `${level} ${requirement?.id ?? ""}`), requirement?.text ?? what),
    location && el("pre", {}, el("span", { class: "muted" }, `${place}\n`), location.text.trim()),
    facts([
      ["Checked", el("span", {}, `${what} `, el("code", { class: "muted" }, check))],
      ["Expected", el("code", { class: "value pass" }, expected)],
      ["Actual", el("code", { class: `value ${state}` }, actual)],
      ["Source", requirement && sourceOf(requirement)],
    ]),
  );
}

/** @param {Requirement} requirement */
function sourceOf({ source, grade }) {
  const isWeb = source !== undefined && /^https?:\/\//.test(source);
  const link = isWeb ? el("a", { href: source, target: "_blank", rel: "noreferrer" }, source) : source;
  return el("span", {}, link, " ", el("span", { class: "tag skip" }, grade));
}

/** @param {{ cause: string, remedy: string }} advice */
function remedyCard({ cause, remedy }) {
  return facts([
    ["Cause", cause],
    ["Remedy", remedy],
  ]);
}

/** @param {{ requirement: Requirement, held: boolean, actual: string }} observation */
function observationCard({ requirement, held, actual }) {
  const state = held ? "pass" : "warning";
  return el(
    "article",
    { class: `card ${state}` },
    el("h3", {}, el("span", { class: `tag ${state}` }, requirement.id), requirement.text),
    facts([[held ? "As assumed" : "Not as assumed", el("code", {}, actual)]]),
  );
}
