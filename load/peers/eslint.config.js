/** @file The linter's rules: the usual ones, a header on every file and function, and no globals. */

import js from "@eslint/js";
import jsdoc from "eslint-plugin-jsdoc";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    plugins: { jsdoc },
    languageOptions: { globals: globals.node },
    linterOptions: { reportUnusedDisableDirectives: "error" },
    rules: {
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
      "jsdoc/require-file-overview": "error",
      "jsdoc/check-param-names": ["error", { checkDestructured: false, disableMissingParamChecks: true }],
      "jsdoc/require-description": ["error", { contexts: ["FunctionDeclaration", "MethodDefinition"] }],
      "jsdoc/require-jsdoc": [
        "error",
        { require: { ClassDeclaration: true, FunctionDeclaration: true, MethodDefinition: true } },
      ],
      "no-restricted-syntax": [
        "error",
        {
          selector: ":matches(Program, Program > ExportNamedDeclaration) > VariableDeclaration",
          message: "A module holds no variable or constant. Put it in the function or class that needs it.",
        },
      ],
    },
  },
];
