// Asks the server and shows its answers. Words reach the page only through `textContent`.

import { drawBits, drawCurve, percent } from "/draw.js";

const element = (id) => document.getElementById(id);
const show = (id, text) => (element(id).textContent = text);
const count = (number) => number.toLocaleString("en");

const VERDICTS = {
  Member: "yes, and it was added.",
  FalsePositive: "yes, but it was never added. A false positive!",
  Absent: "no. One clear bit is enough to be sure.",
};

/** What the page shows. It changes only once the server has accepted the change. */
let question = { typed: [], word: null, seed: 1, round: 0 };
let pending = Promise.resolve();

async function ask(call, about) {
  const response = await fetch(`/api/${call}`, { method: "POST", body: JSON.stringify(about) }).catch(() => {
    throw new Error("bloomlab does not answer. Is it still running?");
  });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/** Runs actions one after another, so that a slow answer cannot overwrite a newer one. */
function act(action) {
  document.body.ariaBusy = "true";
  const turn = (pending = pending
    .then(action)
    .then(() => "", (error) => error.message)
    .then((problem) => {
      show("problem", problem);
      if (turn === pending) document.body.ariaBusy = "false";
    }));
}

async function showFilter(changes) {
  const filter = await ask("filter", { ...question, ...changes });
  question = { ...question, ...changes };
  const { bits, keys, lookup, bestHashes } = filter;
  drawBits(element("grid"), bits, lookup?.positions ?? []);
  show("verdict", lookup ? `“${lookup.word}”: ${VERDICTS[lookup.verdict]}` : "Test a word to see its bits.");
  element("verdict").className = lookup?.verdict ?? "";
  show("fill", `${count(keys)} words set ${count(bits.replaceAll("0", "").length)} of ${count(bits.length)} bits.`);
  show("typed", question.typed.length ? `Yours: ${question.typed.join(", ")}` : "");
  show("own", percent(filter.own));
  show("predicted", percent(filter.predicted));
  show("best", bestHashes ? `More hashes help only up to (m/n) ln 2. Here the best k is ${bestHashes}.` : "");
  return filter;
}

async function changeFilter(changes) {
  const { keys } = await showFilter(changes);
  show("observed", "?");
  ["interval", "tally", "examples"].forEach((id) => show(id, ""));
  const curves = await ask("curves", question);
  drawCurve(element("by-keys"), curves.keys, keys);
  drawCurve(element("by-hashes"), curves.hashes, question.hashes);
}

async function runTrial() {
  question.round += 1;
  const { strangers, hits, skipped, examples, observed } = await ask("trial", question);
  show("observed", percent(observed.rate));
  show("interval", `95%: ${percent(observed.low)} to ${percent(observed.high)}`);
  show(
    "tally",
    `${count(hits)} of ${count(strangers)} different words that were never added got a yes. ` +
      `Another ${count(skipped)} were members or repeats, and do not count. ` +
      `The interval is for this filter, which by luck may be better or worse than theory.`,
  );
  const button = (word) => {
    const onclick = () => {
      element("word").value = word;
      act(() => showFilter({ word }));
    };
    return Object.assign(document.createElement("button"), { textContent: word, onclick });
  };
  element("examples").replaceChildren(hits ? "It fell for:" : "", ...examples.map(button));
}

function readShape() {
  return Object.fromEntries(["bits", "hashes", "keys"].map((id) => [id, element(id).valueAsNumber]));
}

function reshape() {
  if (!element("shape").reportValidity()) return;
  const shape = readShape();
  // Holding an arrow key queues many of these, and only the last matters.
  act(() => JSON.stringify(shape) === JSON.stringify(readShape()) && changeFilter(shape));
}

element("shape").onchange = reshape;
element("reseed").onclick = () => act(() => changeFilter({ seed: question.seed + 1, typed: [], word: null }));
element("run").onclick = () => act(runTrial);
element("words").onsubmit = (event) => {
  event.preventDefault();
  const word = element("word").value;
  const add = () => changeFilter({ word, typed: [...new Set([...question.typed, word])] });
  act(event.submitter.id === "add" ? add : () => showFilter({ word }));
  element("word").focus();
  element("word").select();
};
reshape();
