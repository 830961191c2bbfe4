import { ecs } from 'creator-ecs';
import { openInspector } from 'creator-ecs/inspector';
import { Chunk, forEachChunk } from 'creator-ecs/packed';
import { addScene, Chase, HEIGHT, Particle, Position, WIDTH } from '../scene';

/** Colours as the little-endian words of an `ImageData`. */
const SPACE = 0xff160e0b;
const PARTICLE = 0xffffb26c;

/** Plots one pixel for each particle, and a square for each hunter. */
class DrawSystem extends ecs.CustomSystem {
    systemName = 'Draw';
    private readonly image = new ImageData(WIDTH, HEIGHT);
    private readonly pixels = new Uint32Array(this.image.data.buffer);

    constructor(private readonly pen: CanvasRenderingContext2D) {
        super();
    }

    filter(): ecs.IMatcher {
        return ecs.allOf(Position);
    }

    protected run(): number {
        this.pixels.fill(SPACE);
        forEachChunk(this.group, this.plot);
        this.pen.putImageData(this.image, 0, 0);
        this.pen.fillStyle = '#f2bd5c';
        for (const hunter of this.world.query<Particle>(ecs.allOf(Chase, Position)))
            this.pen.fillRect(hunter.Position.x - 2, hunter.Position.y - 2, 4, 4);
        return this.group.count;
    }

    private readonly plot = (chunk: Chunk): void => {
        const { x, y } = chunk.columns(Position);
        for (let r = 0; r < chunk.runsEnd; r += 2) {
            for (let i = chunk.runs[r], end = chunk.runs[r + 1]; i < end; i++) {
                if (x[i] >= 0 && x[i] < WIDTH && y[i] >= 0 && y[i] < HEIGHT)
                    this.pixels[(y[i] | 0) * WIDTH + (x[i] | 0)] = PARTICLE;
            }
        }
    };
}

const canvas = Object.assign(document.querySelector('canvas')!, { width: WIDTH, height: HEIGHT });
const slider = document.querySelector('input')!;
const root = new ecs.RootSystem(new ecs.World({ name: 'stress' }));
const spawner = addScene(root);
root.add(new DrawSystem(canvas.getContext('2d')!), ecs.Phase.PostUpdate);
root.initDebug();
openInspector();

function readSlider(): void {
    spawner.target = slider.valueAsNumber;
    document.querySelector('output')!.value = spawner.target.toLocaleString('en');
}
slider.addEventListener('input', readSlider);
readSlider();

requestAnimationFrame(function frame() {
    requestAnimationFrame(frame);
    root.debugExecute(1 / 60);
});
