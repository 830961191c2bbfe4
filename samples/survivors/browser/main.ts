import { ecs } from 'creator-ecs';
import { defineFeature, Features, resolve } from 'creator-ecs/gameplay';
import { openInspector } from 'creator-ecs/inspector';
import { createSurvivors, PlayerInput } from '../game';
import { listen } from './controls';
import { Draw } from './draw';
import { Hud, write } from './hud';

const canvas = document.querySelector('canvas')!;
const game = createSurvivors(ecs.defaultWorld);

const ViewFeature = defineFeature('View', {
    systems: (group) => group.add(new Draw(canvas)).add(new Hud()),
});
game.root.add(new Features(ViewFeature), ecs.Phase.PostUpdate);
game.start(Date.now());

listen(resolve(game.world, PlayerInput), canvas, (code) => {
    if (code !== 'KeyI') return;
    game.root.initDebug({ overlay: false });
    openInspector();
});

let last = performance.now();
let cost = 0;
requestAnimationFrame(function frame(now) {
    requestAnimationFrame(frame);
    const started = performance.now();
    game.root.execute(Math.max(0, now - last) / 1000);
    last = now;
    cost += (performance.now() - started - cost) * 0.05;
    write('cost', cost.toFixed(1));
});
