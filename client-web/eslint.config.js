/** @file The linter's rules: the usual ones, a header on every file and function, and no globals in the page. */

import js from "@eslint/js";
import jsdoc from "eslint-plugin-jsdoc";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    plugins: { jsdoc },
    linterOptions: { reportUnusedDisableDirectives: "error" },
    rules: {
      eqeqeq: ["error", "always", { null: "ignore" }],
      "no-var": "error",
      "prefer-const": "error",
      "jsdoc/require-file-overview": "error",
      "jsdoc/check-param-names": ["error", { checkDestructured: false, disableMissingParamChecks: true }],
      "jsdoc/require-description": ["error", { contexts: ["FunctionDeclaration", "MethodDefinition"] }],
      "jsdoc/require-jsdoc": [
        "error",
        {
          require: { ClassDeclaration: true, FunctionDeclaration: true, MethodDefinition: true },
          contexts: ["Property[method=true]"],
        },
      ],
    },
  },
  {
    files: ["assets/**"],
    languageOptions: { globals: globals.browser },
    rules: {
      "no-console": "error",
      "no-restricted-syntax": [
        "error",
        {
          selector: ":matches(Program, Program > ExportNamedDeclaration) > VariableDeclaration",
          message: "A module holds no variable or constant. Put it in the function or class that needs it.",
        },
      ],
    },
  },
  // A test runs in Node, and hands functions to the browser.
  { ignores: ["assets/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
