import { ecs } from 'creator-ecs';
import { BotSystem } from './game/bot';
import { Round } from './game/components';
import { addStarCatcher } from './game/star-catcher';

const FRAMES = 3600;

const root = new ecs.RootSystem().add(new BotSystem());
addStarCatcher(root);
// With no page to draw on, the overlay would log the table every few seconds.
root.initDebug({ overlay: false });
for (let frame = 0; frame < FRAMES; frame++) root.debugExecute(1 / 60);

const round = ecs.getSingleton(Round);
console.log(`Star catcher: a bot played ${FRAMES} frames.`);
console.log(`Score ${round.score} in round ${round.number}, best ${round.best}\n`);
console.log(root.debugReport());
root.clear();
