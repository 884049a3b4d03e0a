/** What the author of a course page chose for this frame. */

const words = new URLSearchParams(location.search);
const theme = words.get("theme");

export const frameOptions = {
  canEdit: !["0", "false"].includes(words.get("edit") ?? ""),
  controls: (words.get("controls") ?? "tools,space,margin,numbers").split(","),
  /** @type {"light" | "dark" | "system"} */
  theme: theme === "light" || theme === "dark" ? theme : "system",
  asksCanvasToResize: words.get("resize") === "1",
};
