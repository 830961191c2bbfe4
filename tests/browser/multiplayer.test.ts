import { ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Page } from 'playwright-core';
import { describeInChromium } from '../support/chromium';
import { ROOT } from '../support/commands';

describeInChromium('the multiplayer demo', (browser) => {
    let server: ChildProcess;
    afterAll(() => void server?.kill());

    const placeOf = (name: string) =>
        `client.world.listEntities().filter((e) => e.Player?.name === ${JSON.stringify(name)}).map((e) => e.Position)[0]`;
    const read = (page: Page, name: string) => page.evaluate<number>(`${placeOf(name)}.x`);

    test('two pages see each other move, come to agree, show names as text, and see a player leave', async () => {
        server = spawn(process.execPath, ['scripts/demo.mjs', '--port', '0'], {
            cwd: ROOT,
            stdio: ['ignore', 'pipe', 'inherit'],
        });
        const [address] = /http:\S+/.exec(String(await once(server.stdout, 'data')));
        const errors: unknown[] = [];
        const open = async (name: string) => {
            const page = await browser().newPage();
            page.on('pageerror', (error) => errors.push(error));
            await page.goto(`${address}multiplayer/?name=${encodeURIComponent(name)}`);
            await page.waitForFunction('client.avatar');
            return page;
        };
        const [ada, bo] = [await open('Ada'), await open('<b>Bo</b>')];
        await ada.getByText('<b>Bo</b>:').waitFor();
        expect(await ada.locator('#scores b').count()).toBe(0);

        const start = await read(bo, 'Ada');
        const key = start < 400 ? 'ArrowRight' : 'ArrowLeft';
        await ada.keyboard.down(key);
        await bo.waitForFunction(`Math.abs(${placeOf('Ada')}.x - ${start}) > 60`);
        await ada.keyboard.up(key);
        const seen: number[] = [];
        while (seen.length < 6 || new Set(seen.slice(-6)).size > 1) {
            await ada.waitForTimeout(100);
            seen.push(await read(ada, 'Ada'), await read(bo, 'Ada'));
            expect(seen.length).toBeLessThan(300);
        }

        await bo.close();
        await ada.getByText('<b>Bo</b>:').waitFor({ state: 'detached' });
        expect(errors).toEqual([]);
    });
});
