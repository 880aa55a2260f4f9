import css from "@eslint/css";
import js from "@eslint/js";
import compat from "eslint-plugin-compat";
import globals from "globals";

const markup = "Build elements with h(), so that text stays text.";
const leaving = "Call leave(), so that the page stays busy until it has gone.";
const tooNew = "Safari 15.4 does not have this.";

// Too new for the browsers of package.json, and missed by the compat plugin, which knows neither
// the DOM's static methods nor what a method is called on. TypeScript refuses all after ES2023.
const unnoticed = [
  ...["AbortSignal.any", "AbortSignal.timeout", "Response.json", "URL.canParse", "URL.parse"],
  ...["checkVisibility", "requestSubmit", "showPicker", "showPopover", "startViewTransition"],
  ...["toReversed", "toSorted", "toSpliced", "with"],
];
// CSS is held to what every browser had in 2021, and to these. Safari 15.4 has them, or loses
// nothing but a nicety.
const newerCss = {
  allowSelectors: ["backdrop", "focus-visible", "has", "marker"],
  allowUnits: ["dvh", "svh"],
  allowProperties: [
    ...["accent-color", "appearance", "color-scheme", "contain", "outline", "overscroll-behavior"],
    ...["print-color-adjust", "rotate", "scale", "translate", "user-select"],
  ],
  allowPropertyValues: { "align-content": ["start", "end"], "overflow-wrap": ["anywhere"] },
};

export default [
  { ignores: [".venv/", "dist/"] },
  {
    files: ["scorekeeper/**/*.js"],
    plugins: { compat },
    languageOptions: { globals: globals.browser, ecmaVersion: 2022 },
    // The pages do without a wake lock where there is none.
    settings: { lintAllEsApis: true, polyfills: ["navigator.wakeLock"] },
    rules: {
      ...js.configs.recommended.rules,
      "compat/compat": "error",
      eqeqeq: "error",
      "no-eval": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...["assign", "reload", "replace"].map((property) => ({
          object: "location",
          property,
          message: leaving,
        })),
        ...unnoticed.map((name) => {
          const [property, object] = name.split(".").reverse();
          return { property, ...(object && { object }), message: tooNew };
        }),
      ],
      "no-restricted-syntax": [
        "error",
        { selector: "AssignmentExpression[left.property.name=/^(inner|outer)HTML$/]", message: markup },
        { selector: "CallExpression[callee.property.name='insertAdjacentHTML']", message: markup },
        { selector: "StaticBlock", message: tooNew },
      ],
    },
  },
  {
    files: ["scorekeeper/**/*.css"],
    plugins: { css },
    language: "css/css",
    rules: {
      "css/use-baseline": ["error", { available: 2021, ...newerCss }],
    },
  },
];
