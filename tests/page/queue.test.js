import assert from "node:assert/strict";
import { test } from "node:test";
import { Queue } from "../../static/js/hosts/site/queue.js";

const settled = () => new Promise(setImmediate);

/** A queue whose workers answer when the test says so. */
function held() {
  const workers = [];
  const queue = new Queue(async () => {
    const worker = { hasEnded: false, routes: [] };
    worker.answer = (route) =>
      new Promise((resolve, reject) => {
        worker.routes.push(route);
        worker.finish = () => resolve(route);
        worker.end = (failure) => reject(Object.assign(worker, { hasEnded: true }) && failure);
      });
    workers.push(worker);
    return worker;
  });
  return { queue, workers };
}

test("a cancelled call that still waits is never run, and a short one may finish", async (context) => {
  context.mock.timers.enable({ apis: ["setTimeout"] });
  const [{ queue, workers }, work] = [held(), new AbortController()];
  const [first, second] = ["a", "b"].map((route) => queue.send(route, "", work.signal));
  await settled();
  work.abort();
  workers[0].finish();
  assert.equal(await first, "a");
  await assert.rejects(second, { kind: "cancelled" });
  context.mock.timers.tick(5000);
  assert.deepEqual([workers[0].routes, workers[0].hasEnded], [["a"], false]);
});

test("a long one ends its worker, and the next call gets a new one", async (context) => {
  context.mock.timers.enable({ apis: ["setTimeout"] });
  const [{ queue, workers }, work] = [held(), new AbortController()];
  const first = queue.send("a", "", work.signal);
  queue.send("b");
  await settled();
  work.abort();
  context.mock.timers.tick(5000);
  await assert.rejects(first, { kind: "cancelled" });
  await settled();
  assert.deepEqual(workers[1].routes, ["b"]);
});
