import type { Look } from '../shared/components';

/** A sprite's side, in multiples of its look's size. The margin holds the glow. */
export const SPRITE_SCALE = 3.6;
const PIXELS_PER_UNIT = 2;

/** Every entity of a prefab shares one `Look` object, so it can be the key. */
const sprites = new Map<Readonly<Look>, HTMLCanvasElement>();

export function spriteOf(look: Readonly<Look>): HTMLCanvasElement {
    let sprite = sprites.get(look);
    if (sprite === undefined) sprites.set(look, (sprite = paint(look)));
    return sprite;
}

function paint({ shape, color, size }: Readonly<Look>): HTMLCanvasElement {
    const canvas = document.createElement('canvas');
    const radius = size * PIXELS_PER_UNIT;
    canvas.width = canvas.height = Math.ceil(radius * SPRITE_SCALE);
    const pen = canvas.getContext('2d')!;
    pen.translate(canvas.width / 2, canvas.height / 2);
    pen.fillStyle = pen.strokeStyle = pen.shadowColor = color;
    pen.shadowBlur = radius * 0.8;
    pen.lineWidth = radius * 0.35;

    const corners = { diamond: 4, star: 12 }[shape] ?? 32;
    for (let i = 0; i < corners; i++) {
        const reach = shape === 'star' && i % 2 === 1 ? radius * 0.5 : radius;
        const angle = (i / corners) * 2 * Math.PI;
        pen.lineTo(Math.sin(angle) * reach, Math.cos(angle) * reach);
    }
    pen.closePath();
    if (shape === 'ring') pen.stroke();
    else pen.fill();
    return canvas;
}
