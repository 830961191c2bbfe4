// The survivors sample for a simulated day: npm run soak:survivors -- --help
import { ecs } from 'creator-ecs';
import { clockOf, resolve, writerOf } from 'creator-ecs/gameplay';
import { checksum, load, save } from 'creator-ecs/save';
import { botInput } from '../../samples/survivors/bot';
import { createSurvivors, Run, STEP } from '../../samples/survivors/game';
import { Players } from '../../samples/survivors/shared/components';
import { Damage } from '../../samples/survivors/shared/messages';
import { fail, readFlags, show } from './command';
import { MAX_GROWTH, printHeader, SAMPLES, soak } from './memory';

const TICKS_PER_SECOND = Math.round(1 / STEP);
/** How long the bot watches the slow motion after its death. */
const MOURNING_TICKS = 3 * TICKS_PER_SECOND;
/** A small horde may never kill the bot, so a run of this length ends with a fatal hit. */
const MAX_RUN_TICKS = 300 * TICKS_PER_SECOND;
const TICKS_AFTER_LOAD = 300;

const flags = readFlags('soak:survivors', {
    seconds: { meaning: 'game time', default: 86_400, min: Math.ceil(2 * SAMPLES * STEP) },
    horde: {
        meaning: 'enemies alive at a time; the game itself has 5200',
        default: 100,
        min: 0,
        max: 100_000,
    },
    seed: { meaning: 'seed of the game', default: 1, min: 0 },
    'max-growth': MAX_GROWTH,
});

const game = createSurvivors();
const { world } = game;
const players = resolve(world, Players);
const run = resolve(world, Run);
const damage = resolve(world, writerOf(Damage));
const totals = { ticks: 0, deaths: 0, fatalHits: 0, restarts: 0, mostEntities: 0 };
let runTicks = 0;
let deadTicks = 0;

/** Plays as the sample's bot does, its pause included, but restarts only when a run is over. */
function play(ticks: number, isMortal: boolean): number {
    for (let i = 0; i < ticks; i++) {
        const player = players.entity;
        if (!player) {
            if (deadTicks++ === 0) totals.deaths++;
        } else if (!isMortal) {
            player.Health.value = player.Health.max = 1e6;
        } else if (runTicks === MAX_RUN_TICKS) {
            damage.addTo(player).amount += 1e6;
            totals.fatalHits++;
        }
        const restart = deadTicks > MOURNING_TICKS;
        game.tick({ ...botInput(runTicks++), restart });
        if (restart) {
            totals.restarts++;
            runTicks = deadTicks = 0;
        }
        totals.ticks++;
        totals.mostEntities = Math.max(totals.mostEntities, world.activeEntityCount());
    }
    return ticks;
}

function checkClock(): void {
    const { tick, time } = resolve(world, clockOf('tick'));
    const drift = Math.abs(time - totals.ticks / TICKS_PER_SECOND);
    console.log(`The clock counts ${show(tick)} steps, and its time is ${drift.toExponential(1)} s off.`);
    if (tick !== totals.ticks) fail(`${show(totals.ticks)} ticks were played, not ${show(tick)}.`);
    if (drift >= STEP) fail('the clock is off by a whole step.');
}

function checkSave(): void {
    const bytes = save(world);
    const copy = createSurvivors();
    load(copy.world, bytes);
    const agree = () => checksum(copy.world) === checksum(world);
    if (!agree()) return fail('the last save loads with another checksum.');
    for (let i = 0; i < TICKS_AFTER_LOAD; i++) for (const each of [game, copy]) each.tick(botInput(i));
    if (!agree()) return fail(`the last save has another checksum after ${TICKS_AFTER_LOAD} more ticks.`);
    console.log(
        `The last save (${show(bytes.length)} bytes) has the same checksum when loaded, and ${TICKS_AFTER_LOAD} ticks later.`,
    );
}

const half = (flags.seconds * TICKS_PER_SECOND) / 2;
console.log(`${show(flags.seconds)} s of game time, a horde of ${show(flags.horde)}, seed ${flags.seed}\n`);
game.start(flags.seed, { horde: flags.horde });
printHeader('tick');
soak('deaths and restarts', half, flags['max-growth'], (ticks) => play(ticks, true));
// A restart clears the world, and with it whatever grows only during a run.
soak('one unbroken run', half, flags['max-growth'], (ticks) => play(ticks, false));

const lastEid = world.query(ecs.allOf()).reduce((most, entity) => Math.max(most, entity.eid), 0);
console.log(
    `\n${show(totals.deaths)} deaths (${show(totals.fatalHits)} by the fatal hit) and ${show(totals.restarts)} restarts; the last run is in wave ${show(run.wave)}.\n` +
        `Up to ${show(totals.mostEntities)} live entities; ids have reached ${show(lastEid)}.`,
);
checkClock();
checkSave();
