/** The embedding options in the iframe's URL. */

const words = new URLSearchParams(location.search);
const theme = words.get("theme");
const controls = (words.get("controls") ?? "tools,space,margin,numbers").split(",");

export const iframeOptions = {
  canEdit: !["0", "false"].includes(words.get("edit") ?? ""),
  controls,
  hasControls: ["task", "data", "space", "margin"].some((name) => controls.includes(name)),
  /** @type {"light" | "dark" | "system"} */
  theme: theme === "light" || theme === "dark" ? theme : "system",
  asksCanvasToResize: words.get("resize") === "1",
};
