import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { describeInChromium } from '../support/chromium';
import { ROOT } from '../support/commands';

describeInChromium('the survivors page', (browser) => {
    test('shows over 5,000 entities, and pauses, answers and restarts by keyboard', async () => {
        const server = spawn(process.execPath, ['scripts/demo.mjs', '--port', '0'], { cwd: ROOT });
        try {
            const [address] = /http:\S+/.exec(String(await once(server.stdout, 'data')))!;
            const page = await browser().newPage({ viewport: { width: 640, height: 400 } });
            const errors: Error[] = [];
            page.on('pageerror', (error) => errors.push(error));
            await page.goto(`${address}survivors/`);
            await page.locator('#entities', { hasText: /\d{4}/ }).waitFor();
            expect(Number(await page.textContent('#entities'))).toBeGreaterThan(5000);
            expect(await page.textContent('#level')).toBe('1');

            await page.keyboard.press('Space');
            await page.locator('#banner', { hasText: /gems needed|Level 2/ }).waitFor();
            await page.keyboard.press('p');
            await page.locator('#paused').waitFor();
            await page.keyboard.press('r');
            await page.locator('#paused').waitFor({ state: 'hidden' });
            expect(errors).toEqual([]);
        } finally {
            server.kill();
        }
    });
});
