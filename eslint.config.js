import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';

export default defineConfig([
  globalIgnores(['**/target/']),
  js.configs.recommended,
  { rules: { eqeqeq: 'error', 'no-var': 'error', 'prefer-const': 'error' } },
  { ignores: ['src/**', 'site-example/**'], languageOptions: { globals: globals.node } },
  // Tests and benchmarks hand functions to a browser, so they see both worlds.
  { files: ['src/**', 'site-example/**', 'tests/**', 'benches/**'], languageOptions: { globals: globals.browser } },
]);
