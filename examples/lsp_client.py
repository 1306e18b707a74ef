"""Use memo-lsp from an agent framework, through an ordinary LSP client.

python examples/lsp_client.py examples/harbor "database port"
"""

import asyncio
import sys
import uuid
from pathlib import Path

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.client import LanguageClient


async def converse(client: LanguageClient, question: str) -> None:
    ask = client.protocol.send_request_async
    session = {"session": str(uuid.uuid4())}

    # Before the first model call: all that the agent must know.
    print((await ask("memo/inject", session)).text)

    # As the agent's tools: search, then read the one section.
    found = await ask("memo/search", {"query": question, "limit": 3})
    for hit in found.hits[:1]:
        section = await ask("memo/section", {"section": hit.id})
        print(f"\nBest of {found.total} hits, {section.tokens} tokens:\n{section.text}")

    # Before each later model call: only what has changed, which is usually nothing.
    update = await ask("memo/inject", session)
    print(f"\nNext turn: {update.mode} {update.text}")


async def main(workspace: Path, question: str) -> int:
    client = LanguageClient("example-agent", "1")
    client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(lambda _: None)
    await client.start_io(sys.executable, "-m", "memo_lsp", "serve")
    await client.initialize_async(
        types.InitializeParams(capabilities=types.ClientCapabilities(), root_uri=workspace.resolve().as_uri())
    )
    client.initialized(types.InitializedParams())
    try:
        await converse(client, question)
    except JsonRpcException as refusal:  # its message is written for the model to act on
        print(refusal.message, file=sys.stderr)
        return 1
    finally:
        await client.shutdown_async(None)
        client.exit(None)
        await client.stop()
    return 0


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    sys.exit(asyncio.run(main(Path(sys.argv[1]), sys.argv[2])))
