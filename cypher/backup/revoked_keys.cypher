MATCH (key:ApiKey) WHERE key.workspace IN $workspaces AND key.revoked IS NOT NULL
RETURN key.id AS id, key.revoked AS revoked
