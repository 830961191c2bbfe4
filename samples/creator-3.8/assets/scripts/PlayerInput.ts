import { _decorator, Component, EventKeyboard, EventTouch, Input, input, KeyCode, view } from 'cc';
import { ecs } from '../creator-ecs/ecs';
import { playAgain, steer } from '../game/star-catcher';

const { ccclass } = _decorator;

function directionOf(key: KeyCode): number {
    if (key === KeyCode.ARROW_LEFT || key === KeyCode.KEY_A) return -1;
    return key === KeyCode.ARROW_RIGHT || key === KeyCode.KEY_D ? 1 : 0;
}

/** Steers with the arrow keys, A and D, or a finger on one half of the screen. */
@ccclass('PlayerInput')
export class PlayerInput extends Component {
    private direction = 0;

    protected onEnable(): void {
        this.listen('on');
    }

    protected onDisable(): void {
        this.listen('off');
    }

    private listen(method: 'on' | 'off'): void {
        input[method](Input.EventType.KEY_DOWN, this.onKeyDown, this);
        input[method](Input.EventType.KEY_UP, this.onKeyUp, this);
        input[method](Input.EventType.TOUCH_START, this.onTouchStart, this);
        input[method](Input.EventType.TOUCH_END, this.stop, this);
        input[method](Input.EventType.TOUCH_CANCEL, this.stop, this);
    }

    private onKeyDown(event: EventKeyboard): void {
        if (event.keyCode === KeyCode.SPACE) playAgain(ecs.defaultWorld);
        else this.turn(directionOf(event.keyCode) || this.direction);
    }

    private onKeyUp(event: EventKeyboard): void {
        if (directionOf(event.keyCode) === this.direction) this.stop();
    }

    private onTouchStart(event: EventTouch): void {
        playAgain(ecs.defaultWorld);
        this.turn(event.getUILocation().x < view.getVisibleSize().width / 2 ? -1 : 1);
    }

    private stop(): void {
        this.turn(0);
    }

    private turn(direction: number): void {
        this.direction = direction;
        steer(ecs.defaultWorld, direction);
    }
}
