import { useRef, useState } from 'preact/hooks';
import type { FieldList, FieldPath, FieldView } from '../views';
import { Fold, IconButton } from './parts';
import type { PartProps } from './state';
import { count, explainFailure } from './strings';

const PAGE = 50;
/** More rows than this would slow every redraw. */
const MAX_ROWS = 1000;

type PathProps = PartProps & { owner: number | 'resources'; path: FieldPath };
type FieldProps = PathProps & { field: FieldView };

/** The fields of a component or a resource, or of a value in one. */
export function Fields({ state, owner, path }: PathProps) {
    const [limit, setLimit] = useState(PAGE);
    let list: FieldList;
    try {
        list = state.inspection.fields(owner, path, limit);
    } catch (error) {
        // A value that cannot even be listed, such as a revoked proxy, must not stop the panel.
        return <div class="failure">{explainFailure(error, state.text)}</div>;
    }
    const { total, fields } = list;
    const left = total - fields.length;
    return (
        <div class="fields">
            {fields.map((field) => (
                <Field
                    key={`${typeof field.key} ${field.key}`}
                    state={state}
                    owner={owner}
                    path={path.concat(field.key)}
                    field={field}
                />
            ))}
            {total === 0 && <span class="dim more">{state.text.empty}</span>}
            {left > 0 && limit >= MAX_ROWS && <span class="dim more">{state.text.tooMany(count(left))}</span>}
            {left > 0 && limit < MAX_ROWS && (
                <button class="bare link more" onClick={() => setLimit(Math.min(limit * 2, MAX_ROWS))}>
                    {state.text.more(count(left))}
                </button>
            )}
        </div>
    );
}

function Field({ state, owner, path, field }: FieldProps) {
    const { text, inspection } = state;
    const [failure, setFailure] = useState<{ error: unknown } | null>(null);
    const [asJson, setAsJson] = useState(false);
    const name = JSON.stringify(path);
    const open = field.isExpandable && state.toggled.has(name);
    const { target, input, choices } = field;
    const alive = !!target && !!target.get();
    const label = path.join('.');

    /** Tries an edit, and says whether it was taken. */
    function commit(value: string): boolean {
        let taken = true;
        try {
            inspection.edit(owner, path, value);
            setFailure(null);
        } catch (error) {
            setFailure({ error });
            taken = false;
        }
        state.redraw();
        return taken;
    }

    let editor;
    if (input === null || (field.isExpandable && !asJson)) {
        editor = (
            <code class={`value ${field.kind}`} title={field.text}>
                {field.text}
            </code>
        );
    } else if (choices && field.kind === 'boolean') {
        editor = (
            <input
                type="checkbox"
                aria-label={label}
                checked={input === 'true'}
                onChange={(event) => commit(String(event.currentTarget.checked))}
            />
        );
    } else if (choices) {
        editor = (
            <select aria-label={label} value={input} onChange={(event) => commit(event.currentTarget.value)}>
                {choices.concat(choices.indexOf(input) < 0 ? input : []).map((choice) => (
                    <option value={choice}>{choice}</option>
                ))}
            </select>
        );
    } else {
        const cancel = (): void => {
            setFailure(null);
            setAsJson(false);
        };
        editor = <TextEditor label={label} field={field} commit={commit} cancel={cancel} />;
    }

    return (
        <div>
            <div class="field">
                <span class="name" title={field.label}>
                    {field.isExpandable ? (
                        <Fold open={open} onToggle={() => state.toggle(name)}>
                            <span>{field.label}</span>
                        </Fold>
                    ) : (
                        field.label
                    )}
                </span>
                {editor}
                {target && !alive && <span class="warn">{text.destroyed}</span>}
                {alive && (
                    <IconButton
                        icon="follow"
                        label={text.follow(field.text)}
                        onClick={() => state.act(() => state.showEntity(target!.world!, target!.eid))}
                    />
                )}
                {field.isExpandable && input !== null && (
                    <IconButton
                        icon="edit"
                        label={text.editJson(label)}
                        lit={asJson}
                        onClick={() => setAsJson(!asJson)}
                    />
                )}
                {field.declared && <code class="declared">{field.declared}</code>}
            </div>
            {failure && (
                <div class="failure" role="alert">
                    {explainFailure(failure.error, text)}
                </div>
            )}
            {open && <Fields state={state} owner={owner} path={path} />}
        </div>
    );
}

/** Follows the live value until it has the focus. Enter or leaving commits what was typed; Escape drops it. */
function TextEditor(props: {
    label: string;
    field: FieldView;
    commit(text: string): boolean;
    cancel(): void;
}) {
    const { field } = props;
    const draft = useRef({ text: null as string | null, dirty: false }).current;
    const live = field.kind === 'number' ? field.text : field.input!;

    function commit(): boolean {
        const dirty = draft.dirty;
        draft.dirty = false;
        return !dirty || props.commit(draft.text!);
    }
    return (
        <input
            class={`value ${field.kind}`}
            aria-label={props.label}
            spellcheck={false}
            value={draft.text === null ? live : draft.text}
            onFocus={(event) => {
                const input = event.currentTarget;
                draft.text = field.input!;
                if (input.value !== draft.text) input.value = draft.text;
                input.select();
            }}
            onInput={(event) => {
                draft.text = event.currentTarget.value;
                draft.dirty = true;
            }}
            onBlur={() => {
                commit();
                draft.text = null;
            }}
            onKeyDown={(event) => {
                // Enter and Escape also end an input method's composition.
                if (event.isComposing) return;
                const input = event.currentTarget;
                if (event.key === 'Enter') {
                    draft.dirty = draft.dirty || draft.text !== field.input;
                    if (commit()) input.blur();
                } else if (event.key === 'Escape') {
                    draft.dirty = false;
                    input.blur();
                    props.cancel();
                }
            }}
        />
    );
}
