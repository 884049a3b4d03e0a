// Only the check against the browsers in package.json. Biome does all other linting.

/** Each has a counterpart for the other browsers beside it, or is not missed where it is unknown. */
const HARMLESS = [
  "properties.user-select",
  "properties.forced-color-adjust",
  "properties.resize",
  "properties.text-size-adjust",
  "properties.-webkit-touch-callout",
  "properties.-webkit-tap-highlight-color",
  "selectors.-webkit-slider-thumb",
  "selectors.-moz-range-thumb",
];

export default {
  plugins: ["stylelint-browser-compat"],
  rules: {
    "plugin/browser-compat": [
      true,
      { allow: { features: HARMLESS, partialImplementation: true, prefix: true } },
    ],
    // Safari 16.4 drops nested rules and these colours, and the plugin does not look for them.
    "max-nesting-depth": 0,
    "function-disallowed-list": ["light-dark"],
  },
};
