"""File Search stores at Google, through its SDK."""

import io
import time
from dataclasses import dataclass

from google.genai import errors, types

from ...core.errors import ProviderError
from .failures import RequestFailedError, UnavailableError
from .wire import DOCUMENT_KEY, Connection

SECONDS_TO_INDEX = 300
SECONDS_BETWEEN_POLLS = 1.0
SERVICE = "File Search"


@dataclass(frozen=True)
class Stores:
    connection: Connection

    def create(self, label: str) -> str:
        """Google chooses the name that is returned."""
        with self.connection.explained(SERVICE):
            store = self.connection.client.file_search_stores.create(config={"display_name": label})
        if not store.name:
            raise ProviderError("Google gave the new File Search store no name.")
        return store.name

    def add(self, store: str, document: str, text: str) -> str:
        """Returns Google's name for the document, once that is known."""
        client = self.connection.client
        config = types.UploadToFileSearchStoreConfig(
            mime_type="text/plain",
            display_name=document,
            custom_metadata=[types.CustomMetadata(key=DOCUMENT_KEY, string_value=document)],
        )
        deadline = time.monotonic() + SECONDS_TO_INDEX
        with self.connection.explained(SERVICE):
            operation = client.file_search_stores.upload_to_file_search_store(
                file_search_store_name=store, file=io.BytesIO(text.encode()), config=config
            )
            while not (operation.error or (operation.response and operation.response.document_name)):
                if time.monotonic() > deadline:
                    raise UnavailableError(f"File Search did not take a document in {SECONDS_TO_INDEX} s.")
                time.sleep(SECONDS_BETWEEN_POLLS)
                operation = client.operations.get(operation)
        if operation.error or not operation.response:
            raise RequestFailedError(f"File Search could not index a document: {operation.error}")
        return str(operation.response.document_name)

    def delete(self, name: str) -> None:
        """A store or a document. One that is gone already counts as deleted."""
        stores = self.connection.client.file_search_stores
        delete = stores.documents.delete if "/documents/" in name else stores.delete
        with self.connection.explained(SERVICE):
            try:
                delete(name=name, config={"force": True})
            except errors.ClientError as error:
                if error.code != 404:
                    raise
