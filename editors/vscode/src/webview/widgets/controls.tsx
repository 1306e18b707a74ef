import { t } from "@vscode/l10n";
import { createContext, type ComponentChildren } from "preact";
import { useContext, useState } from "preact/hooks";

/** In a list only the current row's controls are tab stops, so that Tab can leave a long list. */
export const TabIndex = createContext(0);

export function Icon({ name }: { name: string }) {
  return <i class={`codicon codicon-${name}`} aria-hidden="true" />;
}

interface ButtonProps {
  label: string;
  icon?: string;
  /** `tool` shows the icon alone, with the label as its tooltip. */
  look?: "primary" | "plain" | "danger" | "tool";
  hint?: string;
  onClick: () => void;
  onBlur?: () => void;
}

export function Button({ label, icon, look = "plain", hint, onClick, onBlur }: ButtonProps) {
  return (
    <button
      class={`button ${look}`}
      aria-label={label}
      title={hint ?? (look === "tool" ? label : undefined)}
      tabIndex={useContext(TabIndex)}
      onBlur={onBlur}
      onClick={(event) => {
        event.stopPropagation();
        onClick();
      }}
    >
      {icon && <Icon name={icon} />}
      {look !== "tool" && label}
    </button>
  );
}

/** For what destroys or retires something: it acts on the second click. */
export function CarefulButton(props: ButtonProps) {
  const [armed, setArmed] = useState(false);
  return (
    <Button
      {...props}
      label={armed ? t("Confirm: {0}", props.label) : props.label}
      look={armed ? "danger" : props.look}
      onBlur={() => setArmed(false)}
      onClick={() => {
        setArmed(!armed);
        if (armed) props.onClick();
      }}
    />
  );
}

interface CheckboxProps {
  label: string;
  checked: boolean;
  disabled?: boolean;
  onToggle: () => void;
}

export function Checkbox({ label, checked, disabled, onToggle }: CheckboxProps) {
  return (
    <button
      class="checkbox"
      role="checkbox"
      aria-label={label}
      aria-checked={checked}
      disabled={disabled}
      tabIndex={useContext(TabIndex)}
      onClick={(event) => {
        event.stopPropagation();
        onToggle();
      }}
    >
      <Icon name="check" />
    </button>
  );
}

export function Chip({ tone = "", children }: { tone?: "" | "warning"; children: ComponentChildren }) {
  return <span class={`chip ${tone}`}>{children}</span>;
}

/** What stands in place of a list with nothing in it. */
export function Nothing({ icon, children }: { icon: string; children: ComponentChildren }) {
  return (
    <p class="nothing">
      <Icon name={icon} />
      {children}
    </p>
  );
}
