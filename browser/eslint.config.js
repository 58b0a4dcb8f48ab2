import js from "@eslint/js";
import globals from "globals";

const markup = ["innerHTML", "outerHTML", "insertAdjacentHTML"];

export default [
  js.configs.recommended,
  { languageOptions: { globals: globals.browser } },
  { files: ["browser/*.js"], languageOptions: { globals: globals.node } },
  {
    rules: {
      "no-restricted-properties": [
        "error",
        ...markup.map((property) => ({ property, message: "Names must stay text." })),
      ],
    },
  },
];
