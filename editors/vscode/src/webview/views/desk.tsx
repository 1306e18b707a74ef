/** The tabs, the search box, and the list or the preview that covers it. */

import { t } from "@vscode/l10n";
import { useRef, useState } from "preact/hooks";
import type { Contents, Summary } from "../../shared/protocol";
import { useRemembered } from "../remembered";
import { Button } from "../widgets/controls";
import { Tabs } from "../widgets/tabs";
import { Budget } from "./budget";
import { Categories } from "./categories";
import { NotebookView } from "./notebook";
import { SearchPreview, SectionPreview } from "./preview";
import { Recent } from "./recent";
import { ReviewView } from "./review";

export function Desk({ summary, contents }: { summary: Summary; contents: Contents }) {
  const { review, notebook } = contents;
  const tabs = [
    { key: "recent", label: t("Recent") },
    { key: "categories", label: t("Categories") },
    ...(review
      ? [{ key: "review", label: t("Review"), count: review.inbox.length + review.due.length }]
      : []),
    { key: "budget", label: t("Budget"), count: contents.omitted.length },
    ...(notebook ? [{ key: "notebook", label: t("Notebook") }] : []),
  ];
  const [chosen, setChosen] = useRemembered("tab", "recent");
  const tab = tabs.some(({ key }) => key === chosen) ? chosen : "recent";

  // Previews lie over the list, which keeps its scroll position. Closing one gives the focus back.
  const [search, setSearch] = useState<{ query: string }>();
  const [section, setSection] = useState<string>();
  const box = useRef<HTMLInputElement>(null);
  const opener = useRef<HTMLElement | null>(null);
  const preview = (id: string) => {
    opener.current = document.activeElement as HTMLElement | null;
    setSection(id);
  };
  const closeAll = () => {
    setSection(undefined);
    setSearch(undefined);
  };
  const back = () => {
    const returnTo = section ? opener.current : box.current;
    if (section) setSection(undefined);
    else setSearch(undefined);
    requestAnimationFrame(() => returnTo?.focus());
  };
  const runSearch = () => {
    const query = box.current?.value.trim();
    if (!query) return;
    setSection(undefined);
    setSearch({ query });
  };

  return (
    <section class="desk">
      <Tabs
        label={t("Views")}
        look="underline"
        tabs={tabs}
        current={tab}
        onChoose={(key) => {
          closeAll();
          setChosen(key);
        }}
      />
      <div class="search" role="search">
        <input
          ref={box}
          type="text"
          aria-label={t("Search memory")}
          placeholder={t("Search memory")}
          onKeyDown={(event) => {
            // Enter also confirms a word in an input method.
            if (event.key === "Enter" && !event.isComposing) runSearch();
            if (event.key === "Escape") closeAll();
          }}
        />
        <Button icon="search" look="tool" label={t("Search")} onClick={runSearch} />
      </div>
      <div
        class="pages"
        role="tabpanel"
        onKeyDown={(event) => event.key === "Escape" && (section ?? search) && back()}
      >
        <div class="page">
          {tab === "recent" && <Recent usage={summary.usage} books={contents.books} onPreview={preview} />}
          {tab === "categories" && <Categories books={contents.books} onPreview={preview} />}
          {tab === "review" && review && <ReviewView review={review} summary={summary} />}
          {tab === "budget" && <Budget payload={summary.payload} contents={contents} />}
          {tab === "notebook" && notebook && <NotebookView notebook={notebook} summary={summary} />}
        </div>
        {search && <SearchPreview search={search} onPreview={preview} onBack={back} />}
        {section && <SectionPreview id={section} contents={contents} onBack={back} />}
      </div>
    </section>
  );
}
