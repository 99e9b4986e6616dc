import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

export default defineConfig(
  globalIgnores(["target", "build", "dist", ".wrangler", "clients/typescript/{dist,src/schema.ts}"]),
  js.configs.recommended,
  typescript.configs.recommended,
  { languageOptions: { globals: { ...globals.node, ...globals.browser, ...globals.serviceworker } } },
  // Tests read JSON replies without declaring their types.
  { files: ["tests/**"], rules: { "@typescript-eslint/no-explicit-any": "off" } },
);
