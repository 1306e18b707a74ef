import { useCallback, useEffect, useState } from "preact/hooks";
import type { ShelfState } from "../shared/messages";
import type { Contents } from "../shared/protocol";
import { useHostMessages } from "./host";
import { Shelf } from "./views/shelf";
import { Empty, Loading, Missing, Stopped } from "./views/welcome";
import { Toasts, tell } from "./widgets/toast";

export function App() {
  const [state, setState] = useState<ShelfState>({ kind: "loading" });
  const [contents, setContents] = useState<Contents | null>(null);
  useHostMessages(
    useCallback((message) => {
      if (message.type === "state") setState(message.state);
      if (message.type === "contents") setContents(message.contents);
    }, []),
  );
  useEffect(() => tell("refresh"), []);

  return (
    <>
      {state.kind === "ready" && contents && <Shelf key={state.root} state={state} contents={contents} />}
      {(state.kind === "loading" || (state.kind === "ready" && !contents)) && <Loading />}
      {state.kind === "empty" && <Empty hasFolder={state.hasFolder} />}
      {state.kind === "missing" && <Missing command={state.command} />}
      {state.kind === "stopped" && <Stopped reason={state.reason} />}
      <Toasts />
    </>
  );
}
