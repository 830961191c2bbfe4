import { ecs } from 'creator-ecs';
import { openInspector } from 'creator-ecs/inspector';
import { savesTab } from 'creator-ecs/inspector/saves';
import { Timeline } from 'creator-ecs/save';
import { botInput } from '../../survivors/bot';
import { createSurvivors, STEP } from '../../survivors/game';
import { Body, Enemy, Player, Position } from '../../survivors/shared/components';
import { play } from '../recording';

const SCALE = 0.45;
/** After a stall the game falls behind rather than runs more ticks than this in one frame. */
const MAX_TICKS = 3;

const { world, root, start } = createSurvivors();
start(1, { horde: 600 });
const timeline = new Timeline(world, () => root.execute(STEP), {
    keyframeTicks: 30,
    maxKeyframes: 128,
    checksumTicks: 30,
});
const panel = openInspector({ worlds: [world] });
panel.addTab(savesTab({ timeline }));

const pen = document.querySelector('canvas')!.getContext('2d')!;
const placed = world.createGroup(ecs.allOf(Position));
const players = world.createGroup(ecs.allOf(Position, Player));

/** Drawing only reads the world, outside its systems, so it shows whatever tick the world is at. */
function draw(): void {
    const { width, height } = pen.canvas;
    const center = players.entity?.get(Position) ?? { x: 0, y: 0 };
    pen.clearRect(0, 0, width, height);
    placed.forEach((entity) => {
        const { x, y } = entity.get(Position);
        const radius = (entity.get(Body)?.radius ?? 5) * SCALE;
        pen.fillStyle = entity.has(Player) ? '#ffffff' : entity.has(Enemy) ? '#ff5c8a' : '#7df9ff';
        pen.beginPath();
        pen.arc(
            width / 2 + (x - center.x) * SCALE,
            height / 2 + (y - center.y) * SCALE,
            radius,
            0,
            2 * Math.PI,
        );
        pen.fill();
    });
}

let last = performance.now();
let owed = 0;
requestAnimationFrame(function frame(now) {
    requestAnimationFrame(frame);
    owed = Math.min(owed + (now - last) / 1000 / STEP, MAX_TICKS);
    last = now;
    for (; owed >= 1; owed--) panel.inspection.runFrame(() => play(timeline, botInput(timeline.tick)));
    draw();
});
