import { chromium, type Browser } from 'playwright-core';
import { CHROMIUM, describeWith } from './programs';

/** A `describe` that shares one headless Chromium among its tests, or skips them as `describeWith` does. */
export function describeInChromium(name: string, body: (browser: () => Browser) => void): void {
    describeWith(CHROMIUM, name, (executablePath) => {
        let browser: Browser | undefined;
        beforeAll(async () => {
            // Playwright itself turns off background networking, sync and updates.
            browser = await chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
        });
        body(() => browser);
        afterAll(() => browser?.close());
    });
}
