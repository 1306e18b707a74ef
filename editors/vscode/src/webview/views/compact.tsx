import { t } from "@vscode/l10n";
import { useEffect, useRef, useState } from "preact/hooks";
import { percent, size } from "../../shared/format";
import type { CompactSizes } from "../../shared/protocol";
import { ask } from "../host";
import { Button } from "../widgets/controls";
import { toast, toastFailure } from "../widgets/toast";

function describe({ before, after }: CompactSizes): string {
  return t(
    "{0} → {1} chars, {2}% saved",
    size(before),
    size(after),
    Math.max(0, percent(before - after, before)),
  );
}

export function CompactDialog({ onClose }: { onClose: () => void }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const [estimate, setEstimate] = useState<CompactSizes | null>(null);
  useEffect(() => {
    dialog.current?.showModal();
    ask("estimate").then(setEstimate, toastFailure);
  }, []);
  const close = () => dialog.current?.close();
  const compact = () => {
    close();
    toast({ tone: "busy", text: t("Compacting…") });
    ask("compact").then((sizes) => toast({ tone: "done", text: describe(sizes) }), toastFailure);
  };
  return (
    <dialog ref={dialog} aria-labelledby="compact-title" onClose={onClose}>
      <h2 id="compact-title">{t("Write a lite copy of the handbook?")}</h2>
      <p>
        {t(
          "It keeps every heading and the densest lines: tables, paths, ports, commands and warnings. The handbook itself is not touched.",
        )}
      </p>
      <div
        class="meter"
        style={{ "--share": estimate ? Math.min(1, estimate.after / estimate.before) : 1 }}
      />
      <p class="hint">{estimate ? describe(estimate) : t("Measuring…")}</p>
      <div class="buttons">
        <Button label={t("Cancel")} onClick={close} />
        <Button label={t("Write the lite copy")} look="primary" onClick={compact} />
      </div>
    </dialog>
  );
}
