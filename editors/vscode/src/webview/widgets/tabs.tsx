interface TabsProps<Key> {
  label: string;
  look: "underline" | "pills";
  tabs: { key: Key; label: string; count?: number }[];
  current: Key;
  onChoose: (key: Key) => void;
}

export function Tabs<Key extends string>({ label, look, tabs, current, onChoose }: TabsProps<Key>) {
  const onKeyDown = (event: KeyboardEvent) => {
    const from = tabs.findIndex(({ key }) => key === current);
    const to = { ArrowLeft: from - 1, ArrowRight: (from + 1) % tabs.length, Home: 0, End: -1 }[event.key];
    const tab = to === undefined ? undefined : tabs.at(to);
    if (!tab) return;
    event.preventDefault();
    onChoose(tab.key);
    (event.currentTarget as HTMLElement).querySelectorAll("button")[tabs.indexOf(tab)]?.focus();
  };
  return (
    <div class={`tabs ${look}`} role="tablist" aria-label={label} onKeyDown={onKeyDown}>
      {tabs.map((tab) => (
        <button
          key={tab.key}
          role="tab"
          aria-selected={tab.key === current}
          tabIndex={tab.key === current ? 0 : -1}
          onClick={() => onChoose(tab.key)}
        >
          {tab.label}
          {tab.count ? <span class="count">{tab.count}</span> : null}
        </button>
      ))}
    </div>
  );
}
