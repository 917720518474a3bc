"""Google Drive, read-only, through Google's client library."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ..core.errors import ProviderError
from ..core.settings import Settings

SCOPE = "https://www.googleapis.com/auth/drive.readonly"
FOLDER = "application/vnd.google-apps.folder"
RETRIES = 4
SECONDS_OF_SILENCE = 60
_FIELDS = "id,name,mimeType,parents,trashed,size,md5Checksum,modifiedTime,driveId"
_FIELDS += ",permissionIds,inheritedPermissionsDisabled"
_OF_ALL_DRIVES = {"supportsAllDrives": True, "includeItemsFromAllDrives": True, "pageSize": 1000}
_CAUSES = {
    "notFound": "Drive has no such file or folder, or it is not shared with these credentials.",
    "exportSizeLimitExceeded": "Drive exports at most 10 MB. Download it yourself, and ingest that file.",
}


class DriveRefusalError(ProviderError):
    """Drive has answered, and refuses this one request."""

    def __init__(self, message: str, status: int) -> None:
        super().__init__(message)
        self.status = status


@dataclass(frozen=True)
class DriveFile:
    id: str
    name: str
    media_type: str
    parent: str | None
    version: str  # changes with its content
    size: int = 0
    is_trashed: bool = False
    shared_drive: str | None = None
    # The ids of those who may open it: none if Drive does not tell, and None if Drive was not asked.
    readers: frozenset[str] | None = None
    has_limited_access: bool = False  # it does not inherit its folder's permissions

    @property
    def is_folder(self) -> bool:
        return self.media_type == FOLDER


class Drive:
    """A client of Google Drive, for one thread."""

    def __init__(self, settings: Settings) -> None:
        try:
            import httplib2
            from google_auth_httplib2 import AuthorizedHttp
            from googleapiclient.discovery import build
        except ImportError:
            raise ProviderError("Google Drive needs the extra `drive`: install evigraph[drive].") from None
        http = AuthorizedHttp(_credentials(settings), httplib2.Http(timeout=SECONDS_OF_SILENCE))
        base = settings.drive_base_url
        options = {"api_endpoint": f"{base.rstrip('/')}/drive/v3/"} if base else None
        self._api: Any = build("drive", "v3", http=http, static_discovery=True, client_options=options)

    def close(self) -> None:
        self._api.close()

    def file(self, id: str) -> DriveFile:
        return _file(_execute(self._api.files().get(fileId=id, fields=_FIELDS, supportsAllDrives=True)))

    def children(self, folder: DriveFile) -> Iterator[DriveFile]:
        """List a folder's files. It does not go by `driveId`, which only a shared drive's members may use."""
        request = self._api.files().list(
            q=f"'{folder.id}' in parents and trashed = false",
            fields=f"nextPageToken,incompleteSearch,files({_FIELDS})",
            **_OF_ALL_DRIVES,
        )
        while request:
            page = _execute(request)
            if page.get("incompleteSearch"):
                raise ProviderError("Drive listed only a part of the folder. Try again later.")
            yield from map(_file, page["files"])
            request = self._api.files().list_next(request, page)

    def start_token(self, shared_drive: str | None) -> str | None:
        """Get the token for later changes. None for a shared drive of which this account is no member."""
        request = self._api.changes().getStartPageToken(driveId=shared_drive, supportsAllDrives=True)
        try:
            return _execute(request)["startPageToken"]
        except DriveRefusalError as error:
            if shared_drive and error.status in (403, 404):
                return None
            raise

    def changes(self, token: str, shared_drive: str | None) -> tuple[dict[str, DriveFile | None], str]:
        """List each changed file as it is now, or None if it is out of reach, and give the next token."""
        changed: dict[str, DriveFile | None] = {}
        fields = f"nextPageToken,newStartPageToken,changes(fileId,removed,file({_FIELDS}))"
        while True:
            page = _execute(
                self._api.changes().list(
                    pageToken=token, driveId=shared_drive, fields=fields, **_OF_ALL_DRIVES
                )
            )
            for change in page["changes"]:
                if "fileId" in change:  # the others are about a shared drive itself
                    changed[change["fileId"]] = None if change.get("removed") else _file(change["file"])
            if "newStartPageToken" in page:
                return changed, page["newStartPageToken"]
            token = page["nextPageToken"]

    def download(self, file: DriveFile) -> bytes:
        return _execute(self._api.files().get_media(fileId=file.id, supportsAllDrives=True))

    def export(self, file: DriveFile, media_type: str) -> bytes:
        return _execute(self._api.files().export_media(fileId=file.id, mimeType=media_type))


def _credentials(settings: Settings) -> Any:
    """Load the named key file only. Google's own search would also ask a cloud's metadata service."""
    from google.oauth2 import credentials, service_account

    path = settings.drive_credentials
    if path is None:
        raise ProviderError("Set EVIGRAPH_DRIVE_CREDENTIALS to the key file of a service account or a user.")
    try:
        key = json.loads(path.expanduser().read_bytes())
        if key.get("type") == "service_account":
            return service_account.Credentials.from_service_account_info(key, scopes=[SCOPE])
        user = credentials.Credentials.from_authorized_user_info(key)
        return user.with_token_uri(key.get("token_uri", user.token_uri))
    except OSError as error:
        raise ProviderError(f"EVIGRAPH_DRIVE_CREDENTIALS cannot be opened: {error.strerror}.") from None
    except (ValueError, AttributeError):  # their messages may quote the key
        raise ProviderError(f"{path} is not the key file of a service account or a user.") from None


def _execute(request: Any) -> Any:
    from http.client import HTTPException

    from google.auth.exceptions import GoogleAuthError
    from googleapiclient.errors import HttpError
    from httplib2 import HttpLib2Error

    try:
        return request.execute(num_retries=RETRIES)
    except HttpError as error:
        details = error.error_details if isinstance(error.error_details, list) else []
        causes = [_CAUSES[each["reason"]] for each in details if each.get("reason") in _CAUSES]
        message = causes[0] if causes else f"Drive answers {error.status_code}: {error.reason}"
        raise DriveRefusalError(message, error.status_code) from None
    except GoogleAuthError as error:
        raise ProviderError(f"Signing in with EVIGRAPH_DRIVE_CREDENTIALS failed: {error.args[0]}") from None
    except (OSError, HttpLib2Error, HTTPException) as error:
        raise ProviderError(f"Drive cannot be reached: {error}") from None


def _file(fields: dict[str, Any]) -> DriveFile:
    return DriveFile(
        id=fields["id"],
        name=fields["name"],
        media_type=fields["mimeType"],
        parent=next(iter(fields.get("parents", ())), None),
        # Docs and Sheets have no checksum, and no two exports of one need be the same bytes.
        version=fields.get("md5Checksum") or fields["modifiedTime"],
        size=int(fields.get("size", 0)),
        is_trashed=fields.get("trashed", False),
        shared_drive=fields.get("driveId"),
        readers=frozenset(fields.get("permissionIds", ())),
        has_limited_access=fields.get("inheritedPermissionsDisabled", False),
    )
