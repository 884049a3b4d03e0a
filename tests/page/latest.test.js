import assert from "node:assert/strict";
import { test } from "node:test";
import { Failure } from "../../static/js/api/client.js";
import { Follower, Latest } from "../../static/js/api/latest.js";

const settled = () => new Promise(setImmediate);

/** Requests that the test answers, in any order. */
function held() {
  const answers = [];
  return { answers, ask: () => new Promise((resolve) => answers.push(resolve)) };
}

test("only the latest request is heard, whichever is answered first", async () => {
  const [latest, { answers, ask }, heard] = [new Latest(), held(), []];
  for (const _ of [0, 1, 2]) latest.only(ask()).then((reply) => heard.push(reply));
  for (const index of [0, 2, 1]) answers[index](index);
  await settled();
  assert.deepEqual(heard, [2]);
});

test("a dropped request is not heard, a failure is an outcome, and a bug is thrown", async () => {
  const [latest, heard, failure] = [new Latest(), [], new Failure("refused", "no")];
  latest.only(Promise.resolve(1)).then((reply) => heard.push(reply));
  latest.drop();
  await settled();
  assert.deepEqual(heard, []);
  assert.equal(await latest.only(Promise.reject(failure)), failure);
  await assert.rejects(latest.only(Promise.reject(new TypeError())), TypeError);
});

test("a follower has one request in flight, and one more for all that changed meanwhile", async () => {
  const { answers, ask } = held();
  const follower = new Follower(ask);
  for (const _ of [0, 1, 2]) follower.refresh();
  assert.equal(answers.length, 1);
  for (const index of [0, 1]) {
    answers[index]();
    await settled();
    assert.equal(answers.length, 2);
  }
});

test("after no answer it waits ever longer, or as long as it is told", async ({ mock }) => {
  mock.timers.enable({ apis: ["setTimeout"] });
  const { answers, ask } = held();
  const follower = new Follower(ask);
  follower.refresh();
  for (const [told, expected] of [
    [0, 500],
    [0, 1000],
    [9000, 9000],
  ]) {
    const sent = answers.length;
    answers.at(-1)(new Failure("unreachable", "no", {}, told));
    await settled();
    follower.refresh();
    mock.timers.tick(expected - 1);
    assert.equal(answers.length, sent);
    mock.timers.tick(1);
    assert.equal(answers.length, sent + 1);
  }
});
