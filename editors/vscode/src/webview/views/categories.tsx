import { t } from "@vscode/l10n";
import { placeName, size } from "../../shared/format";
import type { Book } from "../../shared/protocol";
import { groupBy, sum } from "../group";
import { categoryHint, categoryLabel, exact, hue } from "../labels";
import { useFolds } from "../remembered";
import { Nothing } from "../widgets/controls";
import { List, foldable, type Row } from "../widgets/list";

export function Categories({ books, onPreview }: { books: Book[]; onPreview: (id: string) => void }) {
  const folds = useFolds("foldedCategories");
  const bookRow = (book: Book): Row => ({
    key: book.id,
    class: book.depth ? "member nested" : "member",
    open: () => onPreview(book.id),
    render: () => (
      <>
        <span class="title">{placeName(book)}</span>
        <span class="hint">{size(book.chars)}c</span>
      </>
    ),
  });
  const rows = groupBy(books, (book) => book.category).flatMap(([category, members]) => {
    const heading = () => (
      <>
        <i class="dot" style={hue(category)} />
        <strong>{categoryLabel(category)}</strong>
        <span class="title hint">{categoryHint(category)}</span>
        <span class="hint">{`${exact(members.length)} · ${size(sum(members, (book) => book.chars))}c`}</span>
      </>
    );
    return foldable(category, folds, heading, members.map(bookRow));
  });
  if (!rows.length) return <Nothing icon="book">{t("Nothing is written yet.")}</Nothing>;
  return <List label={t("Categories")} rows={rows} />;
}
