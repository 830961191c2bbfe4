// A bot plays the game with no display: npm run sample:survivors [-- TICKS [SEED]]
import { EventBus, resolve } from 'creator-ecs/gameplay';
import { botInput } from './bot';
import { createSurvivors, Run, STEP } from './game';
import { Announcement } from './shared/messages';

const [ticks = 900, seed = 1] = process.argv.slice(2).map(Number);
if (!(Number.isInteger(ticks) && ticks > 0 && Number.isInteger(seed))) {
    console.error('Usage: npm run sample:survivors [-- TICKS [SEED]], with whole numbers.');
    process.exit(2);
}

const game = createSurvivors();
const run = resolve(game.world, Run);
let tick = 0;
let mostEntities = 0;

const say = (text: string) => console.log(`${(tick * STEP).toFixed(1).padStart(6)} s  ${text}`);
const score = () => `wave ${run.wave}, ${run.kills} kills, ${run.bossKills} of them bosses`;
resolve(game.world, EventBus).on(Announcement, ({ text }) => say(text));

game.start(seed);
const started = performance.now();
for (; tick < ticks; tick++) {
    const input = botInput(tick);
    if (input.pause) say('Pause pressed');
    if (input.restart) say(`Restart pressed, after ${score()}`);
    game.tick(input);
    mostEntities = Math.max(mostEntities, game.world.activeEntityCount());
}
const milliseconds = (performance.now() - started) / ticks;
say(`Stopped in ${score()}`);
console.log(`${ticks} ticks, up to ${mostEntities} live entities, ${milliseconds.toFixed(2)} ms a tick`);
