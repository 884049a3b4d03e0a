import assert from "node:assert/strict";
import { beforeEach, mock, test } from "node:test";

const items = new Map();
const localStorage = {
  getItem: (key) => items.get(key) ?? null,
  setItem: (key, text) => items.set(key, text),
  removeItem: (key) => items.delete(key),
};
const config = { textContent: JSON.stringify({ site: { scored: "one" } }) };
Object.assign(globalThis, {
  window: { localStorage },
  history: { replaceState() {} },
  document: { getElementById: () => config },
});
const { useTransport } = await import("../../static/js/api/client.js");
const { rechecked } = await import("../../static/js/homework/checking.js");
const { scoreOf } = await import("../../static/js/homework/work.js");
const { browserStorage, lmsStorage } = await import("../../static/js/hosts/homework-storage.js");
const { splitAtFormulas } = await import("../../static/js/text/wrap.js");
const { session } = await import("../../static/js/hosts/scorm.js");

const PROBLEMS = [
  { id: "lift", problem: {}, parts: ["b", "margin"].map((name) => ({ name, shape: "number" })) },
];
const ATTEMPT = { typed: { b: "1", margin: "2" }, right: ["b"], isChecked: true };
const WORK = { version: 1, key: "k", at: 0, attempts: { lift: ATTEMPT }, changedAt: 5 };

mock.timers.enable({ apis: ["setTimeout"] });
beforeEach(() => items.clear());

/** As in Moodle, a value counts as sent once a commit has been tried. */
function launch(server, name = "one") {
  const [login, unsent] = [{ isValid: true }, new Map()];
  const api = {
    LMSGetValue: (field) => server[field],
    LMSSetValue: (field, value) => String(Boolean(unsent.set(field, value))),
    LMSCommit() {
      if (login.isValid) Object.assign(server, Object.fromEntries(unsent));
      unsent.clear();
      return String(login.isValid);
    },
  };
  const storage = lmsStorage(session(api), { key: "k", name });
  const save = (work) => {
    const warning = storage.save("", work, scoreOf(work, PROBLEMS));
    mock.timers.tick(1000);
    return warning;
  };
  return { login, save, load: storage.load };
}

test("work that the LMS did not commit is reported, kept, and sent at the next launch", async () => {
  const server = {};
  const first = launch(server);
  first.login.isValid = false;
  assert.match(await first.save(WORK), /has not saved/);
  const second = launch(server);
  assert.deepEqual(second.load(), WORK);
  assert.equal(await second.save(WORK), "");
  assert.deepEqual([server["cmi.core.score.raw"], items.size], ["50", 0]);
  first.login.isValid = true;
  assert.match(await first.save(WORK), /has not saved/);
  const later = { ...WORK, changedAt: 6 };
  assert.deepEqual(launch({ "cmi.suspend_data": JSON.stringify(later) }).load(), later);
});

test("practice has no score, and a review says that it may not count", async () => {
  const server = {};
  await launch(server, "practice").save(WORK);
  assert.deepEqual(
    Object.keys(server).filter((field) => field.includes("score")),
    [],
  );
  assert.match(await launch({ "cmi.core.credit": "no-credit" }).save(WORK), /for review/);
});

test("work is complete only when it cannot improve, or the student finishes", () => {
  const changes = [{}, { isFinal: true }, { right: ["b", "margin"] }];
  const works = changes.map((change) => ({ ...WORK, attempts: { lift: { ...ATTEMPT, ...change } } }));
  const states = [...works, { ...WORK, isFinished: true }].map((work) => scoreOf(work, PROBLEMS).isComplete);
  assert.deepEqual(states, [false, true, true, true]);
});

test("stored ticks give way to the host's verdicts", async () => {
  useTransport(async () => JSON.stringify({ parts: { b: { correct: false }, margin: { correct: true } } }));
  assert.deepEqual((await rechecked(WORK, PROBLEMS, {})).attempts.lift.right, ["margin"]);
});

test("assignments with one key keep their work apart", async () => {
  const [one, two] = ["one", "two"].map((name) => browserStorage({ key: "k", name }));
  await one.save("ann", WORK);
  assert.deepEqual([one.load("ANN"), two.load("ann")], [WORK, null]);
});

test("a statement's formulas are kept whole, a long one term by term, and no character changes", () => {
  const long = "1/‖w‖ = 1/√(1000000 + 2000000) ≈ 0.000577";
  const text = `The margin is 1/‖w‖. So w = (−1, 2) and b = 5, not ${long}`;
  const pieces = splitAtFormulas(text);
  assert.equal(pieces.join(""), text);
  assert.deepEqual(
    pieces.filter((_, index) => index % 2),
    ["1/‖w‖.", "w = (−1, 2)", "b = 5,", ...long.split(" ")],
  );
});
