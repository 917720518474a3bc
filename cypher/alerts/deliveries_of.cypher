MATCH (d:Delivery {workspace: $workspace, alert: $id}) RETURN d.id AS id ORDER BY d.name, d.id
