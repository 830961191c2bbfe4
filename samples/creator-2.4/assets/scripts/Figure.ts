import { ecs } from '../creator-ecs/ecs';
import { EcsComponent } from '../creator-ecs/EcsComponent';

const { ccclass, property } = cc._decorator;

/** Fading redraws the figure this many times, and not on every frame. */
const FADE_STEPS = 16;

/** How a prefab is drawn. A designer sets it in the inspector, and systems see it as a component. */
@ccclass
@ecs.register('Figure', false)
export class Figure extends EcsComponent {
    @property(cc.Color)
    color = new cc.Color(255, 255, 255);

    @property({ tooltip: 'How many points the star has. 0 draws a disc.' })
    points = 0;

    private drawnStep = -1;
    private readonly faded = new cc.Color();

    draw(radius: number, opacity: number): void {
        const step = Math.round(opacity * FADE_STEPS);
        if (step === this.drawnStep) return;
        this.drawnStep = step;
        this.faded.set(this.color);
        this.faded.a = (255 * step) / FADE_STEPS;

        const graphics = this.getComponent(cc.Graphics)!;
        graphics.clear();
        graphics.fillColor = this.faded;
        if (this.points === 0) graphics.circle(0, 0, radius);
        else this.traceStar(graphics, radius);
        graphics.fill();
    }

    reset(): void {
        super.reset();
        this.drawnStep = -1;
    }

    private traceStar(graphics: cc.Graphics, radius: number): void {
        graphics.moveTo(0, radius);
        for (let i = 1; i < 2 * this.points; i++) {
            const reach = i % 2 === 0 ? radius : radius * 0.45;
            const angle = (i * Math.PI) / this.points;
            graphics.lineTo(Math.sin(angle) * reach, Math.cos(angle) * reach);
        }
        graphics.close();
    }
}
