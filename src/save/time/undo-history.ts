import { EcsError } from '../../core/index';
import type { World } from '../../core/index';
import { checkRestorable } from '../../extend/index';
import { nameOf } from '../../schema/index';
import { checkFunction } from '../../support/index';
import { badArgument, checkWorld, wholeOption } from '../arguments';
import { capture, eraOf } from '../state/snapshot';
import type { Snapshot } from '../state/snapshot';
import { writeState } from '../state/writing';
import { Command } from './command';
import { applyPatch, findPatches } from './delta';
import type { Patch } from './delta';

/** The settings of an {@link UndoHistory}. */
export interface UndoOptions {
    /** How many steps can be undone. The oldest is dropped first. Default 100. */
    limit?: number;
}

interface Step {
    readonly label: string;
    readonly undo: Patch;
    readonly redo: Patch;
}

/**
 * Undo and redo for a world. It compares the world before and after each step and keeps the difference, so a
 * command needs no code to undo itself. Loading or restoring the world empties the history.
 */
export class UndoHistory {
    /** The world that it works on. */
    readonly world: World;
    private readonly limit: number;
    private done: Step[] = [];
    private undone: Step[] = [];
    private era: object;
    /** The world before the step that is open, if one is. */
    private before: Snapshot | null = null;
    private label = '';
    private depth = 0;
    /** Whether `begin` opened the step. */
    private begun = false;
    private readonly spares: Snapshot[] = [];

    constructor(world: World, options: UndoOptions = {}) {
        checkWorld(world, 'new UndoHistory');
        this.world = world;
        this.limit = wholeOption('new UndoHistory', 'limit', options.limit, 100, 1);
        this.era = eraOf(world);
    }

    /** The labels of the steps that can be undone, the next one last. */
    get undoLabels(): string[] {
        this.checkEra();
        return this.done.map((step) => step.label);
    }

    /** The labels of the steps that can be redone, the next one last. */
    get redoLabels(): string[] {
        this.checkEra();
        return this.undone.map((step) => step.label);
    }

    /** Whether there is a step to undo. */
    get canUndo(): boolean {
        return this.undoLabels.length > 0;
    }

    /** Whether there is a step to redo. */
    get canRedo(): boolean {
        return this.redoLabels.length > 0;
    }

    /**
     * Runs a command as one step, or as part of the open one. If it throws, its step is taken back whole.
     * @param label The default is the command's `@named` name.
     */
    execute(command: Command, label?: string): void {
        if (!(command instanceof Command))
            throw badArgument('execute', command, 'a Command; for a function, call group()');
        this.run('execute', label ?? nameOf(command.constructor) ?? '', () => command.execute(this.world));
    }

    /** Makes all that `change` does, with commands or without, one step. Groups nest. If it throws, all is taken back. */
    group(label: string, change: () => void): void {
        checkFunction(change, 'group');
        this.run('group', label, change);
    }

    /** Opens a step that lasts until {@link end}, for a gesture over many frames. All that changes meanwhile is part of it. */
    begin(label: string): void {
        this.refuseOpen('begin');
        this.open('begin', label);
        this.begun = true;
    }

    /**
     * Closes the step that {@link begin} opened.
     * @param keep False to take it back instead.
     */
    end(keep = true): void {
        if (!this.begun || this.depth > 0)
            throw new EcsError(
                'REENTRANT_COMMAND',
                'end(): no step is open, or a command is running. Call it after begin(), between commands.',
            );
        checkRestorable(this.world, 'end');
        this.close('end', keep);
    }

    /** Takes back the last step. Returns whether there was one. */
    undo(): boolean {
        return this.move('undo');
    }

    /** Makes the last undone step again, with the same ids. Returns whether there was one. */
    redo(): boolean {
        return this.move('redo');
    }

    /** Forgets every step. */
    clear(): void {
        this.done = [];
        this.undone = [];
    }

    /** After a load or a restore, the ids in the steps may name other entities. */
    private checkEra(): void {
        if (this.era === eraOf(this.world)) return;
        this.era = eraOf(this.world);
        this.clear();
    }

    private refuseOpen(call: string): void {
        if (this.before === null && this.depth === 0) return;
        throw new EcsError(
            'REENTRANT_COMMAND',
            `${call}(): a step of this history is under way. Call it once that has ended.`,
        );
    }

    private run(call: string, label: string, change: () => void): void {
        const outermost = this.before === null;
        if (outermost) {
            this.refuseOpen(call);
            this.open(call, label);
        }
        let keep = false;
        this.depth++;
        try {
            change();
            keep = true;
        } finally {
            this.depth--;
            if (outermost) this.close(call, keep);
        }
    }

    private open(call: string, label: string): void {
        checkWorld(this.world, call);
        checkRestorable(this.world, call);
        if (typeof label !== 'string') throw badArgument(call, label, 'a string as the label');
        this.checkEra();
        this.before = capture(this.world, this.spares.pop());
        this.label = label;
    }

    private close(call: string, keep: boolean): void {
        this.checkEra();
        const before = this.before!;
        this.before = null;
        this.begun = false;
        if (before.$era !== this.era) return;
        let patches: [Patch, Patch] | null;
        try {
            const after = capture(this.world, this.spares.pop());
            patches = findPatches(this.world, before.$state!, after.$state!);
            this.spares.push(before, after);
        } catch (error) {
            // The step left a value that does not fit its field, so there is no difference to go back by.
            this.busy(() => writeState(this.world, before.$state!, call, Infinity, false, false));
            if (keep) throw error;
            return;
        }
        if (patches === null) return;
        if (!keep) return this.apply(patches[0], call);
        this.undone = [];
        if (this.done.push({ label: this.label, undo: patches[0], redo: patches[1] }) > this.limit)
            this.done.shift();
    }

    private move(call: 'undo' | 'redo'): boolean {
        checkWorld(this.world, call);
        this.refuseOpen(call);
        checkRestorable(this.world, call);
        this.checkEra();
        const step = (call === 'undo' ? this.done : this.undone).pop();
        if (step === undefined) return false;
        (call === 'undo' ? this.undone : this.done).push(step);
        this.apply(step[call], call);
        return true;
    }

    private apply(patch: Patch, call: string): void {
        this.busy(() => applyPatch(this.world, patch, call));
    }

    private busy(work: () => void): void {
        this.depth++;
        try {
            work();
        } finally {
            this.depth--;
        }
    }
}
