// Only the check against the browsers in package.json. Biome does all other linting.

import compat from "eslint-plugin-compat";

export default [
  { ...compat.configs["flat/recommended"], files: ["static/**/*.js"], settings: { lintAllEsApis: true } },
];
