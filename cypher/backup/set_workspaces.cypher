UNWIND $rows AS row
MATCH (w:Workspace {id: row.properties.id}) SET w += row.properties
RETURN row.ref AS ref, elementId(w) AS element
