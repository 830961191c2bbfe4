import path from 'node:path';
import { SCRIPT_ALL } from '../../scripts/lib/entries.cjs';
import { builtPackage } from '../support/built-package';
import { describeInChromium } from '../support/chromium';
import { ROOT } from '../support/commands';
import { GAME } from './game';

describeInChromium('in a page', (browser) => {
    test('a script tag is enough to run a game', async () => {
        builtPackage();
        const page = await browser().newPage();
        await page.addScriptTag({ path: path.join(ROOT, SCRIPT_ALL) });
        await page.addScriptTag({ content: GAME });
        expect(await page.evaluate('result')).toBe(3);
    });
});
