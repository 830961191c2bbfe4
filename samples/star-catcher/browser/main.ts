import { ecs } from 'creator-ecs';
import { openInspector } from 'creator-ecs/inspector';
import { addStarCatcher, playAgain, steer } from '../game/star-catcher';
import { DrawSystem } from './draw';

const DIRECTIONS: Record<string, number> = { ArrowLeft: -1, KeyA: -1, ArrowRight: 1, KeyD: 1 };
/** A hidden tab gets no frames. Coming back must not cost the round. */
const MAX_STEP_SECONDS = 1 / 20;

const canvas = document.querySelector('canvas')!;
const world = ecs.defaultWorld;
const root = new ecs.RootSystem();
addStarCatcher(root);
root.add(new DrawSystem(canvas), ecs.Phase.PostUpdate);
root.initDebug();
openInspector();

/** The keys and fingers that are down, with the direction of each. */
const held = new Map<string | number, number>();

function hold(source: string | number, direction: number): void {
    held.set(source, direction);
    steer(world, Math.sign([...held.values()].reduce((sum, each) => sum + each)));
    if (direction === 0) held.delete(source);
}

addEventListener('keydown', (event) => {
    if (event.code === 'Space') playAgain(world);
    else if (event.code in DIRECTIONS) hold(event.code, DIRECTIONS[event.code]);
});
addEventListener('keyup', (event) => hold(event.code, 0));
addEventListener('blur', () => held.forEach((_, source) => hold(source, 0)));
canvas.addEventListener('pointerdown', (event) => {
    playAgain(world);
    canvas.setPointerCapture(event.pointerId);
    hold(event.pointerId, event.offsetX < canvas.clientWidth / 2 ? -1 : 1);
});
canvas.addEventListener('lostpointercapture', (event) => hold(event.pointerId, 0));

let last = performance.now();
requestAnimationFrame(function frame(now) {
    requestAnimationFrame(frame);
    const dt = Math.min(Math.max(now - last, 0) / 1000, MAX_STEP_SECONDS);
    last = now;
    root.debugExecute(dt);
});
