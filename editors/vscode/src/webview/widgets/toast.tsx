import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { messageOf } from "../../shared/format";
import type { Requests } from "../../shared/messages";
import { ask } from "../host";
import { Button, Icon } from "./controls";

interface Toast {
  tone: "busy" | "done" | "failed";
  text: string;
  action?: { label: string; run: () => void };
}

const ICONS = { busy: "loading codicon-modifier-spin", done: "pass", failed: "error" };
const SHOWN_MS = 4200;

let show: ((toast: Toast | null) => void) | undefined;

export const toast = (next: Toast | null): void => show?.(next);
export const toastFailure = (error: unknown): void => toast({ tone: "failed", text: messageOf(error) });

/** Asks the host for something whose only answer of interest is a failure. */
export function tell<Method extends keyof Requests>(
  method: Method,
  ...args: Parameters<Requests[Method]>
): void {
  ask(method, ...args).catch(toastFailure);
}

export function Toasts() {
  const [current, setCurrent] = useState<Toast | null>(null);
  const [held, setHeld] = useState(false);
  useLayoutEffect(() => {
    show = (next) => {
      setCurrent(next);
      setHeld(false);
    };
  }, []);
  useEffect(() => {
    if (!current || current.tone === "busy" || held) return;
    // Something to read or to decide gets twice the time.
    const slow = current.action ?? current.tone === "failed";
    const timer = setTimeout(() => setCurrent(null), slow ? 2 * SHOWN_MS : SHOWN_MS);
    return () => clearTimeout(timer);
  }, [current, held]);

  return (
    <div
      class="toasts"
      role="status"
      onPointerEnter={() => setHeld(true)}
      onPointerLeave={() => setHeld(false)}
    >
      {current && (
        <div class={`toast ${current.tone}`}>
          <Icon name={ICONS[current.tone]} />
          <span>{current.text}</span>
          {current.action && <Button label={current.action.label} onClick={current.action.run} />}
        </div>
      )}
    </div>
  );
}
