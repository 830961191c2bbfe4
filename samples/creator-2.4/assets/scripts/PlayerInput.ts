import { ecs } from '../creator-ecs/ecs';
import { playAgain, steer } from '../game/star-catcher';

const { ccclass } = cc._decorator;

function directionOf(key: number): number {
    if (key === cc.macro.KEY.left || key === cc.macro.KEY.a) return -1;
    return key === cc.macro.KEY.right || key === cc.macro.KEY.d ? 1 : 0;
}

/** Steers with the arrow keys, A and D, or a finger on one half of the screen. */
@ccclass
export class PlayerInput extends cc.Component {
    private direction = 0;

    protected onEnable(): void {
        this.listen('on');
    }

    protected onDisable(): void {
        this.listen('off');
    }

    private listen(method: 'on' | 'off'): void {
        cc.systemEvent[method](cc.SystemEvent.EventType.KEY_DOWN, this.onKeyDown, this);
        cc.systemEvent[method](cc.SystemEvent.EventType.KEY_UP, this.onKeyUp, this);
        this.node[method](cc.Node.EventType.TOUCH_START, this.onTouchStart, this);
        this.node[method](cc.Node.EventType.TOUCH_END, this.stop, this);
        this.node[method](cc.Node.EventType.TOUCH_CANCEL, this.stop, this);
    }

    private onKeyDown(event: cc.Event.EventKeyboard): void {
        if (event.keyCode === cc.macro.KEY.space) playAgain(ecs.defaultWorld);
        else this.turn(directionOf(event.keyCode) || this.direction);
    }

    private onKeyUp(event: cc.Event.EventKeyboard): void {
        if (directionOf(event.keyCode) === this.direction) this.stop();
    }

    private onTouchStart(event: cc.Event.EventTouch): void {
        playAgain(ecs.defaultWorld);
        this.turn(event.getLocationX() < cc.view.getVisibleSize().width / 2 ? -1 : 1);
    }

    private stop(): void {
        this.turn(0);
    }

    private turn(direction: number): void {
        this.direction = direction;
        steer(ecs.defaultWorld, direction);
    }
}
