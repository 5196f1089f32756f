import { defineConfig } from '@playwright/test';
import e2e from '../../playwright.config.js';

export default defineConfig(e2e, { testDir: '.', timeout: 600_000 });
