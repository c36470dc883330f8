import css from "@eslint/css";
import js from "@eslint/js";
import globals from "globals";

export default [
  { files: ["**/*.js"], ...js.configs.recommended, languageOptions: { sourceType: "script", globals: globals.browser } },
  { files: ["**/*.css"], language: "css/css", ...css.configs.recommended },
  // A browser that lacks one of the newer print rules or fonts just passes over it.
  { files: ["**/*.css"], rules: { "css/use-baseline": "off" } },
];
