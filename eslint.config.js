import js from "@eslint/js";
import globals from "globals";

const markup = "Build elements with h(), so that text stays text.";

export default [
  { ignores: [".venv/", "dist/"] },
  js.configs.recommended,
  {
    files: ["scorekeeper/**/*.js"],
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-eval": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-syntax": [
        "error",
        { selector: "AssignmentExpression[left.property.name=/^(inner|outer)HTML$/]", message: markup },
        { selector: "CallExpression[callee.property.name='insertAdjacentHTML']", message: markup },
      ],
    },
  },
];
