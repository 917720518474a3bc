"""File Search stores at Google, through its SDK."""

import io
import time
from dataclasses import dataclass

from google.genai import types

from .access import Access
from .adapters.google import DOCUMENT_KEY, connected
from .failures import CallError, GoneError
from .retries import retried

SECONDS_TO_INDEX = 300
SECONDS_BETWEEN_POLLS = 1.0


@dataclass(frozen=True)
class Stores:
    access: Access

    def create(self, label: str) -> str:
        """Google chooses the name that is returned."""
        with connected(self.access) as client:
            store = client.file_search_stores.create(config={"display_name": label})
        if not store.name:
            raise CallError("Google gave the new File Search store no name.")
        return store.name

    def add(self, store: str, document: str, text: str) -> str:
        """Returns Google's name for the document. Raises a GoneError if the store is no longer there."""
        operation, deadline = (
            retried(lambda: self._upload(store, document, text)),
            time.monotonic() + SECONDS_TO_INDEX,
        )
        while not (operation.error or (operation.response and operation.response.document_name)):
            if time.monotonic() > deadline:
                raise CallError(f"File Search did not take a document in {SECONDS_TO_INDEX} s.")
            time.sleep(SECONDS_BETWEEN_POLLS)
            with connected(self.access) as client:
                operation = client.operations.get(operation)
        if operation.error or not operation.response:
            raise CallError(f"File Search could not index a document: {operation.error}")
        return str(operation.response.document_name)

    def delete(self, name: str) -> None:
        """Delete a store or a document. Google's 403 or 404 means that it is gone already."""
        try:
            with connected(self.access) as client:
                stores = client.file_search_stores
                (stores.documents if "/documents/" in name else stores).delete(
                    name=name, config={"force": True}
                )
        except CallError as error:
            if not (isinstance(error, GoneError) or error.outcome == "HTTP_404"):
                raise

    def _upload(self, store: str, document: str, text: str) -> types.UploadToFileSearchStoreOperation:
        config = types.UploadToFileSearchStoreConfig(
            mime_type="text/plain",
            display_name=document,
            custom_metadata=[types.CustomMetadata(key=DOCUMENT_KEY, string_value=document)],
        )
        with connected(self.access) as client:
            return client.file_search_stores.upload_to_file_search_store(
                file_search_store_name=store, file=io.BytesIO(text.encode()), config=config
            )
