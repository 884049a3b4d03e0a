/** A trace's progress, and one step of SMO in the plane of its two α. */

import { Chart } from "../../charts/chart.js";
import { byId, setText } from "../../dom.js";
import { extent } from "../../scene/view.js";
import { formatCount, formatNumber, subscript } from "../../text/numbers.js";

/**
 * @import {Method, Trace} from "../steps.js"
 * @import {Axis} from "../../charts/chart.js"
 */

/** @type {(trace: Trace, stepIndex: number) => string} true of this method, on these points, at this step */
function idea({ method, scene, reply: { optimum, mistake_bound: bound } }, stepIndex) {
  const isEndless = optimum.status === "not_separable";
  if (method === "subgradient")
    return stepIndex
      ? "Each step shrinks w, and any marked points, which fell short of the margin, push it. The primal, the cost that the SVM minimises, need not fall at every step."
      : "It starts from w = 0, and follows the primal, the cost that the SVM minimises, downhill.";
  if (method === "pegasos")
    return `Step t draws one point at random and shrinks w. If that point falls short of the margin, it pushes w, by less as t grows; α is its part in w. The primal, the cost that the SVM minimises, falls only on average.${scene.model.bias ? " The bias is not shrunk, which spoils the proof of that." : ""}`;
  if (method === "perceptron") {
    const end = isEndless
      ? "Nothing separates these points, so its margin never gets above 0."
      : "It stops at any separator, however thin its margin.";
    const terms =
      bound === null
        ? ""
        : " R is the points’ radius and ρ their widest margin, with any bias as one more feature.";
    return `Each mistake turns the boundary towards that point. ${end}${terms}`;
  }
  if (optimum.status === "not_a_kernel")
    return "The dual never falls. But this is no kernel on these points, so there is no primal to meet it and prove it the highest.";
  return isEndless
    ? "With no optimum above it, the dual rises for ever."
    : "The dual never falls. The optimum always lies between it and the primal, the cost that the SVM minimises.";
}

/** @param {Method} method */
const isDescent = (method) => method === "subgradient" || method === "pegasos";

const WIDTHS = [20, 50, 150];

/** @param {number | null | undefined} value */
const shown = (value) => (typeof value === "number" ? formatNumber(value, 4) : "none");

/** @type {(trace: Trace, step: Api<"TraceStep">, stepIndex: number) => Record<string, string>} */
function headline({ method, reply: { optimum, mistake_bound: bound } }, step, stepIndex) {
  const primal = step.primal === null ? "∞" : shown(step.primal);
  if (optimum.status === "not_a_kernel") return { "Its dual": shown(step.dual), "The optimum": "not known" };
  if (method === "smo") return { "Its primal": primal, "Its dual": shown(step.dual) };
  if (isDescent(method)) return { "Its primal": primal, "The optimum": shown(optimum.objective) };
  const most =
    bound === null ? "none" : bound < 1e9 ? formatCount(Math.floor(bound + 1e-6)) : formatNumber(bound);
  return { Mistakes: formatCount(stepIndex), "Their bound, (R/ρ)²": most };
}

/** @type {(method: Method, values: number[], goal: number | null) => Axis} */
function yAxis(method, values, goal) {
  const [low, high] = extent([...values, ...(goal === null ? [] : [goal])]);
  if (isDescent(method))
    return high > 30 * low
      ? { range: [low / 4, 2 * high], isLog: true, title: "primal" }
      : { range: [0, 1.08 * high], title: "primal" };
  if (method === "smo")
    return { range: [0, Math.min(1.08 * high, 3 * (goal ?? high)) || 1], title: "objective" };
  const reach = Math.max(-low, high) || 1;
  return {
    range: [goal ? Math.max(-reach, -4 * goal) : -reach, goal ? 1.5 * goal : 0.2 * reach],
    title: "its margin",
  };
}

export class StepCharts {
  #progress = new Chart("steps-progress");
  #box = new Chart("steps-box");

  /** @type {(trace: Trace, stepIndex: number, chart: string | undefined) => void} */
  draw(trace, stepIndex, chart) {
    const all = [trace.reply.start, ...trace.reply.steps];
    for (const [index, [name, value]] of Object.entries(
      headline(trace, all[stepIndex], stepIndex),
    ).entries()) {
      setText(byId(`steps-name-${index}`), name);
      setText(byId(`steps-value-${index}`), value);
    }
    if (chart === "box") this.#drawBox(trace, all[stepIndex - 1], all[stepIndex]);
    else this.#drawProgress(trace, all, stepIndex);
  }

  /** @type {(trace: Trace, steps: Api<"TraceStep">[], stepIndex: number) => void} */
  #drawProgress(trace, steps, stepIndex) {
    const {
      method,
      reply: { optimum },
    } = trace;
    // Most progress comes in the first steps, so widen the x axis only as needed.
    const all = steps.slice(0, (WIDTHS.find((width) => width > stepIndex) ?? steps.length) + 1);
    const names = /** @type {const} */ ({
      smo:
        optimum.status === "not_a_kernel"
          ? /** @type {const} */ (["dual"])
          : /** @type {const} */ (["primal", "dual"]),
      subgradient: ["primal"],
      pegasos: ["primal"],
      perceptron: ["margin"],
    })[method];
    const [goal, last] = [
      method === "perceptron" ? optimum.margin : optimum.objective,
      Math.max(all.length - 1, 1),
    ];
    const values = names.flatMap((name) => all.flatMap((step) => step[name] ?? []));
    const y = yAxis(method, values.length ? values : [0], goal);
    const chart = this.#progress.start({
      x: { range: [0, last], title: "step", ...(last < 12 && { ticks: [...all.keys()] }) },
      y,
      summary: `The ${names.join(" and the ")} at each step.`,
    });
    if (goal !== null) {
      chart.horizontalLine(goal, "dashed");
      chart.label(
        method === "perceptron" ? `the hard SVM’s: ${formatNumber(goal)}` : "optimum",
        // Away from the label of the present step.
        [method === "perceptron" || stepIndex > last / 2 ? 0 : last, goal],
        [4, isDescent(method) ? 10 : -8],
      );
    }
    for (const name of names) {
      const [positions, now] = [all.map((step, index) => [index, step[name]]), all[stepIndex][name]];
      chart.curve(positions, "faint");
      chart.curve(positions.slice(0, stepIndex + 1), "solid");
      if (now === null) continue;
      const beyond = now > y.range[1] ? " ↑" : now < y.range[0] ? " ↓" : "";
      chart.marker([stepIndex, now], beyond && "hollow");
      chart.label(
        (name === "margin" ? formatNumber(now) : name) + beyond,
        [stepIndex, now],
        [8, name === "primal" ? -10 : 12],
      );
    }
    setText(byId("steps-idea"), idea(trace, stepIndex));
  }

  /** @type {(trace: Trace, before: Api<"TraceStep"> | undefined, after: Api<"TraceStep">) => void} */
  #drawBox({ reply: { limits } }, before, { moved, alphas, unclipped }) {
    /** @type {(values: number[]) => Pair} with no bias, one α moves alone */
    const asPair = ([first = 0, second = 0]) => [first, second];
    const [from, to] = [before?.alphas, alphas].map((all) => asPair(moved.map((index) => all?.[index] ?? 0)));
    const [peak, ends] = [unclipped && asPair(unclipped), moved.map((index) => limits?.[index] ?? Infinity)];
    const taken = Math.max(...from, ...to) || 1;
    // A box far larger than the step would hide it.
    const side = Math.min(Math.max(...ends, taken), 4 * taken);
    const [low, high] = extent([
      0,
      side,
      ...(peak ?? []).map((part) => Math.min(Math.max(part, -0.6 * side), 1.6 * side)),
    ]);
    /** @type {Pair} */
    const range = [low - 0.12 * side, high + 0.12 * side];
    const titles = moved.map((index) => `α${subscript(index + 1)}`);
    const isClipped = !peak || Math.hypot(peak[0] - to[0], peak[1] - to[1]) > 1e-9 * taken;
    const outcome = !peak
      ? "The dual has no top along it, so the step goes on to a wall of the box."
      : isClipped
        ? "The top of the dual lies outside the box, so the step stops at its wall."
        : "The top of the dual lies in the box, so the step goes all the way.";
    const line =
      moved.length > 1
        ? "The pair must stay on the dotted line, to keep Σαy = 0."
        : "With no bias, one α moves alone.";
    const sentence = before ? `${line} ${outcome}` : "Every α starts at 0. Take a step.";
    const chart = this.#box.start({
      x: { range, title: titles[0] ?? "one α" },
      y: { range, title: titles[1] ?? "another α", ...(moved.length === 1 && { ticks: [], title: " " }) },
      isSquare: true,
      summary: sentence,
    });
    setText(byId("steps-move"), sentence);
    if (!before) return;
    const [across, up = 0.03 * side] = ends.map((end) => Math.min(end, 2 * range[1]));
    chart.boxes(
      [
        [
          [0, across],
          [moved.length > 1 ? 0 : -up, up],
        ],
      ],
      "shade outlined",
    );
    const way = to.map((part, axis) => Math.sign(part - from[axis]));
    chart.curve(
      [-3, 3].map((times) => from.map((part, axis) => part + times * side * way[axis])),
      "dotted",
    );
    chart.curve([from, to], "bold");
    chart.marker(from, "hollow");
    chart.marker(to);
    // The upper end's label goes above it and the lower end's below, both off the line, whichever way α moves.
    const [aside, down] = way[1] ? [8 * way[0], 10 * way[1]] : [-8 * way[0], 12];
    chart.label("before", from, [aside, down]);
    chart.label("after", to, [-aside, -down]);
    if (!peak || !isClipped || peak.some((part) => part < range[0] || part > range[1])) return;
    chart.marker(peak, "small");
    chart.label("top", peak, [8 * way[0], down]);
  }
}
