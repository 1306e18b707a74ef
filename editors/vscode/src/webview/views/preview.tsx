import { t } from "@vscode/l10n";
import type { ComponentChildren } from "preact";
import { useCallback, useEffect, useRef, useState } from "preact/hooks";
import { messageOf, placeName } from "../../shared/format";
import type { Contents } from "../../shared/protocol";
import { ask } from "../host";
import { Button, Nothing } from "../widgets/controls";
import { List, type Row } from "../widgets/list";
import { tell } from "../widgets/toast";

/** The latest answer to a question, which is asked again when it or `cue` changes. */
function useAnswer<Answer>(
  question: () => Promise<Answer>,
  cue: unknown,
): { answer?: Answer; error?: string } {
  const [outcome, setOutcome] = useState({});
  useEffect(() => {
    let wanted = true;
    question().then(
      (answer) => wanted && setOutcome({ answer }),
      (error: unknown) => wanted && setOutcome({ error: messageOf(error) }),
    );
    return () => (wanted = false);
  }, [question, cue]);
  return outcome;
}

interface PreviewProps {
  title: string;
  error: string | undefined;
  tool?: ComponentChildren;
  onBack: () => void;
  children: ComponentChildren;
}

function Preview({ title, error, tool, onBack, children }: PreviewProps) {
  return (
    <div class="page preview">
      <div class="bar">
        <Button icon="arrow-left" look="tool" label={t("Back")} onClick={onBack} />
        <h2 class="title">{title}</h2>
        {tool}
      </div>
      {error ? <Nothing icon="error">{error}</Nothing> : children}
    </div>
  );
}

export function SectionPreview(props: { id: string; contents: Contents; onBack: () => void }) {
  const { id, contents, onBack } = props;
  const { answer, error } = useAnswer(
    useCallback(() => ask("read", id), [id]),
    contents,
  );
  const text = useRef<HTMLPreElement>(null);
  useEffect(() => text.current?.focus(), [id]);
  const open = answer && (() => tell("open", answer.path, answer.line));
  return (
    <Preview
      title={answer ? placeName(answer) : id}
      error={error}
      onBack={onBack}
      tool={open && <Button icon="go-to-file" look="tool" label={t("Open in the editor")} onClick={open} />}
    >
      <pre ref={text} tabIndex={0}>
        {answer?.body}
      </pre>
      {answer?.nextOffset ? (
        <p class="footer">{t("There is more. Open it in the editor to read on.")}</p>
      ) : null}
    </Preview>
  );
}

export function SearchPreview(props: {
  search: { query: string };
  onPreview: (id: string) => void;
  onBack: () => void;
}) {
  const { query } = props.search;
  const { answer, error } = useAnswer(
    useCallback(() => ask("search", query), [query]),
    props.search,
  );
  const rows = (answer?.hits ?? []).map((hit): Row => ({
    key: hit.id,
    class: "hit",
    open: () => props.onPreview(hit.id),
    render: () => (
      <>
        <strong class="title">{placeName(hit)}</strong>
        <span class="hint">{`${hit.path}:${hit.matchLine}`}</span>
        <p>{hit.snippet}</p>
      </>
    ),
  }));
  const count = answer && (answer.total === 1 ? t("1 hit") : t("{0} hits", answer.total));
  return (
    <Preview title={count ? `${query} · ${count}` : query} error={error} onBack={props.onBack}>
      {answer?.total === 0 ? (
        <Nothing icon="search">{t("Nothing in memory matches.")}</Nothing>
      ) : (
        <List key={query} label={t("Search results")} rows={rows} />
      )}
    </Preview>
  );
}
